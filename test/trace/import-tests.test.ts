import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../support/property.js';
import { filesOf } from '../support/workspaces.js';
import { csv, given, traced } from './support.js';

const FEATURE = `@power @covers:REQ-1
Feature: Load steps
  Background:
    Given the input is supplied with 12 V
  Rule: Regulation
    Background:
      Given the scope is armed
    @REQ-2
    Scenario Outline: Step to <load>
      When the load draws <load>
      Then the output is 3.3 V within 2%
      And the trace settles within <time> at least
        | probe | load   |
        | CH1   | <load> |
      Examples:
        | load | time | remark |
        | 1 A  | 5 ms | light  |
      Examples:
        | load | time | remark |
        | 3 A  | 9 ms | heavy  |
`;

test('matching steps are reused, the rest go to the operator with a request, and the case runs by hand', async () => {
  const bench = traced(filesOf());
  const report = await bench.importTests('load.feature', FEATURE);
  expect(report).toMatchObject({ imported: 1, runs: 2, steps_reused: 3, steps_created: 2, requests: 2, findings: [] });
  expect((await bench.store.model()).get('procedure', 'Load steps')).toMatchObject({
    tags: ['power'],
    before_each: [{ setup: 'the input is supplied with 12 V' }],
    cases: [
      {
        covers: ['REQ-1', 'REQ-2'],
        description: 'Rule: Regulation\nremark: light, heavy',
        from: { source: 'load', line: 9 },
        before: [{ setup: 'the scope is armed' }],
      },
    ],
  });
  expect((await bench.person('open_requests')).requests.map(({ about }) => about.name)).toEqual([
    'the trace settles within {time} at least',
    'the scope is armed',
  ]);
  const run = await bench.runByHand({ procedures: ['Load steps'] }, ({ text, point }) =>
    point === 'output_voltage' ? 3.3 : text?.includes('true?') ? !text.includes('9 ms') : undefined,
  );
  expect(run.cases.map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  expect(run.asked.at(-1).text).toContain('| CH1 | 3 A |');
});

test('a preview gives the same counts and leaves no trace', async () => {
  const bench = traced(filesOf());
  expect(await bench.importTests('load.feature', FEATURE, { preview: true })).toMatchObject({
    preview: true,
    imported: 1,
    runs: 2,
    steps_created: 2,
  });
  expect([
    (await bench.store.model()).count('source'),
    (await bench.person('open_requests')).total,
    (await bench.person('history')).total,
  ]).toEqual([0, 0, 0]);
});

test("an assistant's unmatched check stays undefined, with a finding and one request", async () => {
  const bench = traced(filesOf());
  const { ok } = await bench.connect();
  expect(await ok('import_tests', given('load.feature', FEATURE))).toMatchObject({
    steps_created: 1,
    undefined_checks: 1,
    requests: 2,
    findings: [{ rule: 'undefined-step', case: 'Step to <load>' }],
  });
  expect(await ok('import_tests', given('load.feature', FEATURE))).toMatchObject({ unchanged: 1, requests: 0 });
  expect((await ok('read_test_case', { procedure: 'Load steps', name: 'Step to <load>' })).tags).toContain(
    'ai-generated',
  );
  await expect(bench.runByHand({ procedures: ['Load steps'] })).rejects.toThrow('No step is defined');
});

test('a check never becomes an instruction, nor an instruction a question', async () => {
  const bench = traced(filesOf());
  await bench.importTests(
    'a.feature',
    'Feature: A\nScenario: B\nGiven the lid is shut\nAnd power good is signalled\nWhen the load draws nothing\nThen the lid is shut\nAnd the unit is clamped in the fixture',
  );
  expect((await bench.lines()).B).toEqual([
    'setup: the lid is shut',
    'check: power good is signalled',
    'action: (action) the load draws nothing',
    'check: the lid is shut (check)',
    'check: the unit is clamped in the fixture (check)',
  ]);
  expect(await bench.errors()).toEqual([]);
});

test('a decimal comma in a sentence that matches is a finding, and so is a table that nothing reads', async () => {
  const { findings } = await traced(filesOf()).importTests(
    'a.feature',
    'Feature: A\nScenario: B\nThen the output is between 3,2 and 3,4 V\nAnd power good is signalled\n| max | 5 |',
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['decimal-comma', 'decimal-comma', 'unused-detail']);
});

test('an outline without rows is skipped, never imported as a case that passes', async () => {
  const report = await traced().importTests(
    'a.feature',
    'Feature: A\nScenario Outline: B\nThen <x> holds\nExamples:\n| x |',
  );
  expect(report).toMatchObject({
    imported: 0,
    skipped: [{ line: 2, reason: expect.stringContaining('nothing would be checked') }],
  });
});

test('importing again updates by id, follows renames on both sides, and keeps what the file lost', async () => {
  const bench = traced();
  const header = ['ID', 'Title', 'Steps', 'Expected'];
  await bench.importTests(
    'may.csv',
    csv(
      header,
      ['C1', 'Boot', 'Switch on', 'It boots'],
      ['C2', 'Halt', 'Switch off', 'It halts'],
      ['C3', 'Halt', 'Unplug', 'It dies'],
      ['C4', 'Nap', 'Wait', 'It naps'],
    ),
  );
  await bench.person('update_procedure', { procedure: 'may', new_name: 'Smoke' });
  const again = csv(
    header,
    ['C0', 'Look', 'Look', 'It is whole'],
    ['C1', 'Cold boot', 'Switch on', 'It boots'],
    ['C3', 'Halt', 'Unplug', 'It dies'],
    ['C2', 'Halt', 'Switch off', 'It halts'],
  );
  expect(await bench.importTests('may.csv', again)).toMatchObject({
    created: 1,
    updated: 1,
    unchanged: 2,
    missing: ['Nap'],
    procedures: ['Smoke'],
  });
  expect(await bench.importTests('june.csv', again)).toMatchObject({ source: 'may', unchanged: 4 });
  expect(Object.keys(await bench.lines())).toEqual(['Cold boot', 'Halt', 'Halt (2)', 'Nap', 'Look']);
});

test('importing again never undoes what was edited here, unless it is told to', async () => {
  const bench = traced();
  const text =
    'Feature: Boot\nBackground:\nGiven it is dry\nScenario: Cold\nWhen it starts\nThen it hums\nScenario: Warm\nThen it glows';
  await bench.importTests('boot.feature', text);
  await bench.person('rename_step', { sentence: 'it hums', new_sentence: 'the fan hums' });
  await bench.person('rename_step', { sentence: 'it is dry', new_sentence: 'the bench is dry' });
  const edited = await bench.lines();
  expect(await bench.importTests('boot.feature', text)).toMatchObject({ unchanged: 2, steps_created: 0, skipped: [] });
  const next = text.replace('starts', 'wakes').replace('glows', 'shines').replace('dry', 'clean');
  expect(await bench.importTests('boot.feature', next)).toMatchObject({
    imported: 1,
    missing: [],
    skipped: [
      { reason: expect.stringContaining('before_each') },
      { line: 4, reason: expect.stringContaining('edited here') },
    ],
  });
  expect(await bench.lines()).toEqual({ Cold: edited.Cold, Warm: ['check: it shines'] });
  const head = async () => (await bench.store.model()).get('procedure', 'Boot').before_each;
  expect(await head()).toEqual([{ setup: 'the bench is dry' }]);
  await bench.importTests('boot.feature', next, { overwrite: true });
  expect((await bench.lines()).Cold).toEqual(['action: it wakes', 'check: it hums']);
  expect(await head()).toEqual([{ setup: 'it is clean' }]);
});

test('a name given here stays, and a precondition that the file drops goes', async () => {
  const bench = traced();
  const file = (precondition) =>
    csv(['ID', 'Title', 'Preconditions', 'Steps'], ['C1', 'Boot', precondition, 'Switch on']);
  await bench.importTests('a.csv', file('It is off'));
  await bench.editByHand('procedures/a.yaml', 'name: Boot', 'name: First boot');
  await bench.importTests('a.csv', file('It is off'));
  expect(Object.keys(await bench.lines())).toEqual(['First boot']);
  await bench.importTests('a.csv', file(''));
  expect(Object.values(await bench.lines())).toEqual([['action: Switch on']]);
});

test('a procedure or a case that was written here is never overwritten', async () => {
  const bench = traced(filesOf());
  const text =
    'Feature: End of line\nBackground:\nGiven it is dry\nScenario: Undervoltage is logged\nThen it is logged';
  expect((await bench.importTests('a.feature', text)).procedures).toEqual(['End of line (2)']);
  expect((await bench.importTests('b.feature', text, { procedure: 'End of line' })).cases).toMatchObject([
    { name: 'Undervoltage is logged (2)' },
  ]);
  expect((await bench.lines())['Undervoltage is logged (2)']).toEqual(['setup: it is dry', 'check: it is logged']);
  expect((await bench.store.model()).get('procedure', 'End of line').before_each).toEqual([
    { setup: 'the input is supplied with 12 V' },
  ]);
});

test('a text too long for a sentence is kept whole for the operator', async () => {
  const [bench, long] = [traced(), `${'Turn the knob. '.repeat(300)}Stop.`];
  await bench.importTests('a.csv', csv(['Title', 'Steps'], ['Knob', long]));
  expect((await bench.runByHand({}, () => undefined)).asked[0].text).toContain(long);
});

test("whatever the sentences are, a person's imports leave a workspace without errors", async () => {
  const word = fc.constantFrom(
    'the',
    'pump',
    'is',
    'on',
    '<a>',
    '<b>',
    '<c d>',
    '{x}',
    '5',
    'power good is signalled',
    '(check)',
  );
  const step = fc
    .tuple(fc.constantFrom('Given', 'When', 'Then', 'And', '*'), fc.array(word, { minLength: 1, maxLength: 4 }))
    .map(([keyword, words]) => `${keyword} ${words.join(' ')}`);
  const row = fc
    .array(fc.constantFrom('on', 'pump is', '', '5', '{y}', 'the'), { minLength: 2, maxLength: 2 })
    .map((cells) => `| ${cells.join(' | ')} |`);
  const scenario = fc
    .tuple(fc.array(step, { minLength: 1, maxLength: 4 }), fc.array(row, { maxLength: 3 }))
    .map(([steps, rows]) =>
      ['Scenario: S', ...steps, ...(rows.length ? ['Examples:', '| a | b |', ...rows] : [])].join('\n'),
    );
  const feature = fc
    .array(scenario, { minLength: 1, maxLength: 3 })
    .map((scenarios) => `Feature: F\n${scenarios.join('\n')}`);
  const files = filesOf();
  await holds(
    fc.asyncProperty(fc.array(feature, { minLength: 1, maxLength: 3 }), async (features) => {
      const bench = traced(files);
      // A sentence that stays ambiguous however it is marked is refused by name, which must leave no error either.
      let refused = false;
      for (const [index, text] of features.entries()) {
        await bench.importTests(`${index}.feature`, text).catch((error) => {
          expect(error.message).toContain('cannot be told apart');
          refused = true;
        });
      }
      expect(await bench.errors()).toEqual([]);
      fc.pre(!refused);
      expect(await bench.importTests(`${features.length - 1}.feature`, features.at(-1))).toMatchObject({
        created: 0,
        updated: 0,
      });
    }),
    100,
  );
});

test('export_gherkin writes a feature that imports onto the same steps', async () => {
  const bench = traced(filesOf());
  const { ok, refused } = await bench.connect();
  const { gherkin, notes } = await ok('export_gherkin', { procedure: 'End of line' });
  expect(notes).toHaveLength(3);
  expect(await bench.importTests('copy.feature', gherkin)).toMatchObject({
    imported: 4,
    runs: 6,
    steps_created: 0,
    findings: [],
  });
  expect(await refused('export_gherkin', { procedure: 'End of lime' })).toContain('Did you mean');
});

test.each([
  [{ path: 'plan.csv' }, 'reads no file by its path'],
  [{ file_name: 'plan.csv' }, 'exactly one file'],
  [{ file_name: 'plan.csv', base64: 'Title,Steps' }, 'base64 holds other characters'],
  [{ file_name: 'plan.docx', text: '' }, 'Give a .feature, .csv or .xlsx file'],
  [{ file_name: 'a.feature', text: 'Feature: A\nScenario: B\nGiven x\nnonsense' }, 'line 4 is not valid Gherkin'],
  [{ file_name: 'a.feature', text: '# language: xx\nFeature: A' }, 'line 1 is not valid Gherkin'],
])('import_tests refuses %j', async (args, cause) => {
  expect(await (await traced().connect()).refused('import_tests', args)).toContain(cause);
});
