import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { findingsOn, read, runOn, SETTABLE, set } from './rig.js';

const url = 'http://127.0.0.1:8099/api';
const device = { driver: 'http', url };
const server = setupServer(http.head(`${url}/`, () => new HttpResponse(null, { status: 404 })));
beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
beforeEach(() => server.resetHandlers());
afterAll(() => server.close());

test('sets, reads and requests, with values that stay values', async () => {
  let state = null;
  server.use(
    http.put(`${url}/label`, async ({ request }) => {
      state = await request.json();
      return new HttpResponse(null, { status: 204 });
    }),
    http.get(`${url}/label`, () => HttpResponse.json({ labels: [state] })),
    http.get(`${url}/files/:name`, ({ request }) => HttpResponse.text(new URL(request.url).pathname)),
    http.get(`${url}/version`, () => HttpResponse.text('1.10\n')),
  );
  const bindings = {
    label: {
      point: { ...SETTABLE, type: 'text' },
      put: '/label',
      body: '{"text": {value}}',
      get: '/label',
      pick: 'labels:0:text',
    },
    file: { point: { access: 'request', type: 'text', parameters: { name: { type: 'text' } } }, get: '/files/{name}' },
  };
  const ask = (name) => ({ type: 'request', point: 'file', parameters: { name }, matches: '.' });
  const run = await runOn(
    { device: { ...device, identity: { get: '/version' } }, bindings },
    [set('label', '", "x": "'), read('label', { matches: '.' }), ask('../reboot?now')],
    [ask('..')],
  );
  expect(run).toMatchObject({ outcomes: ['passed', 'error'], values: ['", "x": "', '/api/files/..%2Freboot%3Fnow'] });
  expect(run.devices[0].identity).toBe('1.10');
});

test('a failure, a redirect, a missing field or a null is no reading, and a write goes once', async () => {
  const replies = [
    HttpResponse.json({ volts: 1 }, { status: 500 }),
    HttpResponse.redirect(`${url}/elsewhere`),
    HttpResponse.json({}),
    HttpResponse.json({ volts: null }),
    HttpResponse.text('<html>'),
  ];
  const write = vi.fn(() => HttpResponse.error());
  const cases = replies.map(() => [read('volts')]);
  server.use(
    http.get(`${url}/volts`, () => replies.shift()),
    http.post(`${url}/volts`, write),
  );
  const volts = { point: SETTABLE, get: '/volts', pick: 'volts', post: '/volts', body: '{value}' };
  const run = await runOn({ device, bindings: { volts } }, ...cases, [set('volts', 1)]);
  expect(run.outcomes).toEqual(Array(6).fill('error'));
  expect(write).toHaveBeenCalledOnce();
});

test('a token is sent, and is blanked where the device repeats it', async () => {
  vi.stubEnv('UNIT_TOKEN', 's3cret-token');
  server.use(
    http.get(`${url}/volts`, ({ request }) =>
      HttpResponse.text(`${'.'.repeat(140)} ${request.headers.get('authorization')}`, { status: 403 }),
    ),
  );
  const run = await runOn(
    { device: { ...device, token: { env: 'UNIT_TOKEN' } }, bindings: { volts: { get: '/volts' } } },
    [read('volts')],
  );
  expect(run.messages).toContain('Bearer [secret]');
  expect(JSON.stringify(run)).not.toContain('s3cret');
});

test.each([{ token: 's3cret' }, { headers: { 'X-Api-Key': 's3cret' } }, { url: 'http://me:s3cret@127.0.0.1' }])(
  'a secret in the file is a finding that does not repeat it: %j',
  async (keys) => {
    const findings = await findingsOn({ device: { ...device, ...keys } });
    expect(findings).toEqual([expect.stringMatching(/^error: .*env: VARIABLE_NAME/)]);
    expect(findings[0]).not.toContain('s3cret');
  },
);

test.each(['@127.0.0.1:1/', '/../admin', '/a/%2E%2e/b', 'http://127.0.0.1:1/'])(
  'a row cannot leave its device: %s',
  async (get) => {
    expect(await findingsOn({ device, bindings: { volts: { get } } })).toEqual([
      expect.stringMatching(/^error: .*must be a path/),
    ]);
  },
);
