import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stopOwnedRuns } from '@benchchain/operations';
import { runsInProgress } from '@benchchain/results';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { ASSISTANT } from '../support/memory.js';
import { converter } from '../support/workspaces.js';
import { line } from './line.js';

const SMOKE = { 'suites/smoke.yaml': 'name: Smoke\nwith_tags: [production]\n' };

test('an assistant keeps suites and plans', async () => {
  const { ok, refused } = await connect(line().folder);
  expect((await ok('create_suite', { name: 'Power', with_tags: ['power'] })).notes).toEqual([
    'It selects 1 test case.',
  ]);
  expect(await refused('create_suite', { name: 'X', cases: [{ procedure: 'Final', name: 'Is quite' }] })).toMatch(
    /Did you mean "Is quiet"/,
  );
  await ok('create_plan', { name: 'Pilot', suites: ['Power'] });
  expect(await refused('create_plan', { name: 'X', suites: ['Powr'] })).toMatch(/Did you mean "Power"/);
  await ok('update_suite', {
    name: 'Power',
    new_name: 'Supply',
    tags: [],
    cases: [{ procedure: 'Final', name: 'Is quiet' }],
  });
  expect(await refused('update_suite', { name: 'Supply', new_name: 'all' })).toMatch(/already a suite/);
  expect(await refused('delete_suite', { name: 'Supply' })).toMatch(/part of "Pilot"/);
  await ok('set_suite_status', { name: 'Supply', status: 'retired' });
  expect(await refused('set_suite_status', { name: 'Supply', status: 'gone' })).toMatch(/status/);
  expect(await refused('run_suite', { suite: 'Supply' })).toMatch(/is retired/);
  expect((await ok('list_suites', { search: 'supply' })).suites).toMatchObject([
    { status: 'retired', case_count: 2, tags: ['ai-generated'], last_run: null },
  ]);

  expect(await refused('close_plan_cycle', { plan: 'Pilot' })).toMatch(/no open cycle/);
  await ok('start_plan_cycle', { plan: 'Pilot' });
  expect(await refused('start_plan_cycle', { plan: 'Pilot' })).toMatch(/still open/);
  expect((await ok('plan_progress', { plan: 'Pilot' })).counts.not_run).toBe(2);
  expect(await refused('plan_progress', { plan: 'Pilot', cycle: 'Cycle 2' })).toMatch(/Did you mean "Cycle 1"/);
  await ok('close_plan_cycle', { plan: 'Pilot' });
  expect((await ok('list_plans', { search: 'pilot' })).plans).toMatchObject([
    { suites: ['Supply'], cycles: [{ result: { not_run: 2 } }] },
  ]);
  expect(await refused('update_plan', { name: 'Pilot', cycles: [] })).toMatch(/cycles/);
  await ok('update_plan', { name: 'Pilot', suites: ['All'] });
  await ok('delete_suite', { name: 'Supply' });
  await ok('delete_plan', { name: 'Pilot' });
  expect(await refused('delete_plan', { name: 'Pilot' })).toMatch(/no plan/);
  for (const list of ['list_plans', 'list_suites']) expect(await refused(list, { cursor: 'x' })).toMatch(/cursor/);
});

