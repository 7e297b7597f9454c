// Times the authoring tools on a folder: npx tsx --conditions=benchchain-source test/authoring/benchmark.ts [edits|bulk|single|odd]
import { callOperation, coreOperations, createWorkbench } from '@benchchain/operations';
import { Workspace } from '@benchchain/workspace';
import { median, scratch, time } from '../../benchmarks/measure.js';
import { workload, writeFiles, writeWorkspace } from '../../benchmarks/workload.js';

async function open(folder) {
  const store = new Workspace(folder, { watch: true });
  const workbench = createWorkbench({ store });
  await store.model();
  const timed = async (name, args = {}, kind = 'assistant') => {
    const operation = coreOperations.find((candidate) => candidate.name === name);
    const started = performance.now();
    await callOperation(operation, args, { ...workbench, actor: { kind, name: kind, role: 'author', channel: 'sdk' } });
    return performance.now() - started;
  };
  return { timed, close: () => store.close() };
}

const CHECK = 'the supply rail R0 reads between {low} and {high} V';
const line = (turn) => ({ check: `the supply rail R0 reads between 1 and ${turn + 2} V` });
const procedure = 'Procedure 0';

const EDITS = {
  create_test_case: (turn) => ({ procedure, name: `New ${turn}`, steps: [line(turn)] }),
  update_test_case: (turn) => ({ procedure, name: 'New 0', steps: [line(turn + 1)] }),
  move_test_case: (turn) => ({ procedure, name: `New ${turn}`, position: 1 }),
  delete_test_case: (turn) => ({ procedure, name: `New ${turn}` }),
  create_step: (turn) => ({
    kind: 'action',
    sentence: `rest ${turn} for {time}`,
    does: { type: 'wait', for: '{time}' },
  }),
  describe_step: (turn) => ({ sentence: CHECK, description: `${turn}` }),
  change_step_action: (turn) => ({
    sentence: CHECK,
    does: { type: 'read', point: 'sense_0', min: `0.${turn}`, max: '{high}', above: '{low}' },
  }),
  delete_step: (turn) => ({ sentence: `rest ${turn} for {time}` }),
  what_uses: () => ({ data_point: 'sense_0' }),
  similar_steps: () => ({ sentence: 'the bias rail is set to {volts}' }),
};

async function edits(sizes, shape, names = Object.keys(EDITS)) {
  const rows = Object.fromEntries(names.map((name) => [name, {}]));
  for (const size of sizes) {
    const { timed, close } = await open(writeWorkspace(scratch(), workload(size, shape)));
    for (const name of names) {
      const all = [];
      for (let turn = 0; turn < 9; turn++) all.push(await timed(name, EDITS[name](turn)));
      rows[name][`${size} cases`] = time(median(all));
    }
    close();
  }
  console.table(rows);
}

async function bulk() {
  const load = workload(10_000);
  for (const { cases } of load.procedures.slice(0, 250)) for (const { steps } of cases) steps[9] = line(1);
  const { timed, close } = await open(writeWorkspace(scratch(), load));
  const empty = await open(writeFiles(scratch(), { 'benchchain.yaml': 'format: 1\n' }));
  const rows = {
    'import_plan, 1,000 cases and 1,000 steps': await empty.timed('import_plan', workload(1_000)),
    'rename_step in 5,000 of 10,000 cases': await timed('rename_step', {
      sentence: CHECK,
      new_sentence: 'R0 is {low} to {high} V',
    }),
    'list_unreviewed after it': await timed('list_unreviewed', {}, 'person'),
    'history of it, with diffs': await timed('history', { id: 1 }),
    'revert_change of it': await timed('revert_change', { id: 1 }, 'person'),
    'rename_data_point that 5,000 cases reach': await timed('rename_data_point', { name: 'sense_0', new_name: 'r0' }),
    'change_step_action that loosens 5,000 cases': await timed('change_step_action', {
      sentence: CHECK,
      does: { type: 'read', point: 'r0', min: '{low}', not: '{high}' },
    }),
  };
  print(rows);
  close();
  empty.close();
}

async function odd() {
  const tabled = workload(4, { parameterFirst: true });
  const [testCase] = tabled.procedures[0].cases;
  testCase.variants = Array.from({ length: 10_000 }, (_, row) => ({ level: `${row}`, low: '1', high: `${row + 2}` }));
  const { timed, close } = await open(writeWorkspace(scratch(), tabled));
  const empty = await open(writeFiles(scratch(), { 'benchchain.yaml': 'format: 1\n' }));
  const variants = testCase.variants.map((row) => ({ ...row, low: '0' }));
  const sentence = testCase.steps[1].check.replace('<low>', '{low}').replace('<high>', '{high}');
  const rows = {
    'update_test_case that loosens 10,000 rows': await timed('update_test_case', {
      procedure,
      name: testCase.name,
      variants,
    }),
    'rename_step over 10,000 rows': await timed('rename_step', { sentence, new_sentence: '{low} V up to {high} V' }),
    'list_unreviewed after both': await timed('list_unreviewed', {}, 'person'),
    'import_plan, 1,000 procedures of one case': await empty.timed('import_plan', workload(1_000, { casesPerFile: 1 })),
    'about, with all of it unreviewed': await empty.timed('about'),
  };
  print(rows);
  close();
  empty.close();
}

function print(rows) {
  for (const [what, ms] of Object.entries(rows)) console.log(`${time(ms).padStart(8)}  ${what}`);
}

const PARTS = {
  odd,
  edits: () => edits([100, 10_000]),
  bulk,
  single: () => edits([100, 1_000, 10_000], { casesPerFile: 10_000 }, ['create_test_case', 'update_test_case']),
};
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
