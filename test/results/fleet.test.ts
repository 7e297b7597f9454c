import { cpSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, start } from '../support/cli.js';
import { line } from './line.js';
import { postgres } from './postgres.js';

const PATIENCE = { timeout: 40_000, interval: 50 };

test('stations share one database, which answers as their own indexes would', async (context) => {
  const { url: fleetUrl } = postgres(context);
  const one = line({}, { fleetUrl });
  const two = line({ 'benchchain.yaml': 'format: 1\nstation: line-2\n' }, { fleetUrl, start: '2026-03-03T08:00:00Z' });
  await expect(one.person('list_runs', { fleet: true })).rejects.toThrow(/No station has sent runs/);
  await one.test('A', { ripple: 55 + 1 / 3 }, { labels: { lot: "7'; drop table runs; --" } });
  await one.test('B', { ripple: new Error('lost\0link'), meter: 'DMM\0' });
  await two.test('A');
  await two.test('C', { output: 3.25 });
  const edited = await two.test('D', { ripple: 70 });
  two.edit(`runs/${edited}/events.jsonl`, '"value":70', '"value":20');
  expect(await Promise.all([one.person('sync_runs'), two.person('sync_runs')])).toMatchObject([
    { sent: 2 },
    { sent: 2, held_back: 1 },
  ]);
  expect(await one.person('sync_runs')).toMatchObject({ sent: 0, already_there: 2 });

  const { yield_by_group } = await two.person('get_metrics', { fleet: true, group_by: 'station' });
  expect(yield_by_group.map(({ group, units, first_pass }) => [group.station, units, first_pass])).toEqual([
    ['line-1', 2, 0],
    ['line-2', 1, 1],
  ]);
  cpSync(join(two.folder, 'runs'), join(one.folder, 'runs'), {
    recursive: true,
    filter: (path) => !path.includes(edited),
  });
  const questions = [
    ['list_runs', {}],
    ['list_runs', { serial: 'A', procedure: 'Final', labels: { lot: "7'; drop table runs; --" }, since: '2026-03-02' }],
    ['get_metrics', { group_by: 'instrument,day' }],
    ['get_metrics', { point: 'ripple' }],
    ['replay_limits', { point: 'ripple', max: 60 }],
  ];
  for (const [name, args] of questions)
    expect(await one.person(name, { ...args, fleet: true })).toEqual(await one.person(name, args));
});

test('a server that stops in mid-sync holds no half run, and sync catches up', async (context) => {
  const server = postgres(context);
  const env = { BENCHCHAIN_FLEET_URL: server.url.replace('station:', 'writer:') };
  const { test: unit, person, folder } = line({}, { fleetUrl: server.url });
  await unit('A');
  await person('sync_runs');
  for (const serial of 'BC') await unit(serial);

  // With this lock held, the sync gets its runs and cases in, and then waits to add their readings.
  const client = new pg.Client(server.url).on('error', () => {});
  onTestFinished(() => client.end());
  await client.connect();
  await client.query(`create role writer login; grant usage on schema benchchain_1 to writer;
    grant select, insert, delete on all tables in schema benchchain_1 to writer`);
  await client.query('begin; lock table benchchain_1.readings in share mode');
  const syncing = cli(folder, ['sync'], { env });
  await vi.waitUntil(
    async () => (await client.query('select 1 from pg_locks where not granted')).rowCount > 0,
    PATIENCE,
  );
  server.stop();
  const { code, stderr } = await syncing;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^The fleet database at .* failed/)]);
  expect(stderr).not.toContain('secret-word');

  await unit('D');
  server.start();
  expect((await person('list_runs', { fleet: true })).total).toBe(1);
  server.stop();
  const { output } = start(folder, ['sync', '--every', '100 ms'], { env });
  await vi.waitUntil(() => output.stderr.includes('Trying again'), PATIENCE);
  server.start();
  await vi.waitUntil(() => output.stdout.includes('Sent 3 runs'), PATIENCE);
  expect(await person('get_metrics', { fleet: true })).toEqual(await person('get_metrics'));
});
