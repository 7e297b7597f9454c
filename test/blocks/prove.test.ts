import { proveProcedure } from '@benchchain/runner/prove';
import { describe, expect, test } from 'vitest';
import { blocksFiles, resolved, stepsFiles } from './harness.js';

const read = (point, criteria) => ({ type: 'read', point, ...criteria });
const prove = (files) => proveProcedure(resolved(files));
const reasons = async (files) => (await prove(files)).unproven.map(({ reason }) => reason);
const fault = { code: 1, detail: { severity: 'info', latched: false } };
const button = (action) => ({ name: action, action });

describe('plain checks', () => {
  test('each check line counts once for each row', async () => {
    expect(await proveProcedure(resolved({}, 'End of line'))).toEqual({
      checks: 11,
      proven: 11,
      unproven: [],
      assumed: [],
    });
  });

  test.each([
    read('output_voltage', { above: 0, below: '1 pV' }),
    read('output_voltage', { min: 0, max: 1, not: 0 }),
    read('output_voltage', { overload: true }),
    read('output_voltage', { min: 3, within: '6 h', every: '50 ms' }),
    read('3v3-rail', { min: 0, max: 4 }),
    read('status', { above: 0.5, below: 2 }),
    read('state', { not: 'tripped' }),
    read('label', { matches: '^(BK|XY)[0-9]{6}-\\w+$' }),
    read('label', { matches: '\\S' }),
    read('cells', { min: 3, max: 4, count: 12 }),
    read('cells', { expect: [1, 2, 3] }),
    read('cells', { not: 0 }),
    read('cells', { contains: { min: 4 }, max: 5 }),
    read('last_fault', { expect: fault }),
    read('last_fault', { not: fault, fields: { code: { max: 1 }, detail: { fields: { latched: false } } } }),
    read('fault_log', { contains: { code: 7, 'detail:latched': true }, count: { max: 1 } }),
    { type: 'collect', point: 'fault_reported', for: '1 s', fields: { code: { not: 7 } }, count: { max: 3 } },
    { type: 'ask', text: 'Lit?', answer: 'yes_no' },
    { type: 'ask', text: 'Colour?', answer: 'choice', options: ['red', 'green'], expect: 'green' },
    { type: 'ask', text: 'Look', buttons: [button('Pass'), button('Fail')] },
  ])('proven: %j', async (does) => {
    expect(await prove(stepsFiles([['check', does]]))).toMatchObject({ proven: 1, unproven: [] });
  });

  test.each([
    [read('3v3-rail', { min: 0, max: 5 }), 'cannot-fail'],
    [read('3v3-rail', { above: 5 }), 'cannot-pass'],
    [read('status', { below: 256 }), 'cannot-fail'],
    [read('state', { max: 2 }), 'cannot-fail'],
    [read('state', { expect: 9 }), 'cannot-pass'],
    [read('last_fault', { fields: { 'detail:severity': { min: 'info' } } }), 'cannot-fail'],
    [read('fault_log', { count: { min: 0 } }), 'cannot-fail'],
    [read('cells', { max: 1, contains: { min: 2 } }), 'cannot-pass'],
    [read('label', { matches: '.*' }), 'not-steered'],
    [read('cells', { count: { max: 1_000_000 } }), 'not-steered'],
    [{ type: 'ask', text: 'V?', answer: 'number', input: { min: 1, max: 2 }, min: 0 }, 'cannot-fail'],
    [{ type: 'ask', text: 'Look', buttons: [button('Continue'), button('Fail')] }, 'cannot-pass'],
  ])('%j is %s', async (does, reason) => {
    expect(await reasons(stepsFiles([['check', does]]))).toEqual([reason]);
  });

  test('a check behind an action that cannot succeed is never reached', async () => {
    const steps = [
      ['action', read('3v3-rail', { min: 6 })],
      ['check', read('power_good', { expect: true })],
    ];
    expect((await prove(stepsFiles(steps))).unproven).toMatchObject([
      { reason: 'not-reached', check: 'step 2', message: expect.stringContaining('"step 1"') },
    ]);
  });

  test('a script is neither run nor proven', async () => {
    const script = { type: 'script', file: 's.mjs' };
    const files = stepsFiles(
      [
        ['setup', script],
        ['check', script],
      ],
      { 'local/scripts/s.mjs': 'export default () => {}' },
    );
    expect(await prove(files)).toMatchObject({ proven: 0, unproven: [{ reason: 'not-steered' }], assumed: ['step 1'] });
  });
});

