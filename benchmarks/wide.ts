import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Model, resolverFor, stepsUsedBy, writeYaml } from '@benchchain/chain';
import type { Procedure, Step } from '@benchchain/schema';
import { CLI, callTool, connect, type Row, runProcess, scratch, time, timeCalls, times } from './measure.js';
import { type Shape, type Workload, workload, writeFiles, writeWorkspace } from './workload.js';

/** Measures one job at a size, in milliseconds. */
type Job = (size: number) => number | Promise<number>;

const RUN = ['run', '--all', '--bench', 'simulated', '--unattended'];
const ONE_PROCEDURE: Shape = { casesPerFile: 1e6 };
const LONG_PREFIX = 'on the second board of the lower rack, behind the input filter and the fuse, ';

const workspaceOf = (cases: number, shape?: Shape): string => writeWorkspace(scratch(), workload(cases, shape));
const command = (workspace: string, ...args: string[]): number => runProcess([CLI, ...args], workspace).ms;
const tool = (workspace: string, name: string, args: object): number =>
  command(workspace, 'call', name, JSON.stringify(args));

/** One case with `rows` variants rows. */
function oneTable(rows: number): Workload {
  const base = workload(1);
  const [first] = base.procedures[0]?.cases ?? [];
  const variants = Array.from({ length: rows }, (_, row) => ({
    level: `${row + 1}`,
    low: `${row}`,
    high: `${row + 2}`,
  }));
  return {
    ...base,
    procedures: [{ name: 'Procedure 0', cases: [{ name: 'Table', steps: first?.steps ?? [], variants }] }],
  };
}

/** Every case uses the first step. */
function sharedStep(cases: number): Workload {
  const base = workload(cases);
  const line = { action: base.steps[0]?.sentence.replace('{level}', '1') };
  const procedures = base.procedures.map((procedure) => ({
    ...procedure,
    cases: procedure.cases?.map((item) => ({ ...item, steps: [line, ...item.steps] })),
  }));
  return { ...base, procedures };
}

function afterRun(cases: number, job: (workspace: string) => number): number {
  const workspace = workspaceOf(cases);
  command(workspace, ...RUN);
  return job(workspace);
}

function withRequirements(count: number): { workspace: string; importMs: number } {
  const rows = Array.from(
    { length: count },
    (_, index) => `REQ-${index},The rail ${index} shall stay within its limits.`,
  );
  const workspace = writeFiles(workspaceOf(100), { 'requirements.csv': ['ID,Text', ...rows].join('\n') });
  return { workspace, importMs: command(workspace, 'import', 'requirements', 'requirements.csv') };
}

/** A call on a server that is already running. */
async function warm(workspace: string, name: string, args: (round: number) => object, earlier = 0): Promise<number> {
  const client = await connect([CLI, 'mcp', '-w', workspace]);
  for (let edit = 0; edit < earlier; edit++)
    await callTool(client, 'update_procedure', { procedure: 'Procedure 0', description: `${edit}` });
  return timeCalls(7, (round) => callTool(client, name, args(round))).finally(() => client.close());
}

