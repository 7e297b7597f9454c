import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { filesOf, ROOT, scratch } from '../support/workspaces.js';

// The fixture is a workspace as the first release left it. Never edit or record it again: every later release must
// open it whole. Its `.benchchain` is kept as `local-state`, since git ignores the former.
function firstFormat() {
  const workspace = scratch();
  cpSync(join(ROOT, 'test/fixtures/format-1'), workspace, { recursive: true });
  renameSync(join(workspace, 'local-state'), join(workspace, '.benchchain'));
  return workspace;
}

test('its definitions check clean and still pass', async () => {
  const workspace = firstFormat();
  expect((await cli(workspace, ['check', '--json'])).json.findings).toEqual([]);
  const run = await cli(workspace, [
    'run',
    '--all',
    '--bench',
    'simulated',
    '--unattended',
    '--serial',
    'BK000009',
    '--json',
  ]);
  expect(run.json).toMatchObject({ outcome: 'passed', counts: { passed: 7 } });
});

test('its runs verify and read back, under the names of today', async () => {
  const workspace = firstFormat();
  const { ok } = await connect(workspace);
  const { runs } = await ok('list_runs');
  expect(runs.map(({ mode, outcome }) => `${mode} ${outcome}`)).toEqual([
    'dry interrupted',
    'real passed',
    'real failed',
    'simulated passed',
  ]);
  const { problems } = (await cli(workspace, ['verify', '--json'])).json;
  expect(JSON.stringify(problems)).toMatch(/^\[\{[^{}]*20270102-141223-270-2628[^{}]*\}\]$/);
  const metrics = await ok('get_metrics', { point: 'rail_voltage' });
  expect(metrics).toMatchObject({ yield: { units: 2, passed_first: 1 } });
  expect(metrics.measurements[0]).toMatchObject({ n: 2, mean: 3.4, low: 3.2, high: 3.4 });
  expect(await ok('plan_progress', { plan: 'Pilot' })).toMatchObject({ counts: { passed: 1 } });
  expect((await ok('coverage_matrix')).total).toBe(2);
});

test('its history, queue and unreviewed changes are there, and a change can be taken back', async () => {
  const workspace = firstFormat();
  const { ok } = await connect(workspace);
  expect((await ok('history')).total).toBe(11);
  expect(JSON.stringify(await ok('open_requests'))).toContain('Add a ripple check');
  const { changes } = (await cli(workspace, ['review', '--json'])).json;
  expect(changes.map(({ summary }) => summary)).toContain(
    'renamed data point "rail_voltage", formerly "output_voltage"',
  );
  expect((await cli(workspace, ['revert', '9'])).code).toBe(0);
  expect(filesOf(workspace)['points/converter.yaml']).toBe(filesOf()['points/converter.yaml']);
  expect((await cli(workspace, ['approve', '--json'])).json.files).toMatchObject([{ state: 'approved' }]);
});