describe('blocks', () => {
  test.each([
    'check output_voltage between 3 V and 4 V\ncheck power_good',
    'read output_voltage as idle\naverage output_voltage over 8 readings as loaded\nlet droop = (idle - loaded) / idle in %\ncheck droop between 0 and 1 %',
    'let efficiency = output_voltage * 1 A / (12 V * input_current) in %\ncheck efficiency >= 85 %',
    'wait until output_voltage is stable within 5 mV for 50 ms timeout 1 s as v\ncheck v > 3 V\ncheck v < 4 V',
    'set input_voltage to 12 V\nwait until output_voltage > 3 V and power_good timeout 100 ms every 1 ms as t\ncheck t between 5 ms and 20 ms',
    'ramp input_voltage from 6 V to 3 V step 50 mV until not power_good as at\ncheck at between 4.2 V and 4.6 V',
    'listen to fault_reported\nset input_voltage to 3 V\ntime fault_reported where fault_reported:code = 4001 timeout 100 ms as t\ncheck t <= 20 ms',
    'listen to fault_reported\ncollect fault_reported for 1 s as f\ncheck count(f) = 1\ncheck f:code contains 7',
    'for v from 1 V to 5 V step 10 mV\nset input_voltage to v\ncheck output_voltage within 1 % of v\nend',
    'let worst = 0 V\nrepeat 20 times\nlet worst = max(worst, abs(output_voltage - 3.3 V))\nend\ncheck worst < 50 mV',
    'read status as s\ncheck bit(s, 3)\ncheck not bit(s, 0)\ncheck bits(s, 4, 6) = 5',
    'read last_fault as f\ncheck f:detail:severity = "critical"\ncheck f:code > 4000',
    'request firmware_version with slot = 0 as version\ncheck version matches "^1\\.\\d+$"',
    'check max(cells) - min(cells) <= 30 mV',
    'ramp input_voltage from 6 V to 3 V step 50 mV until not power_good as off\nramp input_voltage from 3 V to 6 V step 50 mV until power_good as on\ncheck on - off between 100 mV and 500 mV',
    'read status as low\nread status as high\nlet gain = (high - low) / 3\ncheck gain between 48 and 52\ncheck abs(low - gain) <= 2',
    'if state = "running"\ncheck output_voltage > 3 V\nelse\ncheck output_voltage < 1 V\nend',
  ])('proven: %j', async (source) => {
    expect(await prove(blocksFiles(source))).toMatchObject({ proven: 1, unproven: [] });
  });

  test('a branch that the inputs rule out needs no proof, and a list is filled where it must be', async () => {
    const source =
      'input lax: boolean\nlet strict = not lax\nif strict\ncheck label = "a"\nend\ncheck mean(cells) > 3 V';
    expect(await reasons(blocksFiles(source, { inputs: { lax: true } }))).toEqual([]);
  });

  test("limits beyond a point's range are named as such", async () => {
    expect(await reasons(blocksFiles('check `3v3-rail` <= 5 V'))).toEqual(['cannot-fail']);
    expect(await reasons(blocksFiles('check `3v3-rail` > 5 V'))).toEqual(['cannot-pass']);
  });

  test.each([
    ['check power_good\ncheck output_voltage * 0 < 1 V', ':2) fails'],
    ['check power_good\nrepeat 3 times as n\nif n > 3\ncheck label = "a"\nend\nend', 'is reached'],
    ['read output_voltage as v\ncheck v > 4 V\ncheck v < 3 V', 'it passes'],
    ['check power_good\nif `3v3-rail` > 6 V\ncheck label = "a"\nend', 'is reached'],
  ])('not proven: %j', async (source, words) => {
    expect((await prove(blocksFiles(source))).unproven).toMatchObject([
      { reason: 'not-steered', message: expect.stringContaining(words) },
    ]);
  });
});
