import { expect, test } from 'vitest';
import { benchFiles, collect, findingsOn, procedureFiles, read, rigOf, runOn, set } from './rig.js';

const device = { driver: 'sim' };
const input = { point: { access: 'set', unit: 'V' } };

test('values come one a read, the last repeats, and each run starts afresh', async () => {
  const rig = rigOf({
    ...benchFiles({ device, bindings: { p: { values: [1, 2] } } }),
    ...procedureFiles([read('p'), read('p'), read('p')]),
  });
  for (const run of [await rig.run(), await rig.run()])
    expect(run).toMatchObject({ mode: 'simulated', values: [1, 2, 2] });
});

test('a row follows set points with gain and offset, across devices and units', async () => {
  const bindings = {
    input,
    load: { point: { access: 'set', unit: 'A' }, initial: 0 },
    output: {
      point: { unit: 'V' },
      device: 'meter',
      follows: 'input',
      gain: 0.275,
      offset: '10 mV',
      plus: { load: -0.02 },
    },
    sense: { point: { unit: 'mV' }, follows: 'input' },
  };
  const rig = rigOf({
    ...benchFiles({ devices: { device, meter: device }, bindings }),
    ...procedureFiles(
      [read('sense')],
      [set('input', 12), read('output'), set('load', 2), read('output'), read('sense')],
    ),
  });
  expect((await rig.run()).values).toEqual([null, 3.31, 3.27, 12_000]);
});

test('noise has its deviation, and repeats with its seed', async () => {
  const noisy = async (seed) =>
    (
      await runOn(
        { device: { ...device, seed }, bindings: { p: { value: 5, noise: 0.1 } } },
        Array(500).fill(read('p')),
      )
    ).values;
  const values = await noisy(1);
  expect(await noisy(1)).toEqual(values);
  expect(await noisy(2)).not.toEqual(values);
  expect(values.reduce((sum, value) => sum + value) / 500).toBeCloseTo(5, 1);
  expect(Math.sqrt(values.reduce((sum, value) => sum + (value - 5) ** 2, 0) / 500)).toBeCloseTo(0.1, 1);
});

test('an event comes its delay after its cause, unless the cause ends first', async () => {
  const code = { point: { access: 'events' }, when: [{ point: 'input', below: '9 V', after: '200 ms', value: 41 }] };
  const run = await runOn(
    { device, bindings: { input, code } },
    [set('input', 8), collect('code', '199 ms', { count: 0 }), collect('code', '500 ms', { count: 1 })],
    [set('input', 8), { type: 'wait', for: '100 ms' }, set('input', 12), collect('code', '1 h', { count: 0 })],
  );
  expect(run.outcome).toBe('passed');
  expect(run.readings[1]).toMatchObject({ value: [41], at_ms: [200], origin: 'simulation' });
});

test.each(['timeout', 'refuse', 'disconnect', 'overload', 'garbage'])('the fault %s never passes', async (type) => {
  const run = await runOn(
    { device, bindings: { p: { value: 1, fault: { type, after: 1, times: 1 } } } },
    [read('p')],
    [read('p')],
    [read('p')],
  );
  expect(run.outcomes).toEqual(['passed', 'error', type === 'disconnect' ? 'error' : 'passed']);
});

test.each(['NaN', '', '9.9e37', '3,3', '1 A'])(
  'a value of %j is a warning or nothing, and never passes',
  async (value) => {
    expect((await runOn({ device, bindings: { p: { point: { unit: 'V' }, value } } }, [read('p')])).outcome).toBe(
      'error',
    );
  },
);

test('a model that cannot work is a finding', async () => {
  const bindings = {
    a: { follows: 'b' },
    b: { value: 1, values: [1] },
    c: { valeu: 1 },
    d: { value: 1, when: [{ point: 'gone' }] },
  };
  expect(await findingsOn({ device, bindings })).toEqual([
    expect.stringContaining('"b" is no data point that can be set'),
    expect.stringContaining('both value and values'),
    expect.stringMatching(/Unknown key "valeu".*Did you mean "value"/),
    expect.stringContaining('"gone" is no data point'),
  ]);
});

test('on a bench with a real device, a simulated value is no evidence', async () => {
  const rig = rigOf(
    {
      ...benchFiles({ devices: { device, other: { driver: 'own' } }, bindings: { p: { value: 1 } } }),
      ...procedureFiles([read('p')]),
    },
    { drivers: [{ name: 'own', open: async () => ({ async close() {} }) }] },
  );
  await rig.commission();
  expect(await rig.run()).toMatchObject({
    mode: 'real',
    outcome: 'error',
    messages: expect.stringContaining('no evidence'),
  });
});
