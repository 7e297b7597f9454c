import { monotonicClock } from '@benchchain/schema';
import { describe, expect, test } from 'vitest';
import { inTurn, run, stepsFiles } from './harness.js';

const GOOD = { check: 'power good is signalled' };
const volts = (value) => ({ action: `the input changes to ${value} V` });
const amps = (value) => ({ action: `the load draws ${value} A` });
const procedure = (definition) => ({ 'procedures/p.yaml': { name: 'P', ...definition } });
const oneCase = (testCase) => procedure({ cases: [{ name: 'C', ...testCase }] });
const sets = ({ log }) => log.filter((line) => line.startsWith('set')).map((line) => line.slice(4));
const broken = () => {
  throw new Error('The supply does not answer.');
};

describe('order and outcomes', () => {
  test('each row runs before_each, before, its steps and after', async () => {
    const cases = [
      { name: 'C', before: [volts(2)], steps: [volts('<v>')], after: [volts(5)], variants: [{ v: 3 }, { v: 4 }] },
    ];
    const result = await run(
      procedure({ before_procedure: [volts(0)], before_each: [volts(1)], after_procedure: [volts(6)], cases }),
    );
    expect(
      sets(result)
        .map((line) => line.at(-1))
        .join(''),
    ).toBe('0123512456');
    expect(result.outcome).toBe('done');
  });

  test('one failed reading fails its step, its case and the run, and the case goes on', async () => {
    const cases = [
      { name: 'A', steps: [GOOD, GOOD] },
      { name: 'B', steps: [GOOD] },
    ];
    const result = await run(procedure({ cases }), { power_good: inTurn(false, true) });
    expect(result).toMatchObject({
      outcome: 'failed',
      outcomes: ['failed', 'passed', 'passed'],
      cases: [{ outcome: 'failed' }, { outcome: 'passed' }],
    });
    const stopped = await run(procedure({ cases }), { power_good: false }, { stopOnFailure: true });
    expect(stopped).toMatchObject({
      outcome: 'failed',
      outcomes: ['failed', 'skipped'],
      cases: [{ outcome: 'failed' }, { outcome: 'skipped' }],
    });
  });

  test('an error ends the case, and its clean-up still runs', async () => {
    const result = await run(oneCase({ before: [volts(1), amps(1)], steps: [GOOD], after: [amps(0)] }), {
      input_voltage: broken,
    });
    expect(result).toMatchObject({ outcome: 'error', outcomes: ['error', 'skipped', 'skipped', 'done'] });
  });

  test('an action with criteria can end a case, and cannot pass one', async () => {
    const files = stepsFiles([
      ['action', { type: 'read', point: 'power_good', expect: true }],
      ['action', { type: 'wait', for: '1 s' }],
    ]);
    expect((await run(files, { power_good: true })).outcome).toBe('done');
    expect((await run(files, { power_good: false })).outcomes).toEqual(['failed', 'skipped']);
  });
});

describe('clean-up', () => {
  test('after a preparation that failed, cases are skipped, each clean-up is tried, and one that breaks is an error', async () => {
    const files = procedure({
      before_procedure: [GOOD],
      after_procedure: [volts(0), amps(0)],
      cases: [{ name: 'C', steps: [GOOD] }],
    });
    const result = await run(files, { power_good: false, input_voltage: broken });
    expect(result).toMatchObject({
      outcome: 'error',
      outcomes: ['failed', 'error', 'done'],
      cases: [{ outcome: 'skipped' }],
    });
  });

  const stopDuringWait = (mode) => {
    const stopping = new AbortController();
    const cases = [
      { name: 'C', steps: [GOOD, { action: 'the output settles for 60 s' }], after: [amps(0)] },
      { name: 'D', steps: [GOOD] },
    ];
    const onStep = ({ action }) => action.type === 'wait' && setTimeout(() => stopping.abort(new Error('stop')));
    return run(
      procedure({ after_procedure: [volts(0)], cases }),
      { power_good: true },
      { signal: stopping.signal, clock: monotonicClock, onStep, mode },
    );
  };

  test('a stop cuts a wait short, keeps the readings, and cleans up', async () => {
    const result = await stopDuringWait('real');
    expect(result).toMatchObject({
      outcome: 'aborted',
      readings: [{ passed: true }],
      cases: [{ outcome: 'aborted' }, { outcome: 'skipped' }],
    });
    expect(sets(result)).toEqual(['load_current 0', 'input_voltage 0']);
  });

  test('a stopped dry run records its clean-up without asking', async () => {
    const result = await stopDuringWait('dry');
    expect([sets(result), result.outcomes]).toEqual([[], ['passed', 'aborted', 'skipped', 'skipped']]);
  });

  test('a clean-up step that hangs is given up, and the next still runs', async () => {
    const unit = { power_good: true, input_voltage: () => new Promise(() => {}) };
    const result = await run(oneCase({ steps: [GOOD], after: [volts(0), amps(0)] }), unit, { cleanupMs: 20 });
    expect(result).toMatchObject({
      outcome: 'error',
      outcomes: ['passed', 'error', 'done'],
      message: expect.stringContaining('not confirmed'),
    });
  });
});