test('an assistant reads results in answers under 10 kB, and is refused what is not there', async () => {
  const rows = Array.from({ length: 12 }, (_, index) => `{ load: ${index + 1} A }`).join(', ');
  const cases = Array.from(
    { length: 15 },
    (_, index) => `  - name: Regulates at every load, variation ${index}
    steps: [{ action: the load draws <load> }, { check: the output is 3.2 to 3.4 V }]
    variants: [${rows}]`,
  );
  const { test: unit, folder } = line({ 'procedures/more.yaml': `name: More\ncases:\n${cases.join('\n')}` });
  await unit('A', {}, { release: '1' });
  await unit('B', { output: 3.45 }, { release: '2' });
  const { call, refused } = await connect(folder);
  const tools = [
    ['list_runs', {}, /^2 runs/, { mode: 'fast' }, /mode/],
    ['explain_run', {}, /^FAILED/, { run_id: '../x' }, /no run/],
    ['get_result', {}, /^FAILED/, { run_id: 'x' }, /no run/],
    ['investigate_failures', {}, /^182 failures/, { run_id: 'x', since: '2026-01-01' }, /either/],
    ['explain_failure', {}, /16 failures/, { case: 'Is quiet' }, /has not failed/],
    ['release_report', {}, /^No-go/, { release: '3' }, /No run is labelled/],
    ['component_maintenance', {}, /1 failing/, { sentence: 'nothing' }, /no step/],
    ['get_metrics', { group_by: ['serial'] }, /^First-pass yield: 50%/, { fleet: true }, /BENCHCHAIN_FLEET_URL/],
    [
      'replay_limits',
      { point: 'output', max: 3.5 },
      /^1 unit that failed would now pass/,
      { max: 3 },
      /needs the point/,
    ],
  ];
  for (const [name, args, verdict, wrong, reason] of tools) {
    const result = await call(name, args);
    expect(result.content[0].text, name).toMatch(verdict);
    expect(JSON.stringify(result).length, name).toBeLessThan(10_000);
    expect(await refused(name, wrong), name).toMatch(reason);
  }
});

test('suite runs ask their prompts, wait their turn and can be cancelled', async () => {
  const folder = converter(SMOKE);
  const [{ ok, refused }, other] = await Promise.all([connect(folder), connect(folder, [], 'other')]);
  expect(await refused('run_suite', { suite: 'Smoke', bench: 'line-1' })).toMatch(/only a person starts a real run/);
  const first = await ok('run_suite', { suite: 'Smoke' });
  const queued = [];
  for (const serial of ['BK000002', 'BK000003'])
    queued.push(await ok('run_suite', { suite: 'Smoke', serial, unattended: true }));
  expect(queued).toMatchObject([
    { state: 'queued', position: 1 },
    { state: 'queued', position: 2 },
  ]);
  expect(await refused('run_suite', { suite: 'Smok' })).toMatch(/Did you mean/);
  expect(await other.refused('cancel_run', { run_id: queued[0].run_id })).toMatch(/only they or a person/);
  await ok('cancel_run', { run_id: queued[0].run_id });
  expect(await ok('get_result', { run_id: queued[0].run_id })).toMatchObject({ state: 'cancelled' });
  expect(await ok('get_result', { wait_seconds: 0 })).toMatchObject({ state: 'queued', position: 1 });
  for (const inputValue of ['BK000001', undefined]) {
    const { prompt } = await ok('get_result', { run_id: first.run_id });
    await ok('answer_prompt', {
      executionId: prompt.executionId,
      promptId: prompt.promptId,
      button: 'Continue',
      inputValue,
    });
  }
  expect(await ok('get_result', { run_id: queued[1].run_id })).toMatchObject({
    state: 'finished',
    outcome: 'passed',
    serial: 'BK000003',
  });
  expect(await refused('cancel_run', { run_id: queued[1].run_id })).toMatch(/neither queued nor going/);
  expect((await ok('list_runs')).runs).toMatchObject([
    { serial: 'BK000003' },
    { serial: 'BK000001', started_by: { kind: 'assistant' } },
  ]);
  expect(readFileSync(join(folder, 'runs', first.run_id, 'report.html'), 'utf8')).toContain(
    'BK000001 (set by the assistant)',
  );
});

test('a run that `call` queued outlives that process', async () => {
  const folder = converter(SMOKE);
  const call = async (tool, args) => (await cli(folder, ['call', tool, JSON.stringify(args), '--json'])).json;
  const first = await call('run_suite', { suite: 'Smoke' });
  const second = await call('run_suite', { suite: 'Smoke', serial: 'BK000002', unattended: true });
  expect(second.state).toBe('queued');
  await call('cancel_run', { run_id: first.run_id });
  expect(await call('get_result', { run_id: second.run_id })).toMatchObject({ outcome: 'passed', serial: 'BK000002' });
});

