import { resolveProcedure, resolverFor } from '@benchchain/chain';
import { applyChange } from '@benchchain/operations';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PERSON } from '../support/memory.js';
import { holds } from '../support/property.js';
import { filesOf } from '../support/workspaces.js';
import { traced } from './support.js';

const procedure = 'End of line';
const FILES = {
  ...filesOf(),
  'parts/bk1.yaml': 'name: BK1\ncharacteristics:\n  vout: { min: 3.2, max: 3.4, unit: V }\n',
  'steps/more.yaml': `- { kind: check, sentence: the output meets the datasheet, does: { type: read, point: output_voltage, limits_from: { characteristic: vout } } }
- { kind: check, sentence: the sweep holds, does: { type: blocks, file: sweep } }
`,
  'local/blocks/sweep.blocks': 'set load_current to 1 A\ncheck output_voltage >= 3.2 V\n',
  'procedures/more.yaml': `name: More
cases:
  - { name: Datasheet, steps: [{ check: the output meets the datasheet }] }
  - { name: Sweep, steps: [{ check: the sweep holds }] }
  - { name: Waiting, steps: [{ check: the lamp is lit }] }
`,
};

const namesOf = ({ cases }) => cases.map(({ name }) => name);

test.each([
  ['part', 'BK1', ['Datasheet']],
  ['block', 'sweep', ['Sweep']],
  ['step', 'power good is signalled', ['Output holds under load']],
  ['binding', 'firmware_version', ['Firmware is the released one']],
  ['requirement', 'REQ-7', ['Undervoltage is logged']],
  ['point', 'output_voltage', ['Output holds under load', 'High line raises no fault', 'Datasheet', 'Sweep']],
])('a change to the %s %s', async (kind, name, expected) => {
  const bench = traced(FILES);
  await bench.importRequirements('spec.csv', 'ID,Text\nREQ-7,Faults shall be logged.');
  expect(namesOf(await (await bench.connect()).ok('select_regression', { changes: [{ kind, name }] }))).toEqual(
    expected,
  );
});

test('each case comes with its path, through nested types and through the preparation', async () => {
  const { ok, refused } = await traced(FILES).connect();
  const pathOf = async (kind, name) => (await ok('select_regression', { changes: [{ kind, name }] })).cases.at(-1).path;
  expect((await pathOf('type', 'FaultDetail')).map((hop) => hop.split(' "')[0])).toEqual([
    'record type',
    'record type',
    'data point',
    'step',
    'test case',
  ]);
  expect(await pathOf('step', 'the unit is identified')).toEqual([
    'step "the unit is identified"',
    'before_procedure of "End of line"',
    'test case "Undervoltage is logged" in "End of line"',
  ]);
  expect(await refused('select_regression', { changes: [{ kind: 'point', name: 'output_volts' }] })).toContain(
    'Did you mean',
  );
  expect(await refused('select_regression', {})).toContain('Give since');
});

test('since a history entry: a reworded requirement and a binding count, and a description does not', async () => {
  const bench = traced(FILES);
  const { history_id: since } = await bench.importRequirements('spec.csv', 'ID,Text\nREQ-7,Faults shall be logged.');
  await bench.person('describe_step', { sentence: 'power good is signalled', description: 'Pin 4.' });
  expect(await bench.person('select_regression', { since })).toMatchObject({ total: 0, causes: [] });
  await bench.importRequirements('spec.csv', 'ID,Text\nREQ-7,All faults shall be logged.');
  await change(bench, (draft) => {
    const old = draft.model.get('bench', 'simulated');
    draft.update('bench', 'simulated', {
      ...old,
      bindings: { ...old.bindings, power_good: { ...old.bindings.power_good, value: 'false' } },
    });
  });
  expect((await bench.person('select_regression', { since })).cases.map(({ path }) => path[0])).toEqual([
    'binding of "power_good" on "simulated"',
    'requirement "REQ-7"',
  ]);
});

