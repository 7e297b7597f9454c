import { coreOperations, defineOperation } from '@benchchain/operations';
import { LIMITS, virtualClock } from '@benchchain/schema';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { filesOf, scratch, writeFiles } from '../support/workspaces.js';
import { restOf, stationInMemory } from './support.js';

const whoAmI = defineOperation({
  name: 'who_am_i',
  toolset: 'test',
  description: 'The caller.',
  effect: 'read',
  input: z.strictObject({}),
  run: async (_, { actor }) => actor,
  text: ({ name }) => name,
});

test('nothing under /api answers without a valid secret, not even whether it exists', async () => {
  const { address } = await stationInMemory();
  const paths = [
    'mcp',
    'events',
    'openapi.json',
    'operations/about',
    'files/local/a.png',
    'testexecution/prompts',
    'x',
  ];
  for (const secret of [undefined, 'bct_wrong']) {
    for (const [method, path] of paths.flatMap((path) => ['GET', 'POST'].map((method) => [method, path]))) {
      const { status, headers, body } = await restOf(address, secret).request(method, `/api/${path}`);
      expect([path, status, headers.get('www-authenticate')]).toEqual([path, 401, 'Bearer']);
      expect(body.error).toContain('Connect with an API token');
    }
  }
});

test('the secret decides who is calling', async () => {
  const { person, holder } = await stationInMemory({ operations: [whoAmI] });
  const [editor, ci] = [await holder('editor', 'author'), await holder('ci', 'tester', { pipeline: true })];
  expect(await Promise.all([person, editor, ci].map((caller) => caller.ok('who_am_i')))).toEqual([
    { kind: 'person', name: 'engineer', role: 'author', channel: 'web' },
    { kind: 'assistant', name: 'editor', role: 'author', channel: 'rest' },
    { kind: 'pipeline', name: 'ci', role: 'tester', channel: 'rest' },
  ]);
});

test("no token reaches a person's operations, its own management included", async () => {
  const { holder } = await stationInMemory();
  const personal = coreOperations.filter(({ only }) => only?.join() === 'person').map(({ name }) => name);
  expect(personal).toContain('respond');
  for (const caller of [await holder('editor', 'author'), await holder('ci', 'tester', { pipeline: true })]) {
    for (const name of [...personal, 'create_token', 'list_tokens', 'revoke_token'])
      expect([name, (await caller.call(name)).status]).toEqual([name, 403]);
  }
});

test('a token expires, and only then is its name free again', async () => {
  const clock = virtualClock(Date.UTC(2030, 0, 1));
  const { person, holder } = await stationInMemory({ parts: { clock } });
  const first = await holder('ci', 'viewer', { days: 2 });
  await clock.sleep(2 * 86_400_000 - 1);
  expect((await first.call('about')).status).toBe(200);
  expect((await person.call('create_token', { name: 'ci', role: 'viewer' })).status).toBe(409);
  await clock.sleep(1);
  expect((await first.call('about')).body.error).toContain('expired');
  await holder('ci', 'viewer');
  expect((await person.ok('list_tokens')).tokens).toMatchObject([{ status: 'active', issued_by: 'engineer' }]);
  expect((await first.call('about')).status).toBe(401);
});

test.each([
  ['http://localhost:1', undefined, 200],
  ['http://[::1]:1', 'http://[::1]:1', 200],
  ['http://bench-7.test', 'https://bench-7.test', 200],
  ['http://lab.test:8443', undefined, 200],
  ['http://elsewhere.test:1', undefined, 403],
  ['http://localhost:1', 'http://elsewhere.test', 403],
  ['http://localhost:1', 'http://localhost:2', 403],
  ['http://localhost:1', 'null', 403],
])('a request to %s from the origin %s gets %i', async (base, origin, status) => {
  const { station, person } = await stationInMemory({ hosts: ['Bench-7.test', 'https://lab.test:8443/'] });
  const headers = { authorization: `Bearer ${person.secret}`, ...(origin && { origin }) };
  // Handed over in this process: nothing connects to these names.
  const response = await station.fetch(new Request(`${base}/api/operations/about`, { method: 'POST', headers }));
  expect(response.status).toBe(status);
});

test.each(['operations/about', 'mcp'])('an oversized body to /api/%s is refused unread', async (path) => {
  const { station, holder } = await stationInMemory();
  const headers = {
    authorization: `Bearer ${(await holder('editor', 'author')).secret}`,
    'content-type': 'application/json',
    'content-length': String(LIMITS.fileBytes * 2),
  };
  const request = new Request(`http://localhost/api/${path}`, { method: 'POST', headers, body: '{}' });
  expect((await station.fetch(request)).status).toBe(413);
});

test('pages come from their folder under a strict policy, and deep links get the first page', async () => {
  const folder = writeFiles(scratch(), { 'web/index.html': '<p>app', 'web/app.js': '1', 'private.txt': 'private' });
  const { address } = await stationInMemory({ pages: `${folder}/web` });
  const get = (path, accept = '*/*') => fetch(address + path, { headers: { accept } });
  const first = await get('/');
  expect(first.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(await first.text()).toBe('<p>app');
  expect((await get('/app.js')).headers.get('content-type')).toContain('javascript');
  expect(await (await get('/procedures/3.3%20V%2F5%25', 'text/html')).text()).toBe('<p>app');
  for (const path of ['/missing.js', '/..%2Fprivate.txt']) expect((await get(path)).status).toBe(404);
});

test('of the workspace, only pictures and videos under local/ are served as files', async () => {
  const files = { ...filesOf(), 'local/pictures/Jig 1.PNG': 'png', 'local/scripts/a.js': '1', 'runs/1/a.png': 'png' };
  const { person } = await stationInMemory({ files });
  const picture = await person.request('GET', '/api/files/local/pictures/Jig%201.PNG');
  expect([picture.body, picture.headers.get('content-type')]).toEqual(['png', 'image/png']);
  for (const path of ['local/scripts/a.js', 'runs/1/a.png', 'benchchain.yaml', 'local/pictures/none.png'])
    expect((await person.request('GET', `/api/files/${path}`)).status).toBe(404);
});
