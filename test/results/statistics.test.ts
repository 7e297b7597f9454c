import { readFileSync } from 'node:fs';
import { capabilityOf } from '@benchchain/results';
import { expect, test } from 'vitest';
import { needSample } from '../support/programs.js';
import { inTurn, line } from './line.js';

test.for(['Mavro', 'NumAcc1', 'NumAcc4'])('agrees with the certified values of %s', async (name, context) => {
  const text = readFileSync(needSample(context, `stats/${name}.dat`), 'utf8');
  const certified = (label) => Number(new RegExp(`${label}.*:\\s+(\\S+)`).exec(text)[1]);
  const values = text
    .slice(text.lastIndexOf('---') + 3)
    .trim()
    .split(/\s+/)
    .map(Number);
  const steps = values.map(() => '{ check: the output is 0 to 20000000 V }').join(', ');
  const { test: unit, person } = line({
    'procedures/final.yaml': `name: Final\ncases: [{ name: Many, steps: [${steps}] }]`,
  });
  await unit('A', { output: inTurn(...values) }, { bench: 'model' });
  const [{ n, mean, stdev }] = (await person('get_metrics', { point: 'output', mode: 'simulated' })).measurements;
  expect(n).toBe(values.length);
  expect(Math.abs(mean / certified('Sample Mean') - 1)).toBeLessThan(1e-8);
  expect(Math.abs(stdev / certified('Sample Standard Deviation') - 1)).toBeLessThan(1e-8);
});

test('Cpk takes the moving range, Ppk the deviation, and each is null where it is undefined', () => {
  const { mean, stdev, cpk, ppk } = capabilityOf([1, 2, 3, 4, 5], { low: 0, high: 9 });
  expect([mean, stdev]).toEqual([3, Math.sqrt(2.5)]);
  expect(cpk).toBeCloseTo(1.128, 12);
  expect(ppk).toBeCloseTo(1 / Math.sqrt(2.5), 12);
  expect(capabilityOf([1, 5, 2, 4, 3], { high: 9 }).cpk).toBeCloseTo((2 * 1.128) / 2.5, 12);
  expect(capabilityOf([0.1, 0.1, 0.1], { low: 0 })).toMatchObject({ mean: 0.1, stdev: 0, cpk: null, ppk: null });
  expect(capabilityOf([1], { low: 0 })).toMatchObject({ stdev: null, cpk: null, ppk: null });
  expect(capabilityOf([1, 2])).toMatchObject({ cpk: null, ppk: null });
  expect(capabilityOf([])).toMatchObject({ n: 0, mean: null });
});

test("yield takes each unit's first whole real run in all history, before any filter", async () => {
  const { test: unit, person, nextDay } = line();
  await unit('A', { ripple: 70 }, { bench: 'model' });
  await unit('A', { ripple: 70 }, { cases: [{ procedure: 'Final', name: 'Is quiet' }] });
  await unit('A');
  await unit('B', { ripple: 70 });
  await unit('C', { output: new Error('The meter timed out.') });
  await unit(undefined);
  nextDay();
  await unit('B');
  await unit('D', { ripple: 70 });
  expect(await person('get_metrics')).toMatchObject({
    yield: { units: 4, passed_first: 1, broken_first: 1, first_pass: 0.25, final: 0.5 },
    runs_without_serial: 1,
    pareto: [
      { case: 'Is quiet', runs: 3, units: 3, share: 0.75 },
      { case: 'Regulates', runs: 1, errors: 1, cumulative: 1 },
    ],
  });
  expect((await person('get_metrics', { since: '2026-03-03' })).yield).toMatchObject({ units: 1, first_pass: 0 });
  expect((await person('get_metrics', { since: '2026-04-01' })).yield).toMatchObject({ units: 0, first_pass: null });
  expect((await person('get_metrics', { mode: 'simulated' })).yield).toBeNull();
});

