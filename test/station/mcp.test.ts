import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listen } from '@benchchain/station';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch } from '../support/workspaces.js';
import { connectOverHttp, stationInMemory } from './support.js';

test('a client of revision 2026-07-28 is served, and its changes carry the name of its token', async () => {
  const { address, person, holder } = await stationInMemory();
  const requestInit = { headers: { authorization: `Bearer ${(await holder('editor', 'author')).secret}` } };
  const client = new Client({ name: 'any', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${address}/api/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('create_procedure');
  await client.callTool({ name: 'create_procedure', arguments: { name: 'Burn-in' } });
  expect(JSON.stringify(await person.ok('history'))).toContain('editor');
});

test("the endpoint answers on POST only, and not to the window's secret", async () => {
  const { person, holder } = await stationInMemory();
  const viewer = await holder('reader', 'viewer');
  for (const method of ['GET', 'DELETE']) {
    const { status, headers } = await viewer.request(method, '/api/mcp');
    expect([status, headers.get('allow')]).toEqual([405, 'POST']);
  }
  expect(await person.request('POST', '/api/mcp', {})).toMatchObject({
    status: 401,
    body: { error: expect.stringContaining('Connect with an API token') },
  });
});

test("a connected assistant's next call is refused once its token is revoked", async () => {
  const { address, person, holder } = await stationInMemory();
  const assistant = await connectOverHttp(`${address}/api/mcp`, (await holder('editor', 'author')).secret);
  await assistant.ok('list_procedures');
  await person.ok('revoke_token', { name: 'editor' });
  await expect(assistant.call('list_procedures')).rejects.toMatchObject({ code: 401 });
});

test('?compact=1 lists fewer tools, with a finder for the rest', async () => {
  const { address, holder } = await stationInMemory();
  const { secret } = await holder('editor', 'author');
  const namesAt = async (path) =>
    (await (await connectOverHttp(address + path, secret)).client.listTools()).tools.map(({ name }) => name);
  const [full, compact] = [await namesAt('/api/mcp'), await namesAt('/api/mcp?compact=1')];
  expect(compact).toContain('find_tools');
  expect(compact.length).toBeLessThan(full.length);
});

test.each([
  'server-initialize',
  'ping',
  'logging-set-level',
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
])('the conformance scenario %s passes', async (scenario) => {
  const { station, holder } = await stationInMemory();
  const { secret } = await holder('conformance', 'author');
  // The suite cannot send a token, so one is added on the way in.
  const { address, close } = await listen({
    fetch(request) {
      request.headers.set('authorization', `Bearer ${secret}`);
      return station.fetch(request);
    },
  });
  onTestFinished(close);
  const suite = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
  const args = [suite, 'server', '--url', `${address}/api/mcp`, '--scenario', scenario];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: scratch() });
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