test('since a time, runs show what was edited by hand, and the answer says what they cannot', async () => {
  const bench = traced({ ...FILES, 'procedures/more.yaml': FILES['procedures/more.yaml'].replace(/.*Waiting.*/, '') });
  const run = (name, more) =>
    bench.runByHand({ cases: [{ procedure: 'More', name }], ...more }, ({ point }) =>
      point === 'output_voltage' ? 3.3 : undefined,
    );
  await run('Datasheet');
  await run('Sweep', { dry: true, answered_by: 'operator' });
  const since = new Date(bench.workbench.clock.now()).toISOString();
  expect(await bench.person('select_regression', { since })).toMatchObject({
    total: 0,
    warning: expect.stringContaining('may be missed in 5 test cases'),
  });
  await bench.editByHand('parts/bk1.yaml', '3.4', '3.5');
  await bench.editByHand('local/blocks/sweep.blocks', '1 A', '2 A');
  expect(namesOf(await bench.person('select_regression', { since }))).toEqual(['Datasheet', 'Sweep']);
});

test('a new description does not hide an edit by hand to the same step', async () => {
  const bench = traced();
  await bench.importTests('a.csv', 'Test,Steps\nBoot,Switch on');
  await bench.runByHand({ dry: true, answered_by: 'operator' }, () => undefined);
  const since = new Date(bench.workbench.clock.now()).toISOString();
  await bench.person('describe_step', { sentence: 'Switch on', description: 'At the back.' });
  expect((await bench.person('select_regression', { since })).total).toBe(0);
  await bench.editByHand(
    (await bench.store.model()).require('step', 'Switch on').file,
    'text: Switch on',
    'text: Unplug',
  );
  expect(namesOf(await bench.person('select_regression', { since }))).toEqual(['Boot']);
});

test('one call saves the selection as a suite, with what was added or left out and why', async () => {
  const bench = traced({ ...FILES, 'suites/nightly.yaml': 'name: Nightly\nwith_tags: [production]\n' });
  const { ok, refused } = await bench.connect();
  const run = {
    kind: 'regression',
    changes: [
      { kind: 'point', name: 'power_good' },
      { kind: 'part', name: 'BK1' },
    ],
    suite: 'After the change',
  };
  await ok('save_agent_run', run);
  await ok('save_agent_run', {
    ...run,
    add: [{ procedure: 'More', name: 'Sweep', why: 'Same rail.' }],
    leave_out: [{ procedure, name: 'Output holds under load', why: 'Run today.' }],
  });
  expect(namesOf((await bench.store.model()).get('suite', 'After the change'))).toEqual(['Datasheet', 'Sweep']);
  expect((await ok('read_agent_run')).entries[0]).toMatchObject({ left_out: true, why: 'Run today.' });
  expect(await refused('save_agent_run', { ...run, suite: 'Nightly' })).toContain('already a suite');
});

test('a procedure that does not load is not passed over', async () => {
  await expect(
    traced({ ...FILES, 'procedures/broken.yaml': 'name: [' }).person('select_regression', { since: 0 }),
  ).rejects.toThrow('procedures/broken.yaml');
});

function change({ workbench }, edit) {
  return applyChange({ ...workbench, actor: PERSON }, { operation: 'edit' }, (draft) => {
    // Edits that break things are wanted too.
    draft.keepsMeaning = true;
    edit(draft);
  });
}

function actionsOf(model) {
  const shown = (lines) => lines.map(({ action }) => action ?? 'unresolved');
  return new Map(
    model.all('procedure').flatMap((definition) => {
      const { before_procedure, before_each, after_procedure, cases } = resolveProcedure(
        resolverFor(model),
        definition,
      );
      return cases.map(({ definition: { name }, rows }) => {
        const lists = [
          before_procedure,
          before_each,
          after_procedure,
          ...rows.flatMap(({ before, steps, after }) => [before, steps, after]),
        ];
        // A point's description is for people, and changes nothing that is done.
        return [
          `${definition.name}/${name}`,
          JSON.stringify(lists.map(shown), (key, value) => (key === 'description' ? undefined : value)),
        ];
      });
    }),
  );
}

