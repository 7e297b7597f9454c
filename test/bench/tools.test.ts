import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z as zod3 } from 'zod/v3';
import { connect } from '../support/cli.js';
import { converter } from '../support/workspaces.js';
import { benchFiles, findingsOn, rigOf, SETTABLE } from './rig.js';

test('an assistant reads, proposes and writes bindings over MCP', async () => {
  const folder = converter();
  const { client, ok, refused } = await connect(folder);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  for (const name of ['commission_bench', 'discover_devices', 'read_point', 'set_point'])
    expect(names).not.toContain(name);

  expect((await ok('list_benches')).benches).toMatchObject([
    { name: 'line-1', mode: 'real', ready: false, commissioning: 'never' },
    { name: 'simulated', mode: 'simulated', ready: true },
  ]);
  await refused('list_benches', { cursor: 'x' });
  expect((await ok('describe_bench', { search: 'load_current' })).points).toMatchObject([
    { served_by: { 'line-1': 'operator', simulated: 'model (simulation)' } },
  ]);
  for (const tool of ['describe_bench', 'read_binding', 'propose_binding'])
    expect(await refused(tool, { bench: 'line1' })).toContain('Did you mean "line-1"?');

  const place = { bench: 'line-1', point: 'load_current' };
  const [{ row }] = (await ok('propose_binding', place)).proposals[0].candidates;
  expect(row).toEqual({ device: 'supply', write: 'CURR {value}' });
  expect(await refused('write_binding_row', { ...place, row: { device: 'supply', writ: 'CURR {value}' } })).toContain(
    'Did you mean "write"?',
  );
  expect(await refused('write_binding_row', { ...place, row: { ...row, device: 'suply' } })).toContain(
    'Did you mean "supply"?',
  );
  expect(await refused('write_binding_row', { ...place, point: 'load', row })).toContain('no data point');
  expect((await ok('write_binding_row', { ...place, row })).notes[0]).toContain('A person must commission');
  expect((await ok('read_binding', place)).rows).toEqual([{ point: 'load_current', row }]);
  expect(readFileSync(join(folder, 'benches/line-1.yaml'), 'utf8')).toMatch(/^# .*ai-generated/s);

  await ok('remove_binding_row', place);
  expect((await ok('read_binding', place)).unbound).toEqual(['load_current']);
  expect(await refused('remove_binding_row', place)).toContain('has no row');

  const bindings = { input_voltage: {}, output_voltage: { follows: 'input_voltage', gain: 0.275 } };
  expect(
    await refused('create_simulated_bench', {
      name: 'divider',
      bindings: { output_voltage: { follows: 'power_good' } },
    }),
  ).toContain('can be set');
  await ok('create_simulated_bench', { name: 'divider', bindings });
  expect((await ok('describe_bench', { bench: 'divider' })).bench).toMatchObject({
    mode: 'simulated',
    ready: true,
    bound_points: 2,
  });
});

test.each([
  ['sim', {}],
  ['scpi', { tcp: '127.0.0.1:1' }],
  ['serial', { tcp: '127.0.0.1:1' }],
  ['modbus', { tcp: '127.0.0.1:1' }],
  ['mqtt', { url: 'mqtt://127.0.0.1:1' }],
  ['http', { url: 'http://127.0.0.1:1' }],
])('every row that %s proposes can be written', async (driver, keys) => {
  const points = ['set', 'read', 'set_and_read', 'request', 'events'].flatMap((access) =>
    [{ unit: 'mV' }, { type: 'boolean' }, { type: 'text' }].map((type) => ({
      access,
      ...type,
      parameters: access === 'request' ? { slot: { type: 'integer' } } : undefined,
    })),
  );
  const bindings = Object.fromEntries(points.map((point, index) => [`p${index}`, { point, unbound: true }]));
  const rig = rigOf(benchFiles({ device: { driver, ...keys }, bindings }));
  const { proposals } = await rig.assistant('propose_binding', { bench: 'lab', limit: 100 });
  const rows = proposals.flatMap(({ point, candidates }) => candidates.map(({ row }) => ({ point, row })));
  expect(rows.length).toBeGreaterThan(5);
  for (const written of rows) await rig.person('write_binding_row', { bench: 'lab', ...written });
  expect(await rig.findings()).toEqual([]);
});

const scpi = { driver: 'scpi', tcp: '127.0.0.1:1' };
const volts = { point: { ...SETTABLE, unit: 'V' }, query: 'VOLT?', write: 'VOLT {value}' };

test.each([
  [{ device: { ...scpi, timout: '1 s' } }, 'Did you mean "timeout"?'],
  [{ device: { ...scpi, timeout: 2 } }, 'has no unit'],
  [{ device: { ...scpi, tcp: 'supply' } }, 'must be HOST:PORT'],
  [{ device: { driver: 'scpi' } }, 'either tcp or serial'],
  [{ device: { ...scpi, calibration_due: '30.06.2027' } }, 'must be a date'],
  [{ device: { ...scpi, on_open: ['*RST\nOUTP ON'] } }, 'must be one line'],
  [{ device: { ...scpi, driver: 'modbus', on_close: ['OFF'] } }, 'takes no commands'],
  [{ device: { ...scpi, driver: 'serial', ready: '(' } }, 'must be a regular expression'],
  [{ bindings: { p: {} } }, 'Access read needs query'],
  [{ bindings: { p: { point: { access: 'events' } } } }, 'does not serve access events'],
  [{ bindings: { volts: { ...volts, write: 'VOLT 12' } } }, '{value} is never sent'],
  [{ bindings: { volts: { ...volts, query: 'VOLT? {channel}' } } }, '{channel} stands for nothing'],
  [{ bindings: { volts: { ...volts, unit: 'mA' } } }, 'mA cannot be converted to V'],
  [{ bindings: { volts: { ...volts, scale: '0,1' } } }, 'scale must be a number'],
  [{ bindings: { volts }, ceilings: { volts: {} } }, 'limits nothing'],
  [
    { bindings: { volts }, ceilings: { volts: { min: 1 } }, safe_state: [{ point: 'volts', target: 0 }] },
    'outside the ceiling',
  ],
])('%j is an error finding', async (bench, words) => {
  const findings = await findingsOn({ device: scpi, ...bench });
  expect(findings).toEqual([expect.stringContaining(words)]);
  expect(findings[0]).toMatch(/^error/);
});

test("a driver's schemas may be of zod 3", async () => {
  const old = { name: 'old', row: zod3.object({ channel: zod3.enum(['a', 'b']) }).strict(), open() {} };
  const rig = rigOf(
    benchFiles({ device: { driver: 'old' }, bindings: { good: { channel: 'a', scale: 2 }, bad: { channel: 'c' } } }),
    { drivers: [old] },
  );
  expect(await rig.findings()).toMatchObject([
    { message: expect.stringMatching(/bindings.bad: channel .*'a' \| 'b'/) },
  ]);
});

test('the catalogue gives each driver with its keys', async () => {
  const { drivers } = await rigOf(benchFiles({ device: scpi })).person('list_drivers');
  expect(drivers.map(({ name }) => name)).toEqual(['sim', 'scpi', 'serial', 'modbus', 'mqtt', 'http']);
  expect(drivers[3].row_keys).toContainEqual({
    name: 'word_order',
    required: false,
    options: ['high_first', 'low_first'],
  });
  expect(drivers[4].device_keys).toContainEqual({ name: 'url', required: true });
});

test('the answers stay small on a bench with 2,000 rows', async () => {
  const bindings = Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [
      `rail_${index}`,
      { query: `MEAS? (@${index})`, unbound: index % 2 || undefined },
    ]),
  );
  const { assistant } = rigOf(benchFiles({ device: scpi, bindings }));
  for (const tool of ['describe_bench', 'read_binding', 'propose_binding']) {
    const answer = await assistant(tool, { bench: 'lab' });
    expect(answer.next_cursor).toBeDefined();
    expect(JSON.stringify(answer).length).toBeLessThan(5500);
  }
});
