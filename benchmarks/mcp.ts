import { createRequire } from 'node:module';
import type { RunStatus } from '@benchchain/operations';
import { CLI, callTool, connect, median, type Row, scratch, time, timeCalls, times } from './measure.js';
import { workload, writeWorkspace } from './workload.js';

const FILESYSTEM_SERVER = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-filesystem/dist/index.js',
);
const ROUNDS = 80;

async function startUp(args: string[]): Promise<{ ms: number; tools: number }> {
  const started = performance.now();
  const client = await connect(args);
  const { tools } = await client.listTools();
  const ms = performance.now() - started;
  await client.close();
  return { ms, tools: tools.length };
}

/** The median time of each kind of call on a server that is already running. */
async function warmCalls(workspace: string): Promise<Record<string, number>> {
  const client = await connect([CLI, 'mcp', '-w', workspace]);
  const call = <T>(name: string, args: object): Promise<T> => callTool<T>(client, name, args);
  const procedure = (round: number): string => `Procedure ${round % 5}`;
  const testCase = (round: number): object => ({
    procedure: procedure(round),
    name: `Case ${(round % 5) * 20 + (round % 19)}`,
  });
  const measured = {
    ping: await timeCalls(ROUNDS * 4, () => client.ping()),
    '`read_test_case`': await timeCalls(ROUNDS * 4, (round) => call('read_test_case', testCase(round))),
    '`check_procedure`': await timeCalls(ROUNDS, (round) => call('check_procedure', { procedure: procedure(round) })),
    'One edit': await timeCalls(ROUNDS, (round) =>
      call('update_test_case', { ...testCase(round), description: `Edit ${round}` }),
    ),
  };
  let { question } = await call<RunStatus>('start_dry_run', { procedure: procedure(0) });
  const answer = await timeCalls(ROUNDS, async () => {
    ({ question } = await call<RunStatus>('answer_question', {
      question_id: question?.id,
      value: question?.kind === 'set' ? 'confirm' : 1,
    }));
  });
  await client.close();
  return { ...measured, 'One dry-run answer': answer };
}

/** The stdio server's start beside server-filesystem's, and its calls on a large workspace beside a small one. */
export async function* overMcp(large: number): AsyncGenerator<Row> {
  const [small, big] = [100, large].map((size) => writeWorkspace(scratch(), workload(size))) as [string, string];
  const starts = [];
  for (let round = 0; round < 9; round++)
    starts.push({ ours: await startUp([CLI, 'mcp', '-w', big]), peer: await startUp([FILESYSTEM_SERVER, big]) });
  const [ours, peer] = [median(starts.map((start) => start.ours.ms)), median(starts.map((start) => start.peer.ms))];
  const what = `\`mcp\` to \`tools/list\` (${starts[0]?.ours.tools} tools) against server-filesystem (${starts[0]?.peer.tools})`;
  yield { what, ours: time(ours), against: time(peer), ratio: times(ours / peer), target: '≤ 1×' };

  const onSmall = await warmCalls(small);
  const { ping = 0, ...onBig } = await warmCalls(big);
  for (const [call, ms] of Object.entries(onBig)) {
    const base = onSmall[call] ?? Number.NaN;
    yield {
      what: `${call}, ${large} cases against 100`,
      ours: time(ms),
      against: time(base),
      ratio: times(ms / base),
      target: '≤ 2×',
    };
  }
  const read = onBig['`read_test_case`'] ?? Number.NaN;
  yield {
    what: '`read_test_case` against an MCP ping',
    ours: time(read),
    against: time(ping),
    ratio: times(read / ping),
    target: '≤ 20×',
  };
}
