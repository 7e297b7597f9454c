import { chatOperations, configFromEnv } from '@benchchain/chat';
import { coreOperations, stopOwnedRuns } from '@benchchain/operations';
import { Workspace } from '@benchchain/workspace';
import { http } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { workbenchForRuns } from '../../../examples/cli/src/workbench.js';
import { inMemory } from '../../support/memory.js';
import { converter } from '../../support/workspaces.js';
import { streamOf, URLS } from './providers.mjs';

export const PROCEDURE = 'End of line';
export const CASE = 'High line raises no fault';

export const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
afterAll(() => server.close());

export const uses = (...tools) => ({ tools });
export const READ = ['read_case'];
export const RUN = ['run_case', { serial: 'BK000001' }];
export const FINISH = ['finish', { summary: 'Mended.' }];

/** The bound case's steps, with other limits or further lines. */
export const update = ({ low = 3.25, high = 3.35, more = [] } = {}) => [
  'update_case',
  {
    steps: [
      { action: 'the input changes to 28 V' },
      { check: 'no fault is reported for 50 ms' },
      { check: `the output is between ${low} and ${high} V` },
      ...more,
    ],
  },
];

/** The converter on disk, and a model that answers with whatever replies a test queues. */
export function chatBench({
  provider = 'anthropic',
  env = {},
  files,
  folder = converter(files),
  url = URLS[provider],
} = {}) {
  const [replies, requests] = [[], []];
  server.resetHandlers(
    http.post(url, async ({ request }) => {
      requests.push({ headers: Object.fromEntries(request.headers), ...(await request.json()) });
      const reply = replies.shift() ?? { text: 'Over to you.' };
      return reply instanceof Response ? reply : streamOf(provider, reply);
    }),
  );
  const settings = {
    BENCHCHAIN_CHAT_MODEL: `${provider}/test-model`,
    ANTHROPIC_API_KEY: 'key-a',
    OPENAI_API_KEY: 'key-o',
    ...env,
  };
  const operations = [...coreOperations, ...chatOperations(() => configFromEnv(settings))];
  const store = new Workspace(folder);
  const bench = inMemory({}, { store, operations, benches: workbenchForRuns(store).benches });
  onTestFinished(() => stopOwnedRuns(bench.workbench, 'the test ended').then(() => store.close()));
  const { person } = bench;

  async function open(mode, name = CASE) {
    const { id } = await person('start_chat', { procedure: PROCEDURE, case: name, mode });
    const until = async (holds) => {
      let view = await person('read_chat', { id });
      while (!holds(view)) view = await person('read_chat', { id, revision: view.revision });
      return view;
    };
    /** Calls an operation and follows the assistant. `tools` are the answers that its calls got meanwhile. */
    const act = async (operation, args, ...queued) => {
      replies.push(...queued);
      const from = (await person('read_chat', { id })).entries.length;
      await person(operation, { id, ...args });
      const view = await until(({ state }) => state !== 'working');
      const fresh = view.entries.slice(from);
      return { ...view, fresh, tools: fresh.filter(({ kind }) => kind === 'tool').map(({ text }) => text) };
    };
    return { id, until, act, say: (...queued) => act('send_chat', { text: 'Go on.' }, ...queued) };
  }
  return { ...bench, folder, replies, requests, open };
}
