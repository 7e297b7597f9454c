import { type BenchProvider, createWorkbench, readRecord, readSnapshot, startRun } from '@benchchain/operations';
import { htmlReporter } from '@benchchain/results';
import { type Actor, type RunEvent, systemClock, timeOrderedId } from '@benchchain/schema';
import { Workspace } from '@benchchain/workspace';
import { CLI, callTool, connect, type Row, runProcess, scratch, time, timeCalls, times } from './measure.js';
import { workload, writeFiles, writeWorkspace } from './workload.js';

const ACTOR: Actor = { kind: 'person', name: 'benchmark', role: 'author', channel: 'sdk' };
const MINUTE_MS = 60_000;

const LINE = {
  'benchchain.yaml': 'format: 1\n',
  'points/all.yaml': `- { name: load, access: set, type: number, unit: A }
- { name: output, access: read, type: number, unit: V }`,
  'steps/all.yaml': `- { kind: action, sentence: "the load draws {current}", does: { type: set, point: load, target: "{current}" } }
- { kind: check, sentence: "the output is {low} to {high} V", does: { type: read, point: output, min: "{low}", max: "{high}" } }`,
  'procedures/line.yaml': `name: Line
cases:
  - name: Regulates
    steps: [{ action: the load draws <load> }, { check: the output is 3.2 to 3.4 V }]
    variants: [{ load: 0 A }, { load: 1 A }, { load: 2 A }]
  - name: Overload
    steps: [{ action: the load draws 5 A }, { check: the output is 0 to 3.6 V }]`,
  'benches/rig.yaml': 'name: rig\n',
  'suites/all.yaml': 'name: All\ncases: [{ procedure: Line }]\n',
  'plans/release.yaml': 'name: Release\nsuites: [All]\n',
};

function benchGiving(value: number): BenchProvider {
  const served = { value, origin: 'instrument', by: 'meter' } as const;
  const nothing = async (): Promise<void> => {};
  return {
    prepare: async () => ({
      binds: () => true,
      open: nothing,
      close: nothing,
      listen: nothing,
      serve: async () => served,
    }),
  };
}

/** A workspace with this many real runs of as many units. Every twentieth fails, and so does the last. */
async function lineWith(runs: number): Promise<string> {
  const [model, folder] = [new Workspace(writeFiles(scratch(), LINE)), writeFiles(scratch(), LINE)];
  const patterns: RunEvent[][] = [];
  let snapshot = '';
  for (const value of [3.3, 3.45]) {
    const workbench = createWorkbench({ store: model, benches: benchGiving(value) });
    const { id } = await (await startRun({ ...workbench, actor: ACTOR }, { suite: 'All', bench: 'rig', serial: '?' }))
      .finished;
    patterns.push([...model.runs.events(id)].map(({ chain: _, ...event }: RunEvent & { chain?: string }) => event));
    snapshot = JSON.stringify(readSnapshot(model.runs, id));
  }
  const store = new Workspace(folder);
  for (let number = 1; number <= runs; number++) {
    const started = Date.now() - (runs - number + 1) * MINUTE_MS;
    const id = timeOrderedId({ ...systemClock, now: () => started });
    const started_at = new Date(started).toISOString();
    const writer = store.runs.begin(id, { snapshot, pictures: {} });
    for (const event of patterns[number % 20 === 0 ? 1 : 0] ?? []) {
      if (event.type === 'run_started') writer.append({ ...event, id, started_at });
      else if (event.type === 'serial') writer.append({ ...event, serial: `U${number}` });
      else if (event.type === 'reading')
        writer.append({ ...event, value: Number(event.value) + ((number * 37) % 41) / 2000 });
      else writer.append(event);
    }
    writer.close();
  }
  store.close();
  model.close();
  return folder;
}

const CALLS: [tool: string, args: object, constant: boolean][] = [
  ['list_runs', {}, true],
  ['list_runs', { serial: 'U500' }, true],
  ['explain_failure', {}, true],
  ['plan_progress', { plan: 'Release' }, true],
  ['component_maintenance', {}, true],
  ['get_metrics', {}, false],
  ['investigate_failures', { mode: 'real' }, false],
  ['replay_limits', { point: 'output', max: 3.5 }, false],
];

async function timesWith(runs: number): Promise<number[]> {
  const folder = await lineWith(runs);
  const indexing = runProcess([CLI, 'runs'], folder).ms;
  const client = await connect([CLI, 'mcp', '-w', folder]);
  const durations: number[] = [];
  for (const [tool, args, constant] of CALLS) {
    // The server warns an assistant that repeats a call, so each is made a little different.
    durations.push(
      await timeCalls(constant ? 60 : 3, (round) => callTool(client, tool, { ...args, limit: 10 + (round % 7) })),
    );
  }
  await client.close();
  return [...durations, indexing];
}

async function reportRow(cases: number): Promise<Row> {
  const folder = writeWorkspace(scratch(), workload(cases));
  runProcess([CLI, 'run', '--all', '--bench', 'simulated', '--unattended'], folder);
  const { runs } = new Workspace(folder);
  const id = runs.ids()[0] as string;
  const [record, snapshot] = [readRecord(runs, id), readSnapshot(runs, id)];
  const ms = await timeCalls(5, () => htmlReporter(record, snapshot));
  const megabytes = ((runs.read(id, 'report.html')?.length ?? 0) / 1e6).toFixed(1);
  const ours = `${time(ms)}, ${megabytes} MB`;
  return { what: `report.html of ${cases} cases`, ours, against: '', ratio: '', target: 'about 0.3 s at 10,000' };
}

/** Warm calls over MCP with `runs` recorded runs, against a tenth as many. */
export async function* overManyRuns(runs: number): AsyncGenerator<Row> {
  const [few, many] = [await timesWith(runs / 10), await timesWith(runs)];
  const calls = CALLS.map(([tool, args, constant]) => [`${tool} ${JSON.stringify(args)}`, constant] as const);
  for (const [index, [what, constant]] of [...calls, ['building the index, whole process', false] as const].entries()) {
    const [small = 0, large = 0] = [few[index], many[index]];
    const target = constant ? 'at most 2×' : 'about 10×';
    yield {
      what: `${what}, ${runs} runs`,
      ours: time(large),
      against: `${time(small)} with ${runs / 10}`,
      ratio: times(large / small),
      target,
    };
  }
  yield await reportRow(runs);
}
