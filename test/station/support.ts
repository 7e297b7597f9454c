import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { assistantOf, start } from '../support/cli.js';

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

/** `benchchain serve` on a free port, until the test ends. `holder` issues a token and gives its holder. */
export async function serve(workspace, flags = []) {
  const started = start(workspace, ['serve', '--port', '0', '--json', ...flags]);
  const { value: line } = await createInterface(started.child.stdout)[Symbol.asyncIterator]().next();
  const served = JSON.parse(line);
  const person = restOf(served.address, served.secret);
  const holder = async (name, role, more) =>
    restOf(served.address, (await person.ok('create_token', { name, role, ...more })).token);
  return { ...started, ...served, person, holder };
}
