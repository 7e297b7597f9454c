import { expect, test } from 'vitest';
import { inTurn, line } from './line.js';

const BAD = { ripple: 70 };

test('explains a failure with its row, its history and what changed', async () => {
  const { test: unit, assistant, edit } = line();
  const output = ({ load }) => (load > 1 ? 3.22 : 3.3);
  const passed = await unit('A', { output });
  edit('procedures/final.yaml', '3.2 to', '3.25 to');
  const since = await unit('B', { output });
  const run_id = await unit('C', { output });
  await unit('A', { output }, { bench: 'model' });
  const { failures } = await assistant('explain_failure', { run_id });
  expect(failures).toMatchObject([
    {
      case: 'Regulates',
      class: 'test definition',
      expected: '3.25 V to 3.4 V',
      actual: '3.22 V',
      before: [{ text: 'the load draws 2 A', did: ['set load to 2 A [instrument: meter]'] }],
      first_failing_row: { row: 2, values: { load: '2 A' } },
      history: { last_passed: { run_id: passed }, failing_since: { run_id: since }, flaky: false },
      changes: [
        {
          what: 'changed test case "Regulates" in "Final"',
          diff: expect.stringMatching(/^-.*3\.2 to.*\n\+.*3\.25 to/),
        },
      ],
      links: { report: `runs/${run_id}/report.html#case-2` },
    },
  ]);
  expect(failures[0].hints).toContain('1 of 2 rows failed: only with load = 2 A.');
});

test.for([
  ['one bad unit among good ones', [['A'], ['B', BAD]], 'unit', 'high', false],
  ['a unit that went bad and stays so', [['A'], ['A', BAD], ['A', BAD]], 'unit', 'medium', false],
  ['different units that pass and fail', [['A'], ['B', BAD], ['C'], ['D', BAD]], 'unit', 'high', false],
  ['one unit that flips', [['A', BAD], ['A'], ['A', BAD]], 'bench', 'medium', true],
  ['every unit since some moment', [['A'], ['B', BAD], ['C', BAD], ['D', BAD]], 'bench', 'medium', false],
  [
    'every unit from the start',
    [
      ['B', BAD],
      ['C', BAD],
      ['D', BAD],
    ],
    'test definition',
    'medium',
    false,
  ],
  ['a silent meter', [['A', { ripple: new Error('meter did not answer within 2 s') }]], 'bench', 'high', false],
  ['garbage from a meter', [['A', { ripple: 'ERR' }]], 'bench', 'medium', false],
  [
    'millivolts typed for volts',
    [['A', { origin: 'operator', output: inTurn(3300, 3.3) }]],
    'operator',
    'medium',
    false,
  ],
  ['a complaint by a meter', [['A', { ripple: new Error('It reported -222.') }]], 'bench', 'low', false],
])('classifies %s', async ([, units, kind, confidence, flaky]) => {
  const { test: unit, assistant } = line();
  for (const args of units) await unit(...args);
  expect((await assistant('investigate_failures')).groups).toMatchObject([{ class: kind, confidence, count: 1 }]);
  expect((await assistant('explain_failure')).failures).toMatchObject([{ class: kind, history: { flaky } }]);
});

test('an interrupted run is unclassified', async () => {
  const { test: unit, assistant, edit, read } = line();
  const journal = `runs/${await unit('A')}/events.jsonl`;
  edit(journal, read(journal).split('\n').slice(-4).join('\n'), '');
  expect(await assistant('investigate_failures')).toMatchObject({ by_class: { unclassified: 1 } });
  expect((await assistant('plan_progress', { plan: 'Launch' })).counts).toMatchObject({ passed: 1, error: 1 });
});

test('groups the failures of a range of runs by cause, the largest first', async () => {
  const { test: unit, assistant } = line();
  await unit('A', BAD);
  const from_run = await unit('B');
  await unit('C', BAD);
  const silent = new Error('connect ECONNREFUSED');
  const to_run = await unit('D', { output: silent, ripple: silent });
  await unit('E', { output: 1 });
  expect(await assistant('investigate_failures', { from_run, to_run })).toMatchObject({
    runs: 3,
    by_class: { bench: 3, unit: 1 },
    groups: [
      { class: 'bench', count: 3, runs: 1 },
      { class: 'unit', subject: 'ripple', failures: [{ serial: 'C' }] },
    ],
  });
  expect((await assistant('investigate_failures', { run_id: from_run })).failures).toBe(0);
});

