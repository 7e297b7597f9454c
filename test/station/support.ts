import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { coreOperations } from '@benchchain/operations';
import { createStation, listen, newSecret, tokenOperations } from '@benchchain/station';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { assistantOf, start } from '../support/cli.js';
import { inMemory } from '../support/memory.js';
import { ROOT } from '../support/workspaces.js';

/** Windows ends a process where other systems signal it. */
export function needSignals(context) {
  context.skip(process.platform === 'win32', 'Windows has no signals that a process can handle');
}

/** Calls over REST with a secret. `ok` calls an operation and fails the test on any status but 200. */
export function restOf(address, secret) {
  const request = async (method, path, body) => {
    const response = await fetch(address + path, {
      method,
      headers: secret ? { authorization: `Bearer ${secret}` } : {},
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const call = (name, args = {}) => request('POST', `/api/operations/${name}`, args);
  return {
    secret,
    request,
    call,
    async ok(name, args) {
      const { status, body } = await call(name, args);
      if (status !== 200) throw new Error(`${name} answered ${status}: ${body.error}`);
      return body;
    },
  };
}

/** A real MCP client over HTTP. */
export async function connectOverHttp(url, token) {
  const client = new Client({ name: 'test-assistant', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return assistantOf(client);
}

/** The person at the window, and `holder`, which issues a token and calls with it. */
function callersOf(address, secret) {
  const person = restOf(address, secret);
  const holder = async (name, role, more) =>
    restOf(address, (await person.ok('create_token', { name, role, ...more })).token);
  return { person, holder };
}

/** `benchchain serve` on a free port, until the test ends. */
export async function serve(workspace, flags = []) {
  const started = start(workspace, ['serve', '--port', '0', '--json', ...flags]);
  const { value: line } = await createInterface(started.child.stdout)[Symbol.asyncIterator]().next();
  const served = JSON.parse(line);
  return { ...started, ...served, ...callersOf(served.address, served.secret) };
}

/** Follows the live events. `until` resolves at the next one that names the topic. */
export async function eventsOf(address, secret) {
  const { body } = await fetch(`${address}/api/events`, { headers: { authorization: `Bearer ${secret}` } });
  const chunks = body.pipeThrough(new TextDecoderStream()).getReader();
  const until = async (word) => {
    const { done, value } = await chunks.read();
    if (done) throw new Error('The stream ended.');
    if (!value.includes(word)) await until(word);
  };
  await until('ready');
  return { until };
}

/** A station in this process, over a workbench in memory. */
export async function stationInMemory({ files, operations = coreOperations, parts, ...options } = {}) {
  const { workbench, store } = inMemory(files, parts);
  const all = [...operations, ...Object.values(tokenOperations(() => 'here'))];
  const window = { secret: newSecret('bcw'), person: 'engineer' };
  const station = createStation({ workbench, operations: all, home: 'here', window, ...options });
  const { address, close } = await listen(station);
  onTestFinished(async () => {
    await close();
    for (const run of workbench.owned) run.stop('the test ended');
  });
  return { station, store, address, ...callersOf(address, window.secret) };
}

export const exampleArgs = (example) => [
  '--import',
  'tsx',
  '--conditions=benchchain-source',
  join(ROOT, 'examples', example, 'src/main.ts'),
];

export function runExample(example, args, env) {
  return new Promise((resolve) => {
    const options = { cwd: ROOT, env: { ...process.env, ...env } };
    execFile(process.execPath, [...exampleArgs(example), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