describe('retries', () => {
  test('only a case that declares them is tried again, and every attempt is recorded', async () => {
    expect((await run(oneCase({ steps: [GOOD] }), { power_good: inTurn(null, true) })).outcome).toBe('error');
    expect(await run(oneCase({ retries: 2, steps: [GOOD] }), { power_good: inTurn(null, true) })).toMatchObject({
      outcome: 'passed',
      cases: [
        { attempt: 1, outcome: 'error', retried: true },
        { attempt: 2, outcome: 'passed' },
      ],
    });
    expect(await run(oneCase({ retries: 2, steps: [GOOD] }), { power_good: false })).toMatchObject({
      outcome: 'failed',
      cases: { length: 3 },
    });
  });

  test('no retry hides a clean-up that was not confirmed', async () => {
    const result = await run(oneCase({ retries: 2, steps: [GOOD], after: [volts(0)] }), {
      power_good: true,
      input_voltage: broken,
    });
    expect(result).toMatchObject({ outcome: 'error', cases: { length: 1 } });
  });
});

describe('polling', () => {
  const files = stepsFiles([['check', { type: 'read', point: 'output_voltage', min: 3, within: '250 ms' }]]);
  const polls = ({ readings }) => readings.map(({ t, passed }) => [t, passed]);

  test('only the last reading is judged, and it is taken by the deadline', async () => {
    expect(polls(await run(files, { output_voltage: inTurn(0, 3) }))).toEqual([
      [0, undefined],
      [100, true],
    ]);
    expect(polls(await run(files, { output_voltage: 0 }))).toEqual([
      [0, undefined],
      [100, undefined],
      [200, undefined],
      [250, false],
    ]);
  });

  test('an invalid reading is not polled away', async () => {
    expect((await run(files, { output_voltage: inTurn(Number.NaN, 3) })).outcome).toBe('error');
  });
});

describe('collect', () => {
  const SET = ['action', { type: 'set', point: 'input_voltage', target: 3 }];
  const WAIT = ['action', { type: 'wait', for: '20 ms' }];
  const QUIET = ['check', { type: 'collect', point: 'fault_reported', for: '50 ms', count: 0 }];
  const heardAt = (at_ms) => ({
    fault_reported: [{ at_ms, value: { code: 1, detail: { severity: 0, latched: true } } }],
  });

  test('it listens from the start of the action, past waits, until its time after them', async () => {
    const files = stepsFiles([SET, WAIT, QUIET]);
    expect(await run(files, heardAt(70))).toMatchObject({
      outcome: 'failed',
      log: ['listen fault_reported', 'set input_voltage 3', 'collect fault_reported'],
      readings: [{ at_ms: [70] }],
    });
    expect((await run(files, heardAt(71))).outcome).toBe('passed');
  });

  test('with no action before it, it listens by itself', async () => {
    expect(await run(stepsFiles([QUIET]), heardAt(50))).toMatchObject({
      outcome: 'failed',
      log: ['listen fault_reported', 'collect fault_reported'],
    });
  });

  test('blocks that only wait do not hide the action before them', async () => {
    const steps = [SET, ['action', { type: 'blocks', file: 'b' }], QUIET];
    const firstWith = async (source) =>
      (await run(stepsFiles(steps, { 'local/blocks/b.blocks': source }), heardAt(0))).log[0];
    expect(await firstWith('wait 1 s')).toBe('listen fault_reported');
    expect(await firstWith('set load_current to 0')).toBe('set input_voltage 3');
  });

  test.each([undefined, null, '', [{ value: 1 }]])('%j is no silence', async (heard) => {
    expect((await run(stepsFiles([QUIET]), { fault_reported: heard })).outcome).toBe('error');
  });
});