test('a release is Go only on whole, current, real evidence', async () => {
  const { test: unit, assistant, edit } = line();
  const report = (release) => assistant('release_report', { release });
  await unit('A', {}, { release: '1', bench: 'model' });
  expect(await report('1')).toMatchObject({
    recommendation: 'No-go',
    blockers: [expect.stringMatching(/simulated evidence alone/)],
  });
  await unit('A', {}, { release: '1' });
  expect(await report('1')).toMatchObject({ recommendation: 'Go', previous: null, risks: [] });

  await unit('A', BAD, { release: '2' });
  await unit('B', {}, { release: '2' });
  await unit('A', { ripple: new Error('timed out') }, { release: '2' });
  expect(await report()).toMatchObject({
    recommendation: 'No-go',
    previous: '1',
    regressions: [{ name: 'Is quiet', units: 1 }],
  });
  await unit('A', {}, { release: '2' });
  expect(await report('2')).toMatchObject({
    recommendation: 'Go with risks',
    risks: [expect.stringMatching(/only on a retry or a retest/)],
  });

  await unit('A', {}, { release: '3', tags: ['power'] });
  expect((await report('3')).risks).toEqual([expect.stringMatching(/did not run on a real unit.*Is quiet/)]);
  edit('procedures/final.yaml', '50 mV', '40 mV');
  expect((await report('1')).risks).toEqual([expect.stringMatching(/changed after passing/)]);
});

test('a release whose preparation failed on a unit is No-go, though every case passed on another', async () => {
  const { test: unit, assistant, edit } = line();
  edit('procedures/final.yaml', 'cases:', 'before_procedure: [{ check: the ripple is at most 100 mV }]\ncases:');
  await unit('A', { ripple: 200 }, { release: '1' });
  await unit('B', {}, { release: '1' });
  expect((await assistant('release_report')).blockers).toEqual([expect.stringMatching(/failed in preparation/)]);
});

test('a check that a unit failed is No-go, even if the bench broke afterwards', async () => {
  const { test: unit, assistant, edit } = line();
  const broken = new Error('timed out');
  const output = ({ load }) => (load === 1 ? 9 : Promise.reject(broken));
  await unit('A', { output }, { release: '1' });
  await unit('B', {}, { release: '1' });
  expect((await assistant('release_report')).blockers).toEqual([
    expect.stringMatching(/failed on a real unit.*Regulates/),
  ]);
  const preparation = '[{ check: the ripple is at most 100 mV }, { action: the load draws 1 A }]';
  edit(
    'procedures/final.yaml',
    'cases:',
    `before_procedure: ${preparation}\nafter_procedure: [{ action: the load draws 0 A }]\ncases:`,
  );
  await unit('A', { ripple: 200, load: broken }, { release: '2' });
  await unit('B', {}, { release: '2' });
  expect((await assistant('release_report')).blockers).toEqual([expect.stringMatching(/failed in preparation/)]);
});

test('maintenance lists breaking, drifting, unreviewed and unused steps in that order', async () => {
  const { test: unit, assistant } = line();
  const output = (index) => inTurn(3.3 + index / 200 + (index % 2) / 1000, 3.3 + (index % 2) / 100);
  for (let index = 0; index < 8; index++)
    await unit(`U${index}`, { output: output(index), ripple: index < 7 ? 20 : new Error('timed out') });
  await assistant('create_step', { kind: 'action', sentence: 'it rests', does: { type: 'wait', for: '1 s' } });
  const { findings } = await assistant('component_maintenance');
  expect(findings.map(({ concern, step }) => [concern, step])).toEqual([
    ['breaking', 'the ripple is at most {most}'],
    ['drifting', 'the output is {low} to {high} V'],
    ['unreviewed', 'it rests'],
    ['unused', 'it rests'],
  ]);
  expect(findings[1].detail).toMatch(/row 1.*rises.*limit of 3\.4 in about 13 runs/);
});