async function overRest(workspace: string, name: string, args: (round: number) => object): Promise<number> {
  const server = spawn(process.execPath, [CLI, 'serve', '-w', workspace, '--port', '0', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { address, secret } = JSON.parse(String(await once(server.stdout, 'data')));
  const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };
  return timeCalls(100, async (round) => {
    const response = await fetch(`${address}/api/operations/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(args(round)),
    });
    const body = await response.text();
    if (!response.ok) throw new Error(body);
  }).finally(() => server.kill());
}

/** Resolving and indexing 20,000 different lines, with `steps` steps defined. */
async function perLine(steps: number): Promise<number> {
  const sentence = (index: number): string => `the relay K${index % steps} rests for {time}`;
  const library = Array.from(
    { length: steps },
    (_, index): Step => ({ kind: 'action', sentence: sentence(index), does: { type: 'wait', for: '{time}' } }),
  );
  const model = Model.fromFiles({ 'steps/all.yaml': writeYaml(library) });
  return timeCalls(7, async (round) => {
    const lines = Array.from({ length: 20_000 }, (_, index) => ({
      action: sentence(index).replace('{time}', `${round}.${index} s`),
    }));
    const procedure: Procedure = { name: 'All', before_each: lines };
    for (const { action } of lines) resolverFor(model).line('action', action);
    stepsUsedBy(model, procedure);
  });
}

const edit = (round: number): object => ({ procedure: 'Procedure 0', name: 'Case 1', description: `${round}` });
const rename = { sentence: workload(1).steps[0]?.sentence, new_sentence: 'the first rail goes to {level} V' };

/** What is measured, its two sizes, and whether the work itself grows with the size. */
const JOBS: [what: string, small: number, large: number, grows: boolean, job: Job][] = [
  ['SDK: resolve and index 20,000 lines, by steps defined', 10, 10_000, false, perLine],
  [
    '`check`, all cases in one procedure',
    1000,
    10_000,
    true,
    (size) => command(workspaceOf(size, ONE_PROCEDURE), 'check'),
  ],
  [
    '`check`, sentences that begin with a parameter',
    1000,
    10_000,
    true,
    (size) => command(workspaceOf(size, { parameterFirst: true }), 'check'),
  ],
  [
    '`check`, sentences that share a long prefix',
    1000,
    10_000,
    true,
    (size) => command(workspaceOf(size, { subject: (rail) => `${LONG_PREFIX}rail ${rail}` }), 'check'),
  ],
  [
    '`run`, variants rows of one case',
    1000,
    10_000,
    true,
    (size) => command(writeWorkspace(scratch(), oneTable(size)), ...RUN),
  ],
  [
    '`prove`, variants rows of one case',
    1000,
    10_000,
    true,
    (size) => command(writeWorkspace(scratch(), oneTable(size)), 'prove', 'Procedure 0'),
  ],
  [
    '`call rename_step`, cases that use it',
    500,
    5000,
    true,
    (size) => tool(writeWorkspace(scratch(), sharedStep(size)), 'rename_step', rename),
  ],
  [
    '`call explain_run`, readings',
    10_000,
    100_000,
    true,
    (size) => afterRun(Math.round(size / 7.5), (workspace) => tool(workspace, 'explain_run', {})),
  ],
  [
    '`call get_metrics` with its first indexing, readings',
    10_000,
    100_000,
    true,
    (size) => afterRun(Math.round(size / 7.5), (workspace) => tool(workspace, 'get_metrics', { mode: 'simulated' })),
  ],
  [
    '`verify`, readings',
    10_000,
    100_000,
    true,
    (size) => afterRun(Math.round(size / 7.5), (workspace) => command(workspace, 'verify')),
  ],
  ['`import requirements`, requirements', 1000, 10_000, true, (size) => withRequirements(size).importMs],
  [
    'MCP `coverage_matrix`, requirements',
    1000,
    10_000,
    true,
    (size) => warm(withRequirements(size).workspace, 'coverage_matrix', (round) => ({ limit: 10 + round })),
  ],
  [
    'MCP one edit, all cases in one procedure',
    1000,
    10_000,
    false,
    (size) => warm(workspaceOf(size, ONE_PROCEDURE), 'update_test_case', edit),
  ],
  [
    'MCP `create_step`, cases',
    1000,
    10_000,
    false,
    (size) =>
      warm(workspaceOf(size), 'create_step', (round) => ({
        kind: 'action',
        sentence: `rest ${round}`,
        does: { type: 'wait', for: '1 s' },
      })),
  ],
  [
    'MCP `list_test_cases`, cases',
    1000,
    10_000,
    true,
    (size) => warm(workspaceOf(size), 'list_test_cases', (round) => ({ limit: 10 + round })),
  ],
  [
    'MCP `what_uses`, cases',
    1000,
    10_000,
    true,
    (size) => warm(workspaceOf(size), 'what_uses', (round) => ({ data_point: `sense_${round}` })),
  ],
  ['REST `about`, cases', 1000, 10_000, true, (size) => overRest(workspaceOf(size), 'about', () => ({}))],
  [
    'MCP `history`, entries',
    200,
    2000,
    false,
    (size) => warm(workspaceOf(20), 'history', (round) => ({ limit: 10 + round }), size),
  ],
  [
    'REST `read_test_case`, cases',
    1000,
    10_000,
    false,
    (size) =>
      overRest(workspaceOf(size), 'read_test_case', (round) => ({
        procedure: 'Procedure 0',
        name: `Case ${round % 20}`,
      })),
  ],
  ['REST one edit, cases', 1000, 10_000, false, (size) => overRest(workspaceOf(size), 'update_test_case', edit)],
];

/** Each job at a large size beside a small one, on shapes that the main workload does not have. */
export async function* atTwoSizes(only = ''): AsyncGenerator<Row> {
  for (const [what, small, large, grows, job] of JOBS.filter(([name]) => name.includes(only))) {
    const [less, more] = [await job(small), await job(large)];
    const target = grows ? `≤ ${large / small}×` : '≤ 2×';
    yield {
      what: `${what}: ${large} against ${small}`,
      ours: time(more),
      against: time(less),
      ratio: times(more / less),
      target,
    };
  }
}
