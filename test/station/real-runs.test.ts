import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { workspaceOf } from '../support/workspaces.js';
import { needSignals, serve } from './support.js';

const PATIENTLY = { timeout: 30_000 };

const soak = (time) =>
  workspaceOf({
    'steps/all.yaml': `- { kind: action, sentence: "it soaks for {time}", does: { type: wait, for: "{time}" } }`,
    'procedures/soak.yaml': `name: Soak
cases: [{ name: Soaks, steps: [{ action: it soaks for ${time} }] }]
after_procedure: [{ action: it soaks for 10 ms }]`,
    'benches/hand.yaml': 'name: hand\n',
    'suites/all.yaml': 'name: All\ncases: [{ procedure: Soak }]\n',
  });

async function ending(workspace, id) {
  const read = (name) => readFileSync(join(workspace, 'runs', id, name), 'utf8');
  await expect.poll(() => existsSync(join(workspace, 'runs', id, 'report.html')), PATIENTLY).toBe(true);
  return { outcome: JSON.parse(read('run.json')).outcome, journal: read('events.jsonl') };
}

test('a real run goes on while the server stands still, also one that was queued', async (context) => {
  needSignals(context);
  const workspace = soak('1 s');
  const { child, person, holder } = await serve(workspace);
  const ci = await holder('ci', 'tester', { pipeline: true });
  await cli(workspace, ['commission', 'hand', '--operator', 'engineer', '--yes']);
  const withServerFrozen = async (id) => {
    child.kill('SIGSTOP');
    expect((await ending(workspace, id)).outcome).toBe('done');
    child.kill('SIGCONT');
  };
  const { run_id } = await person.ok('start_run');
  await ci.ok('run_suite', { suite: 'All', bench: 'hand' });
  await withServerFrozen(run_id);

  const latest = async () => (await person.ok('watch_run')).run;
  await expect.poll(latest, PATIENTLY).toMatchObject({ mode: 'real', started_by: { name: 'ci' } });
  await withServerFrozen((await latest()).id);
});

test('a real run stops and cleans up when its server is killed, and its refusals reach the caller', async () => {
  const workspace = soak('600 s');
  const { child, person } = await serve(workspace);
  expect(await person.call('start_run', { procedures: ['Saok'] })).toMatchObject({ status: 404 });
  const { run_id } = await person.ok('start_run');
  child.kill('SIGKILL');
  const { outcome, journal } = await ending(workspace, run_id);
  expect(outcome).toBe('aborted');
  expect(journal).toContain('the server that started it died');
  expect(journal).toContain('it soaks for 10 ms');
});
