import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostMarker, LEDGER_FILE, ToolKit } from '@benchchain/mcp-tools';
import { createServer } from '@benchchain/mcp-tools/server';
import { coreOperations } from '@benchchain/operations';
import { expect, test } from 'vitest';
import { onDisk } from '../support/disk.js';
import { converter } from '../support/workspaces.js';
import { clientOf, PROCEDURE } from './support.js';

async function host(folder, fails) {
  const marked = [];
  const mark = async (change) => {
    if (fails(change)) throw new Error('the tracker is down');
    marked.push(change.changes[0].after.name);
  };
  const marker = hostMarker({ mark, ledger: () => bench.store.files.local(LEDGER_FILE) });
  const bench = onDisk(folder, { interceptors: [marker] });
  const kit = new ToolKit({ workbench: bench.workbench, operations: coreOperations });
  return { marked, person: bench.person, ...(await clientOf(createServer(kit))) };
}

const ledgerFile = (folder) => join(folder, '.benchchain/unmarked-changes.json');
const openIn = (folder) => JSON.parse(readFileSync(ledgerFile(folder), 'utf8')).map(({ touched }) => touched[0].name);

test('a change that could not be marked stands, is noted and kept, and is marked later, one by one', async () => {
  const folder = converter();
  const down = await host(folder, () => true);
  const { content, structuredContent } = await down.call('create_procedure', { name: 'First' });
  expect(content[0].text).toMatch(/^NOTE: written, but not marked.*the tracker is down.*procedure "First"/);
  expect(structuredContent).toMatchObject({ history_id: 1, notices: [expect.stringContaining('NOTE')] });
  await down.ok('create_procedure', { name: 'Rejected' });
  await down.ok('create_procedure', { name: 'Third' });
  const big = await down.ok('create_test_case', {
    procedure: PROCEDURE,
    name: 'Big',
    steps: [],
    variants: Array.from({ length: 1500 }, (_, row) => ({ text: String(row).padEnd(200, 'x') })),
  });
  expect(big.notices.join()).toContain('mark it by hand');
  expect(openIn(folder)).toEqual(['First', 'Rejected', 'Third', 'Big']);

  const up = await host(folder, ({ touched }) => touched[0].name === 'Rejected');
  expect(await up.ok('about')).toMatchObject({ unmarked_total: 4, counts: { procedures: 4 } });
  await up.person('create_procedure', { name: 'By a person' });
  expect((await up.ok('create_procedure', { name: 'Fresh' })).notices).toBeUndefined();
  expect(up.marked).toEqual(['Fresh', 'First', 'Third']);
  expect(openIn(folder)).toEqual(['Rejected', 'Big']);
  expect((await up.call('about')).content[0].text).toMatch(/2 changes not marked.*"Rejected".*"Big".*by hand/s);
});

test('a damaged ledger is reported and kept, and loses no change', async () => {
  const folder = converter();
  const { ok, marked } = await host(folder, () => false);
  await ok('create_procedure', { name: 'First' });
  writeFileSync(ledgerFile(folder), '[{');
  expect((await ok('create_procedure', { name: 'Second' })).notices[0]).toContain('cannot be read');
  expect(readFileSync(ledgerFile(folder), 'utf8')).toBe('[{');
  writeFileSync(ledgerFile(folder), '[]');
  await ok('create_procedure', { name: 'Third' });
  expect(marked).toEqual(['First', 'Second', 'Third']);
});