test("a caller's runs are counted, and end with their host", async () => {
  const { begin, assistant, store, workbench } = line();
  await begin('A', { output: () => new Promise(() => {}) });
  const { run_id } = await assistant('run_suite', { suite: 'All' });
  await assistant('run_suite', { suite: 'All' });
  expect([ASSISTANT, { ...ASSISTANT, name: 'other' }].map((actor) => runsInProgress(store, actor))).toEqual([2, 0]);
  await stopOwnedRuns(workbench, 'the server stopped');
  expect(await assistant('get_result', { run_id })).toMatchObject({
    state: 'cancelled',
    reason: 'It was stopped: the server stopped.',
  });
  expect(store.runs.ids()).toHaveLength(1);
});

test('ready_only leaves out what is unreviewed or has findings, and the run says so', async () => {
  const { test: unit, assistant, edit } = line();
  await unit('A');
  edit('procedures/final.yaml', 'cases:', 'cases:\n  - { name: Broken, steps: [{ check: no such step }] }');
  await assistant('change_step_action', {
    sentence: 'the ripple is at most {most}',
    does: { type: 'read', point: 'ripple', below: '{most}' },
  });
  await expect(assistant('run_suite', { suite: 'All' })).rejects.toThrow(/No step is defined/);
  const { left_out } = await assistant('run_suite', { suite: 'All', ready_only: true });
  expect(left_out).toMatchObject([
    { name: 'Broken', why: 'has findings' },
    { name: 'Is quiet', why: 'unreviewed' },
  ]);
  expect(await assistant('get_result')).toMatchObject({
    partial: true,
    counts: { passed: 2 },
    labels: { not_ready: '2' },
  });
});

test('the commands list, show, measure, replay, export and verify', async () => {
  const { test: unit, folder, edit } = line();
  await unit('A', {}, { labels: { lot: '7' } });
  const id = await unit('B', { ripple: 55 });
  const [runs, show, why, metrics, replay, json, junit, verify, usage] = await Promise.all(
    [
      ['runs', '--label', 'lot=7'],
      ['show', `runs/${id}/`],
      ['show', '--why'],
      ['metrics', 'ripple', '--group-by', 'day,station', '--json'],
      ['replay', 'ripple', '--max', '60 mV'],
      ['export', id, '--format', 'json'],
      ['export', id, '--format', 'junit'],
      ['verify', '--json'],
      ['runs', '--since', 'yesterday'],
    ].map((args) => cli(folder, args)),
  );
  expect(runs.stdout).toMatch(/passed +real +A +Final +line-1 +engineer\n1 run\./);
  expect(show.stdout).toMatch(/ripple was 55 mV, expected at most 50 mV/);
  expect(why.stdout).toMatch(/Likely unit/);
  expect(metrics.json.measurements).toMatchObject([
    { n: 2, mean: 37.5, group: { day: '2026-03-02', station: 'line-1' } },
  ]);
  expect(replay.stdout).toMatch(/^1 unit that failed would now pass.\nFirst-pass yield would be 100%; it was 50%/);
  expect(json.json).toMatchObject({ id, outcome: 'failed', cases: [{}, {}, { outcome: 'failed' }] });
  expect([junit.code, junit.stdout.slice(0, 5)]).toEqual([0, '<?xml']);
  expect([verify.code, verify.json.problems, usage.code]).toEqual([0, [], 2]);
  edit(`runs/${id}/run.json`, '"failed"', '"passed"');
  expect(await cli(folder, ['verify'])).toMatchObject({ code: 1, stdout: expect.stringContaining(`${id}: run.json`) });
});

test('asking for the list of runs again is waiting, and is never stopped as a repeat', async () => {
  const { ok } = await connect(line().folder);
  for (let asked = 0; asked < 4; asked++) expect((await ok('list_runs')).total).toBe(0);
});
