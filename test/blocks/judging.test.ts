import { judge } from '@benchchain/runner';
import { describe, expect, test } from 'vitest';
import { run, stepsFiles } from './harness.js';

const fault = (code, severity = 2) => ({ code, detail: { severity, latched: true } });
const check = (point, criteria, value, options) =>
  run(stepsFiles([['check', { type: 'read', point, ...criteria }]]), { [point]: value }, options);

describe('criteria', () => {
  test.each([
    ['output_voltage', { min: 3, max: '3400 mV' }, [3, 3.4], [2.999, 3.401]],
    ['output_voltage', { above: 3, below: 4 }, [3.001], [3, 4]],
    ['output_voltage', { nominal: 3.3, tolerance: 0.3 }, [3, 3.6], [3.6000001]],
    ['output_voltage', { nominal: -12, tolerance: '5%' }, [-11.4, -12.6], [-11.39, -12.61, 12]],
    ['output_voltage', { min: 0, not: 1 }, [0, -0], [1]],
    ['state', { expect: 'running' }, [1, 'running'], [0]],
    ['power_good', { expect: 'off' }, [false], [true]],
    ['label', { expect: '1.10' }, ['1.10'], ['1.1', '1.10 ', '']],
    ['label', { matches: '^\\d{2}$' }, ['07'], ['7', '07\n']],
    [
      'last_fault',
      { fields: { code: { min: 4000 }, 'detail:severity': 'critical' } },
      [fault(4000)],
      [fault(3999), fault(4000, 1)],
    ],
    [
      'fault_log',
      { contains: { code: 1, 'detail:severity': 'info' } },
      [[fault(2), fault(1, 0)]],
      [[], [fault(1), fault(2, 0)]],
    ],
    ['fault_log', { count: 0 }, [[]], [[fault(1)]]],
    ['cells', { min: 3 }, [[3, 4]], [[3, 2], []]],
    ['cells', { min: 3, count: { max: 1 } }, [[], [3]], [[3, 3]]],
    ['cells', { expect: [1, 2] }, [[1, 2]], [[2, 1], [1], []]],
    ['cells', { not: 0 }, [[], [1]], [[1, 0]]],
  ])('%s %j', async (point, criteria, good, bad) => {
    for (const value of good) expect((await check(point, criteria, value)).outcome).toBe('passed');
    for (const value of bad) expect((await check(point, criteria, value)).outcome).toBe('failed');
  });
});

describe('what is no reading', () => {
  const limits = [{ min: 0, max: 10 }, { min: 0 }, { max: 0 }, { not: 1 }];

  test.each([Number.NaN, Infinity, -Infinity, null, undefined, '', '\r\n', '3,3', '1 A', true, [], 9.9e37, '-9.9E37'])(
    '%j never passes, nor once it was saved',
    async (value) => {
      for (const criteria of limits) {
        const { outcome, readings } = await check('output_voltage', criteria, value);
        const [saved] = JSON.parse(JSON.stringify(readings));
        expect([outcome, saved.value, saved.passed, typeof saved.raw]).toEqual(['error', null, false, 'string']);
        expect(judge(saved.bounds, saved.value)).toBe(false);
      }
    },
  );

  test('judging again passes no value of another type', () => {
    for (const bounds of limits)
      for (const value of [Number.NaN, Infinity, null, '', '5', false]) expect(judge(bounds, value)).toBe(false);
  });

  test('a record with a field missing is an error, though the judged field is there', async () => {
    expect((await check('last_fault', { fields: { code: 1 } }, { code: 1 })).outcome).toBe('error');
  });

  test('an overload passes only where it is asked for', async () => {
    const overloaded = { served: { output_voltage: { overload: true, raw: '9.9E37' } } };
    expect(await check('output_voltage', { min: 1 }, undefined, overloaded)).toMatchObject({
      outcome: 'error',
      readings: [{ raw: '9.9E37' }],
    });
    expect((await check('output_voltage', { overload: true }, undefined, overloaded)).outcome).toBe('passed');
    expect((await check('output_voltage', { overload: true }, 1e6)).outcome).toBe('failed');
  });

  test.each([{ origin: 'simulation' }, { defaulted: true }])(
    '%j is evidence in a simulated run, and not in a real one',
    async (source) => {
      const served = { power_good: source };
      expect((await check('power_good', { expect: true }, true, { served })).outcome).toBe('error');
      expect((await check('power_good', { expect: true }, true, { served, mode: 'simulated' })).outcome).toBe('passed');
    },
  );
});

describe('prompts', () => {
  const buttons = ['Pass', 'Fail', 'Abort'].map((action) => ({ name: action, action }));
  const pressed = (action) => ({ served: { ask: { answer: { prompt: '', button: action, action } } } });

  test.each([
    ['Pass', 5, 'passed'],
    ['Pass', 0, 'failed'],
    ['Pass', undefined, 'error'],
    ['Fail', 5, 'failed'],
    ['Abort', 5, 'aborted'],
  ])('%s with the value %j is %s', async (action, value, outcome) => {
    const files = stepsFiles([['check', { type: 'ask', text: 'Gap?', answer: 'number', min: 1, buttons }]]);
    expect((await run(files, { ask: value }, pressed(action))).outcome).toBe(outcome);
  });

  test('a serial number judges nothing, and a wrong one is an error', async () => {
    const files = stepsFiles([['setup', { type: 'serial', pattern: '^BK\\d$' }]]);
    expect((await run(files, { serial: 'BK1' })).outcome).toBe('done');
    expect((await run(files, { serial: 'XBK1' })).outcome).toBe('error');
  });
});
