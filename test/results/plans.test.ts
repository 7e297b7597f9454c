import { checkWorkspace } from '@benchchain/checks';
import { suiteAndPlanRules } from '@benchchain/results';
import { expect, test } from 'vitest';
import { line } from './line.js';

test('only real runs count, and only within the cycle', async () => {
  const { test: unit, person } = line();
  const progress = (cycle) => person('plan_progress', { plan: 'Launch', cycle });
  await unit('A', {}, { bench: 'model' });
  expect((await progress()).counts).toMatchObject({ not_run: 2 });
  await unit('A');
  expect(await progress()).toMatchObject({ complete: true, cycle: null });
  await person('start_plan_cycle', { plan: 'Launch' });
  expect(await progress()).toMatchObject({ complete: false, counts: { not_run: 2 } });
  await unit('B', { ripple: 70 });
  await person('close_plan_cycle', { plan: 'Launch' });
  await person('start_plan_cycle', { plan: 'Launch', name: 2 });
  await unit('B');
  expect(await progress('Cycle 1')).toMatchObject({
    cycle: { result: { passed: 1, failed: 1 } },
    suites: [{ name: 'All', counts: { passed: 1, failed: 1 } }],
    cases: [{ name: 'Is quiet', standing: 'failed', serial: 'B' }, { standing: 'passed' }],
  });
  expect((await progress()).complete).toBe(true);
});

test.for([
  ['a limit', 'procedures/final.yaml', '3.2 to 3.4', '3.1 to 3.4', 1],
  ['a row', 'procedures/final.yaml', '{ load: 2 A }', '{ load: 2 A }, { load: 3 A }', 1],
  ['a step', 'steps/all.yaml', 'max: "{most}"', 'below: "{most}"', 1],
  ['a unit', 'points/all.yaml', 'unit: mV', 'unit: V', 1],
  ['the preparation', 'procedures/final.yaml', 'cases:', 'before_each: [{ action: the load draws 0 A }]\ncases:', 2],
  ['a tag and a description', 'procedures/final.yaml', 'tags: [power]', 'description: New\n    covers: [R1]', 0],
  ['the spelling of a limit', 'procedures/final.yaml', '50 mV', '0.05 V', 0],
])('after a change to %s, the right passes are stale', async ([, path, from, to, stale]) => {
  const { test: unit, person, edit } = line();
  await unit('A');
  edit(path, from, to);
  expect((await person('plan_progress', { plan: 'Launch' })).counts).toMatchObject({ stale, passed: 2 - stale });
});

test('a block file makes a pass stale by its plan, and not by its comments', async () => {
  const {
    test: unit,
    person,
    edit,
  } = line({
    'local/blocks/quiet.blocks': 'check ripple <= 50 mV\n',
    'steps/more.yaml': '- { kind: check, sentence: it is quiet, does: { type: blocks, file: quiet } }',
    'procedures/final.yaml': 'name: Final\ncases: [{ name: Quiet, steps: [{ check: it is quiet }] }]',
  });
  const concerns = async () => (await person('component_maintenance', { sentence: 'it is quiet' })).counts;
  expect(await concerns()).toEqual({ unapproved: 1 });
  const [{ path, hash }] = (await person('list_approvals')).files;
  await person('approve', { files: [{ path, hash }] });
  expect(await concerns()).toEqual({});
  await unit('A', { ripple: 45 });
  const standing = async () => (await person('plan_progress', { plan: 'Launch' })).cases[0].standing;
  edit('local/blocks/quiet.blocks', 'check', '# Measured at the output.\n\ncheck');
  expect(await standing()).toBe('passed');
  edit('local/blocks/quiet.blocks', '50 mV', '40 mV');
  expect(await standing()).toBe('stale');
  expect((await person('replay_limits')).summary).toBe('1 unit that passed would now fail');
});

test('a case has not passed while one of its rows has not run', async () => {
  const { begin, person } = line();
  const output = () => {
    queueMicrotask(() => queueMicrotask(() => run.stop('enough')));
    return 3.3;
  };
  const run = await begin('A', { output });
  await run.finished;
  expect((await person('plan_progress', { plan: 'Launch' })).counts).toMatchObject({ passed: 0, error: 1, not_run: 1 });
});

test('check names what a suite or a plan lacks, at its line', async () => {
  const { store } = line({
    'suites/bad.yaml':
      'name: Bad\nstatus: retired\ncases:\n  - procedure: Finel\n  - { procedure: Final, name: Regulate }\nwith_tags: [powr]\n',
    'plans/bad.yaml':
      'name: Worse\nsuites:\n  - Al\n  - Bad\ncycles:\n  - { name: One, started: "2026-01-02T00:00:00Z" }\n  - { name: Two, started: "2026-02-02T00:00:00Z" }\n',
  });
  const findings = checkWorkspace(await store.model(), { rules: suiteAndPlanRules }).filter(({ file }) =>
    file.endsWith('bad.yaml'),
  );
  expect(findings.map(({ rule, line, fix }) => [rule, line, fix])).toEqual([
    ['plan-names-missing', 3, 'Did you mean "All"?'],
    ['plan-cycles', 6, 'Give it the time it closed.'],
    ['suite-names-missing', 4, 'Did you mean "Final"?'],
    ['suite-names-missing', 5, 'Did you mean "Regulates"?'],
    ['plan-retired-suite', 4, 'Take it out of the plan.'],
    ['suite-selects-nothing', 6, 'Did you mean "power"?'],
  ]);
});

test('no verdict is given while a file that it depends on does not load', async () => {
  const {
    test: unit,
    person,
    edit,
  } = line({
    'suites/all.yaml': 'name: All\nwith_tags: [power]\n',
    'procedures/more.yaml':
      'name: More\ncases: [{ name: Hums, tags: [power], steps: [{ check: the ripple is at most 5 mV }] }]\n',
  });
  await unit('A', {}, { procedures: ['Final'], release: '1' });
  edit('procedures/more.yaml', 'cases: [', 'cases: [[');
  for (const [name, args] of [['plan_progress', { plan: 'Launch' }], ['release_report'], ['replay_limits']])
    await expect(person(name, args)).rejects.toThrow(/does not load.*\nprocedures\/more.yaml/);
  expect((await person('replay_limits', { procedure: 'Final' })).readings).toBe(3);
  edit('steps/all.yaml', 'max: "{high}"', 'mx: "{high}"');
  await expect(person('replay_limits', { procedure: 'Final' })).rejects.toThrow(/steps\/all.yaml.*mx/);
});