test('grouping shows why yield dropped', async () => {
  const { test: unit, person } = line();
  for (const [index, serial] of [...'ABCD'].entries())
    await unit(serial, index % 2 ? { meter: 'DMM 2', ripple: 60 + index } : {}, {
      labels: { lot: index < 2 ? '1' : '2' },
    });
  const yields = async (group_by) =>
    (await person('get_metrics', { group_by })).yield_by_group.map(({ group, first_pass }) => [
      ...Object.values(group),
      first_pass,
    ]);
  expect(await yields('label:lot')).toEqual([
    ['1', 0.5],
    ['2', 0.5],
  ]);
  expect(await yields(['week', 'instrument'])).toEqual([
    ['2026-03-02', 'DMM 1', 1],
    ['2026-03-02', 'DMM 2', 0],
  ]);
  const query = { point: 'ripple', group_by: 'instrument' };
  const { measurements } = await person('get_metrics', query);
  expect(measurements.map(({ mean, failed }) => [mean, failed])).toEqual([
    [20, 0],
    [62, 2],
  ]);
  const { values, histogram } = await person('measurement_values', { ...query, id: measurements[1].id });
  expect(values.map(({ serial, value, high }) => [serial, value, high])).toEqual([
    ['B', 61, 50],
    ['D', 63, 50],
  ]);
  expect(histogram.map(({ count }) => count)).toEqual([1, 1]);
});

test('a measurement is one check under one condition, through a change of its limits', async () => {
  const check = '{ check: the output is 3.2 to 3.4 V }';
  const {
    test: unit,
    person,
    edit,
  } = line({
    'procedures/final.yaml': `name: Final\ncases: [{ name: Steps, steps: [{ action: the load draws 1 A }, ${check}, { action: the load draws 2 A }, ${check}] }]`,
  });
  const output = ({ load }) => 3.35 - load / 20;
  await unit('A', { output });
  edit('procedures/final.yaml', '3.2 to', '3.1 to');
  await unit('B', { output });
  expect((await person('get_metrics')).measurements).toMatchObject([
    { condition: 'load = 1 A', n: 2, low: 3.1, limits_changed: true },
    { condition: 'load = 2 A', n: 2, low: 3.2, limits_changed: undefined },
  ]);
  expect((await person('get_metrics', { group_by: 'point' })).measurements).toMatchObject([
    { n: 4, low: null, cpk: null },
  ]);
});

test('replay says which units other limits would judge otherwise, and changes no record', async () => {
  const { test: unit, person, edit } = line();
  await unit('A', { ripple: 45 });
  await unit('B', { ripple: 55 });
  await unit('C', { ripple: 55, output: 3 });
  await unit('D', { output: 3.45 }, { stop_on_failure: true });
  expect(await person('replay_limits')).toMatchObject({
    summary: 'No unit would change its verdict',
    readings: 10,
    readings_not_replayed: 0,
  });
  expect(await person('replay_limits', { point: 'ripple', max: '0.04 V' })).toMatchObject({
    would_fail: 1,
    yield_replayed: 0,
  });
  expect(await person('replay_limits', { point: 'output', max: 3.5 })).toMatchObject({ would_pass: 0, undecided: 1 });
  edit('procedures/final.yaml', '50 mV', '55 mV');
  expect(await person('replay_limits')).toMatchObject({
    summary: '1 unit that failed would now pass',
    changed: [{ serial: 'B', was: 'failed', now: 'passed' }],
    yield_recorded: 0.25,
    yield_replayed: 0.5,
  });
  const checks = ['Is quiet', 'Regulates', 'New'].map((name) => ({ procedure: 'Final', case: name }));
  expect((await person('limit_effects', { checks })).effects).toEqual([
    '1 unit that failed would now pass',
    'No unit would change its verdict',
    null,
  ]);
  edit('procedures/final.yaml', 'load: 2 A', 'load: 3 A');
  expect((await person('replay_limits')).readings_not_replayed).toBe(3);
  await expect(person('replay_limits', { point: 'ripple', max: '3 A' })).rejects.toThrow(/cannot be converted to mV/);
  await expect(person('replay_limits', { point: 'output', min: 4 })).rejects.toThrow(/above the upper/);
  expect((await person('verify_runs')).problems).toEqual([]);
});

test('of a list that fails, only the entries outside the limits count as failed', async () => {
  const { test: unit, assistant, edit } = line();
  edit('points/all.yaml', 'unit: mV', 'unit: mV, list: true');
  await unit('A', { ripple: [10, 50, 70, 20] });
  expect((await assistant('get_metrics', { point: 'ripple' })).measurements).toMatchObject([{ n: 4, failed: 1 }]);
});

test('a misspelt name is not taken for an empty history', async () => {
  const { test: unit, assistant } = line();
  await unit('A');
  expect((await assistant('get_metrics', { point: 'riple' })).note).toMatch(/Did you mean "ripple"/);
  expect((await assistant('get_metrics', { procedure: 'Finale' })).note).toMatch(/Did you mean "Final"/);
  expect((await assistant('get_metrics', { point: 'ripple', mode: 'dry' })).note).toBeUndefined();
});
