import { describe, expect, test } from 'vitest';
import { blocksFiles, build, inTurn, run, stepsFiles } from './harness.js';

function runBlocks(source, unit, { kind, inputs, ...options } = {}) {
  expect(build(source).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return run(blocksFiles(source, { kind, inputs }), unit, options);
}

const fault = (code) => ({ code, detail: { severity: 'critical', latched: true } });
const typed = { origin: 'operator', by: 'engineer', answer: { prompt: '', button: 'Continue', action: 'Continue' } };

describe('values', () => {
  const unit = {
    output_voltage: 3.3,
    input_current: 250,
    duty: 40,
    status: 0b1010_0100,
    level: -10,
    cells: [3.6, 3.7, 3.8],
  };

  test.each([
    ['output_voltage + 300 mV', 3.6, 'V'],
    ['output_voltage - 3.29 V in mV', 10, 'mV'],
    ['output_voltage / 1.1', 3, 'V'],
    ['output_voltage * input_current', 0.825, 'W'],
    ['output_voltage / input_current', 13.2, 'Ω'],
    ['output_voltage * 1 A / (15 V * input_current) in %', 88, '%'],
    ['output_voltage / 6.6 V * 100 %', 50, '%'],
    ['output_voltage / 6.6 V * 100', 50, undefined],
    ['output_voltage * duty', 1.32, 'V'],
    ['duty * output_voltage', 1.32, 'V'],
    ['output_voltage * (1 - duty)', 1.98, 'V'],
    ['input_current * 30 min in mAh', 125, 'mAh'],
    ['output_voltage / 2 us in mV/us', 1650, 'mV/us'],
    ['1 / (output_voltage / 3.3 V * 2 ms)', 500, 'Hz'],
    ['sqrt(output_voltage * output_voltage)', 3.3, 'V'],
    ['20 dB * log10(output_voltage / 33 mV)', 40, 'dB'],
    ['level - -13 dBm', 3, 'dB'],
    ['abs(-output_voltage) - 2 * 1 V + 1 V', 2.3, 'V'],
    ['max(0, output_voltage, 3400 mV)', 3.4, 'V'],
    ['max(cells) - min(cells)', 0.2, 'V'],
    ['mean(cells) * count(cells)', 11.1, 'V'],
    ['bits(status,4,7)', 10, undefined],
    ['bit(status, 2) and not bit(status, 3)', true, undefined],
  ])('%s', async (formula, value, symbol) => {
    const { readings, outcome } = await runBlocks(`record x = ${formula}`, unit, { kind: 'action' });
    expect(readings.at(-1)).toMatchObject({ point: 'x', value, unit: symbol, marks: ['computed'] });
    expect(outcome).toBe('done');
  });

  test.each([
    ['output_voltage within 2 % of 3.3 V', 'output_voltage', 3.366, 3.3661],
    ['output_voltage within 5 % of -12 V', 'output_voltage', -12.6, -11.39],
    ['output_voltage between 3250 mV and 3.35 V', 'output_voltage', 3.25, 3.2499],
    ['`3v3-rail` < 3.3 V', '3v3-rail', 3.29, 3.3],
    ['not power_good', 'power_good', false, true],
    ['state != "tripped"', 'state', 1, 2],
    ['label matches "^v\\d+\\.\\"$"', 'label', 'v12."', 'v12x"'],
    ['cells >= 3 V', 'cells', [3, 4], []],
    ['fault_log:code contains 7', 'fault_log', [fault(1), fault(7)], [fault(1)]],
  ])('check %s', async (check, point, good, bad) => {
    expect((await runBlocks(`check ${check}`, { [point]: good })).outcome).toBe('passed');
    expect(await runBlocks(`check ${check}`, { [point]: bad })).toMatchObject({
      outcome: 'failed',
      message: expect.stringContaining('b.blocks:1:'),
    });
  });

  test('loops, branches, inputs, requests and instructions', async () => {
    const source = `input top: V
      for v from 1 V to top step 1 V
        if v < 2 V
          set state to "off"
        else if v < 2.5 V
          ask "At {v}"
        else
          set input_voltage to v
        end
      end
      repeat 2 times as n
        request firmware_version with slot = n - 1 as version
        check version matches "^1"
      end
      for load in 0, 100 mA
        set load_current to load
      end`;
    const unit = { firmware_version: ({ demand }) => `1.${demand.parameters.slot}` };
    const { log, outcome, readings } = await runBlocks(source, unit, { inputs: { top: '2500 mV' } });
    expect(log.filter((line) => !line.startsWith('request'))).toEqual([
      'set state 0',
      'ask At 2 V',
      'set input_voltage 2.5',
      'set load_current 0',
      'set load_current 0.1',
    ]);
    expect(readings.filter(({ passed }) => passed).map(({ value }) => value)).toEqual(['1.0', '1.1']);
    expect(outcome).toBe('passed');
  });
});

describe('watching the unit', () => {
  test('an average journals each reading', async () => {
    const source = 'average output_voltage over 3 readings every 5 ms as v\ncheck v = 3.2 V';
    const { readings, outcome } = await runBlocks(source, { output_voltage: inTurn(3.1, 3.2, 3.3) });
    expect(readings.map(({ value, t }) => [value, t])).toEqual([
      [3.1, 0],
      [3.2, 5],
      [3.3, 10],
      [3.2, 10],
    ]);
    expect(outcome).toBe('passed');
  });

  test('a wait is timed from the stimulus, and fails the step where it gives up', async () => {
    const source = 'set input_voltage to 12 V\nwait 10 ms\nwait until power_good timeout 50 ms as t\ncheck t <= 1 s';
    expect((await runBlocks(source, { power_good: ({ now }) => now >= 30 })).readings.at(-1)).toMatchObject({
      value: 30,
      unit: 'ms',
    });
    expect(await runBlocks(source, { power_good: false })).toMatchObject({
      outcome: 'failed',
      message: expect.stringContaining('Gave up'),
    });
  });

  test('a slow drift is not stable, though each reading is near the one before', async () => {
    const source = 'wait until output_voltage is stable within 5 mV for 30 ms timeout 200 ms as v\ncheck v > 0';
    expect((await runBlocks(source, { output_voltage: ({ now }) => 3 + now / 5000 })).outcome).toBe('failed');
    const settled = await runBlocks(source, { output_voltage: inTurn(1, 3.31, 3.3, 3.305, 3.3) });
    expect([settled.outcome, settled.clock.now()]).toEqual(['passed', 50]);
  });

  test('a ramp finds a threshold, and neither its start nor its end passes for one', async () => {
    const source = 'ramp input_voltage from 5 V to 3.95 V step 100 mV until not power_good as at\ncheck at <= 5 V';
    const found = await runBlocks(source, { power_good: ({ input_voltage }) => input_voltage > 4.3 });
    expect(found.readings.at(-1)).toMatchObject({ point: 'at', value: 4.3, passed: true });
    expect((await runBlocks(source, { power_good: false })).outcome).toBe('failed');
    const never = await runBlocks(source, { power_good: true });
    expect([never.outcome, never.log.at(-2)]).toEqual(['failed', 'set input_voltage 3.95']);
  });

  test('a response is timed from the stimulus, past events that came before it or do not fit', async () => {
    const source = `listen to fault_reported\nwait 10 ms\nset input_voltage to 3 V
      time fault_reported where fault_reported:code = 7 timeout 50 ms as t\ncheck t < 20 ms`;
    const heard = (...events) => ({ fault_reported: events.map(([at_ms, code]) => ({ at_ms, value: fault(code) })) });
    const { log, readings } = await runBlocks(source, heard([5, 7], [12, 1], [25, 7]));
    expect([log[0], readings.at(-1).value]).toEqual(['listen fault_reported', 15]);
    expect((await runBlocks(source, heard([5, 7], [61, 7]))).outcome).toBe('failed');
  });

  test('listening in a block does not make a later collect step forget what it heard', async () => {
    const steps = [
      ['action', { type: 'set', point: 'input_voltage', target: 3 }],
      ['check', { type: 'blocks', file: 'b' }],
      ['check', { type: 'collect', point: 'fault_reported', for: '5 ms', count: 0 }],
    ];
    const source = 'wait 10 ms\nlisten to fault_reported\ncollect fault_reported for 5 ms as f\ncheck count(f) = 0';
    const result = await run(stepsFiles(steps, { 'local/blocks/b.blocks': source }), {
      fault_reported: [{ at_ms: 2, value: fault(1) }],
    });
    expect(result.log.filter((line) => line.startsWith('listen'))).toHaveLength(1);
    expect(result.outcomes).toEqual(['done', 'passed', 'failed']);
  });

  test('an operator is asked once, and is never timed in place of the unit', async () => {
    const options = { served: { power_good: typed } };
    expect(
      (await runBlocks('wait until power_good timeout 1 s\ncheck power_good', { power_good: false }, options)).log,
    ).toHaveLength(1);
    const timing = await runBlocks(
      'wait until power_good timeout 1 s as t\ncheck t < 1 s',
      { power_good: true },
      options,
    );
    expect(timing.outcome).toBe('error');
  });
});

describe('never green by accident', () => {
  test('a check step that reaches no check is an error', async () => {
    const result = await runBlocks('if power_good\ncheck output_voltage > 3 V\nend', { power_good: false });
    expect(result).toMatchObject({ outcome: 'error', message: expect.stringContaining('reached no check') });
  });

  test('a failed check goes on in a check step, and ends a setup step before what it guards', async () => {
    const source = 'check output_voltage < 1 V\nset input_voltage to 30 V\ncheck power_good';
    const unit = { output_voltage: 3, power_good: true };
    expect(await runBlocks(source, unit)).toMatchObject({ outcome: 'failed', log: { length: 3 } });
    expect(await runBlocks(source, unit, { kind: 'setup' })).toMatchObject({ outcome: 'failed', log: { length: 1 } });
    expect((await runBlocks(source, { ...unit, output_voltage: 0 }, { kind: 'setup' })).outcome).toBe('done');
  });

  test.each([
    ['check 1 V / output_voltage > 0', 0, 'divided by zero'],
    ['check sqrt(output_voltage / 1 V) >= 0', -1, 'not a finite number'],
    ['check output_voltage * 1e308 * 10 > 0', 1, 'not a finite number'],
    ['check output_voltage * 0 = 0', Number.NaN, 'no valid reading'],
    ['if output_voltage > 1 V\nend\ncheck power_good', '', 'no valid reading'],
    ['set state to output_voltage / 1 V\ncheck power_good', 0.5, 'state'],
    ['repeat output_voltage / 1 V times\ncheck power_good\nend', 0, 'from 1 to 10000'],
  ])('%j with %j is an error', async (source, output_voltage, words) => {
    const { outcome, message } = await runBlocks(source, { output_voltage, power_good: true });
    expect([outcome, message]).toEqual(['error', expect.stringMatching(new RegExp(`blocks:1: .*${words}`))]);
  });

  test('nested loops end at the limit of operations', async () => {
    const source = 'check power_good\nrepeat 10000 times\nrepeat 10000 times\nend\nend';
    expect(await runBlocks(source, { power_good: true })).toMatchObject({
      outcome: 'error',
      message: expect.stringContaining('100000 operations'),
    });
  });

  test('a computed value has the weakest origin of its inputs', async () => {
    const unit = { output_voltage: 3, input_current: 1 };
    const { readings } = await runBlocks('check output_voltage * input_current > 0', unit, {
      served: { input_current: typed },
    });
    expect(readings.map(({ origin, by }) => `${origin} ${by}`)).toEqual([
      'instrument bench',
      'operator engineer',
      'operator engineer',
    ]);
  });

  test.each([
    'check output_voltage * input_current > 0',
    'check output_voltage > input_current * 1 Ω',
    'let v = output_voltage\nif input_current > 1 A\nlet v = 0\nend\ncheck v > 0',
    'if input_current < 1 A\ncheck output_voltage > 0\nend',
    'wait until input_current > 1 A timeout 1 ms\ncheck output_voltage > 0',
  ])('a simulated input is no evidence in a real run: %j', async (source) => {
    const served = { input_current: { origin: 'simulation' } };
    const result = await runBlocks(source, { output_voltage: 3, input_current: 1 }, { served });
    expect(result).toMatchObject({ outcome: 'error', message: expect.stringContaining('no evidence') });
  });

  test('a stop ends a loop at once', async () => {
    const stopping = new AbortController();
    const unit = { power_good: () => stopping.abort(new Error('stop')) ?? true };
    const result = await runBlocks('repeat 100 times\ncheck power_good\nend', unit, {
      signal: stopping.signal,
      mode: 'simulated',
    });
    expect(result).toMatchObject({ outcome: 'aborted', log: { length: 1 } });
  });
});

test('a level takes its tolerance and its step in decibels', async () => {
  const source = 'for aim from -11 dBm to -8 dBm step 1.5 dB\ncheck level within 1 dB of aim\nend';
  const { readings } = await runBlocks(source, { level: -10 });
  expect(readings.map(({ bounds, passed }) => [bounds, passed])).toEqual([
    [{ min: -12, max: -10 }, true],
    [{ min: -10.5, max: -8.5 }, true],
    [{ min: -9, max: -7 }, false],
  ]);
});

test('a wait of an hour lasts that long without being told how often to poll', async () => {
  const result = await runBlocks('wait until power_good timeout 1 h\ncheck power_good', { power_good: false });
  expect(result).toMatchObject({ outcome: 'failed', message: expect.stringContaining('Gave up') });
});
