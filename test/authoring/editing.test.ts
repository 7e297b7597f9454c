import { expect, test } from 'vitest';
import { BETWEEN, dataUrl, EOL, HIGH, PNG, PROCEDURE_FILE, refusal, workspace } from './workspace.js';

const highLine = { kind: 'case', procedure: EOL, name: HIGH };

test('a form saves what it read, unless someone changed it meanwhile', async () => {
  const { person, assistant } = workspace();
  const { definition: before } = await person('read_definition', highLine);
  const save = () =>
    person('save_definition', { kind: 'case', procedure: EOL, before, after: { ...before, name: 'High' } });
  await assistant('update_test_case', { procedure: EOL, name: HIGH, retries: 1 });
  expect(await refusal(save())).toContain('changed since you read it. Its last recorded change was by test-assistant');
  await assistant('update_test_case', { procedure: EOL, name: HIGH, description: 'x' });
  await person('revert_change', { id: 2 });
  await person('revert_change', { id: 1 });
  expect((await save()).changed).toEqual([`renamed test case "High" in "${EOL}", formerly "${HIGH}"`]);
});

test("a form's new sentence, kind or name reaches every user", async () => {
  const { person, files } = workspace();
  const save = async (kind, name, changes) => {
    const { definition: before } = await person('read_definition', { kind, name });
    await person('save_definition', { kind, before, after: { ...before, ...changes } });
  };
  await save('step', 'the load draws {current}', { kind: 'setup', sentence: 'the sink takes {amps}' });
  await save('point', 'load_current', { name: 'iout', description: 'Into the sink.' });
  await save('procedure', EOL, { name: 'Final' });
  await person('save_definition', { kind: 'type', after: { name: 'Pair', fields: { a: { type: 'text' } } } });
  expect(files()[PROCEDURE_FILE]).toContain('- setup: the sink takes <load>');
  expect(files()['steps/power.yaml']).toContain('point: iout, target: "{amps}"');
  expect(await person('read_procedure', { procedure: 'Final' })).toMatchObject({
    findings: [],
    procedure: { cases: { length: 4 } },
  });
});

test('a draft gets its findings in place and its loosened limits, and nothing is written', async () => {
  const { person, files, original } = workspace();
  const { definition: before } = await person('read_definition', highLine);
  const steps = [{ action: 'the input jumps' }, before.steps[1], { check: 'the output is between 3 and 4 V' }];
  const draft = await person('check_draft', { kind: 'case', procedure: EOL, before, after: { ...before, steps } });
  expect(draft).toMatchObject({ findings: [{ rule: 'undefined-step', path: ['steps', 0] }], loosened: [{ index: 2 }] });
  expect(files()).toEqual(original);
  expect((await person('read_definition', highLine)).definition).toEqual(before);
});

test("a procedure's findings are placed by case, list and line, a faulty step's too", async () => {
  const { person } = workspace({
    'steps/x.yaml': '- { kind: check, sentence: it is cool, does: { type: read, point: heat, max: 1 } }',
    'procedures/x.yaml':
      'name: X\nbefore_each:\n  - setup: nothing\ncases:\n  - name: A\n    steps:\n      - check: power good is signalled\n      - check: it is cool\n',
  });
  expect((await person('read_procedure', { procedure: 'X' })).findings).toMatchObject([
    { rule: 'undefined-step', case: undefined, list: 'before_each', index: 0, line: 3 },
    { rule: 'unknown-point', case: 'A', list: 'steps', index: 1, line: 8 },
  ]);
});

test('without a reader from the host a picture comes as bytes, never as a path', async () => {
  const { assistant, person } = workspace();
  expect(await refusal(assistant('change_step_action', { sentence: BETWEEN, picture: 'probe.png' }))).toContain(
    'Send its bytes',
  );
  expect(
    await refusal(assistant('change_step_action', { sentence: BETWEEN, picture: 'data:image/png;base64,!!' })),
  ).toContain('base64');
  const tooLarge = dataUrl(Buffer.concat([PNG, Buffer.alloc(5 * 2 ** 20)]));
  expect(await refusal(assistant('change_step_action', { sentence: BETWEEN, picture: tooLarge }))).toContain('5 MB');
  for (const [format, head] of Object.entries({
    jpeg: '\xff\xd8\xff\xe0',
    gif: 'GIF87a\0',
    webp: 'RIFF\n\0\0\0WEBP',
  })) {
    await assistant('change_step_action', { sentence: BETWEEN, picture: dataUrl(Buffer.from(head, 'latin1')) });
    const { picture: path } = await person('read_step', { sentence: BETWEEN });
    expect((await person('read_picture', { path })).media_type).toBe(`image/${format}`);
  }
  expect(await refusal(person('read_picture', { path: 'local/scripts/log.js' }))).toContain('no PNG');
  expect(await refusal(person('read_picture', { path: 'benchchain.yaml' }))).toContain('no picture');
});

test('a part is deleted only once another gives the limits that checks take from it', async () => {
  const { person, files } = workspace();
  const part = { kind: 'part', name: 'BK33' };
  expect(await refusal(person('delete_definition', part))).toContain('the output meets the datasheet');
  await person('save_part', { name: 'BK50', characteristics: { vout: { min: '4.9 V', max: '5.1 V' } } });
  await person('delete_definition', part);
  await person('delete_definition', { kind: 'bench', name: 'line-1' });
  expect(Object.keys(files()).filter((path) => /^parts|line-1/.test(path))).toEqual(['parts/bk50.yaml']);
});
