import { assistantOperations } from '@benchchain/mcp-tools';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { converter } from '../support/workspaces.js';
import { served, tool, wire } from './support.js';

test('assistants in other processes are listed while those live', async () => {
  const folder = converter();
  const { person } = onDisk(folder, { operations: assistantOperations });
  const names = async () => (await person('list_assistants')).assistants.map(({ name }) => name).sort();
  const [killed, closed] = [wire(folder), wire(folder)];
  await Promise.all([killed.initialize('killed'), closed.initialize('closed')]);
  await expect.poll(names, { timeout: 30_000 }).toEqual(['closed', 'killed']);
  killed.child.kill('SIGKILL');
  await killed.ended;
  expect(await names()).toEqual(['closed']);
  closed.child.stdin.end();
  await closed.ended;
  expect(await names()).toEqual([]);
});

test('without a connection an assistant is gone five minutes after its last call', async () => {
  const { kit, person } = await served(assistantOperations);
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  kit.connect({ name: 'staying' });
  await kit.call('about', {}, { name: 'passing' });
  expect((await person('list_assistants')).assistants).toHaveLength(2);
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect((await person('list_assistants')).assistants).toMatchObject([{ name: 'staying' }]);
});

test('Disconnect refuses every assistant until Connect, which no assistant can do', async () => {
  const folder = converter();
  const { ok, refused } = await connect(folder);
  expect((await cli(folder, ['assistants', 'disconnect', '--json'])).json.connected).toBe(false);
  for (let count = 0; count < 3; count++)
    expect(await refused('create_procedure', { name: 'New' })).toContain('disconnected assistants');
  expect(await refused('connect_assistants')).toContain('no tool');
  expect((await cli(folder, ['call', 'about'])).code).toBe(1);
  await cli(folder, ['assistants', 'connect']);
  await ok('create_procedure', { name: 'New' });
  const { entries } = (await cli(folder, ['assistants', 'activity', '--json'])).json;
  expect(entries.slice(0, 2)).toMatchObject([
    {
      assistant: 'test-assistant',
      tool: 'create_procedure',
      arguments: '{"name":"New"}',
      outcome: 'ok',
      history_id: 1,
    },
    { assistant: 'command line', tool: 'about', outcome: 'refused' },
  ]);
});

test('the log keeps the latest thousand calls, in pages', async () => {
  const broken = tool('broken', () => Promise.reject(new Error('The disk is full')));
  const { kit, person } = await served([broken, ...assistantOperations]);
  for (let call = 1; call <= 1005; call++) await kit.call('broken', { call }, { name: call % 2 ? 'odd' : 'even' });
  const first = await person('assistant_activity', { limit: 2 });
  expect(first).toMatchObject({
    total: 1000,
    entries: [{ id: 1005, outcome: 'failed', summary: 'Failed: The disk is full' }, { id: 1004 }],
  });
  const next = await person('assistant_activity', { limit: 1, cursor: first.next_cursor, assistant: 'even' });
  expect(next).toMatchObject({ total: 500, entries: [{ id: 1002 }] });
});