const editing = (kind, alter) => (draft, pick, number) => {
  const old = pick(draft.model.all(kind));
  const next = old && alter(old, number, pick);
  if (next) draft.update(kind, old.sentence ?? old.name, next);
  else if (old) draft.remove(kind, old.sentence ?? old.name);
};
const SENTENCES = [
  'the lamp is lit',
  'the {what} is signalled',
  'the load draws 1.5 A',
  'the output {rest}',
  'the input changes to 3 V',
];
const EDITS = [
  ...['type', 'point', 'step', 'part'].map((kind) => editing(kind, () => undefined)),
  ...['type', 'point'].map((kind) => editing(kind, (old, number) => ({ ...old, name: `${old.name}_${number}` }))),
  editing('type', (old, number) => ({ ...old, fields: { ...old.fields, [`field_${number}`]: { type: 'number' } } })),
  editing('point', (old, _, pick) => ({ ...old, unit: pick(['mV', 'mA', 'V']) })),
  editing('point', (old, number) => ({ ...old, range: { max: number } })),
  editing('part', (old, number) => ({
    ...old,
    characteristics: { vout: { min: '3', max: `${4 + number}`, unit: 'V' } },
  })),
  editing('step', (old, number) => ({ ...old, does: { type: 'wait', for: `${number} ms` } })),
  editing('step', (old, _, pick) => ({ ...old, kind: pick(['setup', 'action', 'check']) })),
  editing('step', (old, _, pick) => ({ ...old, sentence: pick(SENTENCES) })),
  editing('procedure', (old, number) => ({ ...old, after_procedure: [{ action: `the load draws ${number} mA` }] })),
  editing('procedure', (old, number, pick) => {
    const chosen = pick(old.cases);
    return {
      ...old,
      cases: old.cases.map((item) =>
        item === chosen ? { ...item, after: [{ action: `the input changes to ${number} V` }] } : item,
      ),
    };
  }),
  (draft, pick) =>
    draft.create('step', {
      kind: 'check',
      sentence: pick(SENTENCES),
      does: { type: 'ask', text: 'Is it?', answer: 'yes_no' },
    }),
  (draft, _, number) =>
    draft.writeFile(
      'local/blocks/sweep.blocks',
      number % 4 ? FILES['local/blocks/sweep.blocks'].replace('1 A', `${number} mA`) : undefined,
    ),
];

test('selection never misses a case whose resolved actions changed', async () => {
  expect((await traced(FILES).errors()).map(({ rule }) => rule)).toEqual(['undefined-step']);
  const edit = fc.record({ which: fc.nat(EDITS.length - 1), choice: fc.nat(500), number: fc.nat(20) });
  let [changed, spared] = [0, 0];
  await holds(
    fc.asyncProperty(
      fc.array(edit, { maxLength: 2 }),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
      async (earlier, later) => {
        const bench = traced(FILES);
        let since = 0;
        const apply = ({ which, choice, number }) =>
          change(bench, (draft) => EDITS[which](draft, (items) => items[choice % items.length], number)).catch(
            (error) => (error.name === 'Refusal' ? {} : Promise.reject(error)),
          );
        for (const item of earlier) since = (await apply(item)).entry?.id ?? since;
        const before = actionsOf(await bench.store.model());
        for (const item of later) await apply(item);
        const after = actionsOf(await bench.store.model());
        const { cases } = await bench.person('select_regression', { since, limit: 100 });
        const different = [...after.keys()].filter((key) => after.get(key) !== before.get(key));
        expect(cases.map((item) => `${item.procedure}/${item.name}`)).toEqual(expect.arrayContaining(different));
        changed += different.length;
        spared += after.size - cases.length;
      },
    ),
  );
  // Neither selecting everything nor changing nothing would pass.
  expect(Math.min(changed, spared)).toBeGreaterThan(100);
});
