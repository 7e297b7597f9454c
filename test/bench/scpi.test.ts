import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eventually, ptyTo } from './peers/programs.js';
import { after, scpiInstrument } from './peers/scripted.js';
import { benchFiles, findingsOn, procedureFiles, read, rigOf, runOn, SETTABLE, set } from './rig.js';

const volts = { point: { ...SETTABLE, unit: 'V' }, write: 'VOLT {value}', query: 'VOLT?' };

describe.each(['tcp', 'serial'])('over %s', (transport) => {
  async function attach(context, script, settings) {
    const peer = await scpiInstrument(script);
    const place =
      transport === 'tcp' ? { tcp: peer.tcp } : { serial: { path: (await ptyTo(context, peer.port)).path } };
    return { peer, device: { driver: 'scpi', timeout: '20 s', ...place, ...settings } };
  }

  test('sets, reads and records the identity', async (context) => {
    const { device, peer } = await attach(context);
    const bindings = {
      volts,
      output: { point: { unit: 'mV' }, before: 'ROUT:CLOS (@1)', query: 'MEAS:VOLT:DC?', unit: 'V' },
    };
    const run = await runOn({ device, bindings }, [
      set('volts', '1500 mV'),
      read('volts'),
      read('output', { expect: '3.301 V' }),
    ]);
    expect(run).toMatchObject({ outcome: 'passed', mode: 'real', values: [1.5, 3301] });
    expect(run.devices).toEqual([{ name: 'device', driver: 'scpi', identity: 'Example,PS30,0001,1.0' }]);
    expect(run.readings[0]).toMatchObject({ origin: 'instrument', by: 'device' });
    expect(peer.writes()).toEqual(['VOLT 1.5', 'ROUT:CLOS (@1)']);
  });

  test('a reply that comes after its time limit never answers the next query', async (context) => {
    const { device } = await attach(
      context,
      { 'MEAS:VOLT?': after(900, '5.0'), 'MEAS:CURR?': '0.2' },
      { timeout: '600 ms' },
    );
    const run = await runOn(
      { device, bindings: { volts: { query: 'MEAS:VOLT?' }, amps: { query: 'MEAS:CURR?' } } },
      [read('volts')],
      [read('amps')],
    );
    expect(run.outcomes).toEqual(['error', 'passed']);
    expect(run.values).toEqual([0.2]);
  });

  test('nor does one that the instrument holds back until it is sent something more', async (context) => {
    const { device, peer } = await attach(context, {}, { timeout: '600 ms' });
    peer.replies['MEAS:VOLT?'] = (socket) => new Promise((resolve) => socket.once('data', () => resolve('5.0')));
    peer.replies['MEAS:CURR?'] = '0.2';
    const run = await runOn(
      { device, bindings: { volts: { query: 'MEAS:VOLT?' }, amps: { query: 'MEAS:CURR?' } } },
      [read('volts')],
      [read('amps')],
    );
    expect(run.values).toEqual([0.2]);
  });

  test.for([
    ['with', [10]],
    ['without', []],
  ])('a block that holds a newline, %s one after it', async ([, end], context) => {
    const send = async (socket) => {
      for (const piece of [Buffer.from('#1'), Buffer.from([0x34, 1, 10]), Buffer.from([2, 3]), Buffer.from(end)]) {
        socket.write(piece);
        await sleep(5);
      }
    };
    const { device } = await attach(context, { 'CURV?': send });
    const bindings = {
      curve: { point: { list: true }, query: 'CURV?', block: 'uint8' },
      output: { query: 'MEAS:VOLT:DC?' },
    };
    expect((await runOn({ device, bindings }, [read('curve'), read('output')])).values).toEqual([[1, 10, 2, 3], 3.301]);
  });
});

async function onSocket(script, bindings, ...cases) {
  const peer = await scpiInstrument(script);
  return { peer, ...(await runOn({ device: { driver: 'scpi', tcp: peer.tcp, timeout: '20 s' }, bindings }, ...cases)) };
}

test('an overload or a non-number never passes a lower limit, and its text is kept', async () => {
  const replies = ['+9.9E+37', '-9.9E37', '9.91E37', '9.99999999e+37', 'INF', 'NAN', '', '3,3', '1e999'];
  const queue = [...replies];
  const run = await onSocket(
    { 'RES?': () => queue.shift() },
    { ohms: { point: { unit: 'Ohm' }, query: 'RES?' } },
    ...replies.map(() => [read('ohms', { min: '1 MOhm' })]),
  );
  expect(run.outcomes).toEqual(replies.map(() => 'error'));
  expect(run.readings.map(({ value, raw }) => [value, raw])).toEqual(replies.map((raw) => [null, raw]));
});

test('an open-circuit test passes on an overload, and not on a number or a NaN', async () => {
  const queue = ['9.9E37', '1E6', '9.91E37'];
  const open = [read('ohms', { overload: true })];
  expect(
    (await onSocket({ 'RES?': () => queue.shift() }, { ohms: { query: 'RES?' } }, open, open, open)).outcomes,
  ).toEqual(['passed', 'failed', 'error']);
});

test('a set that the instrument refuses ends the case before its checks', async () => {
  const run = await onSocket({}, { volts }, [set('volts', 12), set('volts', 50), read('volts')]);
  expect(run).toMatchObject({ outcome: 'error', values: [] });
  expect(run.messages).toContain('After "VOLT 50" it reported -222,"Data out of range"');
  expect(run.peer.writes()).toEqual(['VOLT 12', 'VOLT 50']);
});

test('errors from before the run are not blamed on its first write', async () => {
  const peer = await scpiInstrument();
  peer.errors.push('-410,"Query INTERRUPTED"');
  const run = await runOn({ device: { driver: 'scpi', tcp: peer.tcp }, bindings: { volts } }, [
    set('volts', 5),
    read('volts'),
  ]);
  expect(run.outcome).toBe('passed');
});

test("replies take their point's type", async () => {
  const script = {
    'N?': '4.0000E+03',
    'H?': '#H1F',
    'T?': '"1.10"',
    'B?': '+1',
    'L?': '1,+2.5E0, 3',
    'R?': '-5,"a, ""b"""',
    'M?': 'CV',
  };
  const points = {
    N: { type: 'integer' },
    H: { type: 'integer' },
    T: { type: 'text' },
    B: { type: 'boolean' },
    L: { list: true },
    R: { type: 'Fault' },
    M: { type: 'integer', values: { current: 0, voltage: 1 } },
  };
  const bindings = Object.fromEntries(
    Object.entries(points).map(([name, point]) => [name, { point, query: `${name}?` }]),
  );
  bindings.M.map = { CC: 'current', CV: 'voltage' };
  const run = await onSocket(
    script,
    bindings,
    Object.keys(points).map((name) => ({ ...read(name, {}), step: { kind: 'action' } })),
  );
  expect(run.values).toEqual([4000, 31, '1.10', true, [1, 2.5, 3], { code: -5, text: 'a, "b"' }, 1]);
});

test('a large block of floats comes whole, in its byte order and scaled', async () => {
  const floats = Buffer.from(Float32Array.from({ length: 50_000 }, (_, index) => index / 10).buffer);
  const script = { 'CURV?': Buffer.concat([Buffer.from('#6200000'), floats, Buffer.from('\r\n')]) };
  const curve = { point: { list: true }, query: 'CURV?', block: 'float32', byte_order: 'little', scale: 2 };
  const [values] = (await onSocket(script, { curve }, [read('curve')])).values;
  expect([values.length, values[33], values.at(-1)]).toEqual([50_000, 6.6, 9999.8]);
});

test("a row routes through another device first, with its request's parameters", async () => {
  const matrix = await scpiInstrument();
  const meter = await scpiInstrument({ 'READ?': () => String(matrix.writes().length) });
  const devices = { device: { driver: 'scpi', tcp: meter.tcp }, matrix: { driver: 'scpi', tcp: matrix.tcp } };
  const point = { access: 'request', parameters: { channel: { type: 'integer' } } };
  const rail = { point, query: 'READ?', before: { device: 'matrix', send: 'ROUT:CLOS (@{channel})' } };
  const rig = rigOf(benchFiles({ devices, bindings: { rail } }));
  expect(await rig.findings()).toEqual([]);
  expect(
    (await rig.person('read_point', { bench: 'lab', point: 'rail', parameters: { channel: 104 } })).readings,
  ).toMatchObject([{ value: 1 }]);
  expect(matrix.writes()).toEqual(['ROUT:CLOS (@104)']);
  const astray = { query: 'READ?', before: [{ device: 'matirx', send: 'OPEN' }, 'CLOS {chanel}'] };
  expect((await findingsOn({ devices, bindings: { astray } })).join()).toMatch(
    /Did you mean "matrix".*chanel\} stands for nothing/,
  );
});

test('a value stays a value', async () => {
  const point = { access: 'set', type: 'text' };
  const bindings = { mode: { point, write: 'MODE {value}' }, label: { point, write: 'DISP:TEXT "{value}"' } };
  const bad = [
    ['mode', 'A;OUTP ON'],
    ['mode', 'A\nOUTP ON'],
    ['mode', 'A,B'],
    ['label', 'a";OUTP ON'],
    ['label', 'a\rb'],
  ];
  const run = await onSocket({}, bindings, ...bad.map((pair) => [set(...pair)]), [
    set('label', 'Unit 1, left'),
    set('mode', 'CV'),
  ]);
  expect(run.outcomes).toEqual([...bad.map(() => 'error'), 'done']);
  expect(run.peer.writes()).toEqual(['DISP:TEXT "Unit 1, left"', 'MODE CV']);
});

test('a simple instrument may lack an identity, and may acknowledge its writes', async () => {
  const peer = await scpiInstrument({ '*IDN?': undefined, 'SYST:ERR?': '0\r', 'OUTP ON': 'OK\r' });
  const device = { driver: 'scpi', tcp: peer.tcp, timeout: '500 ms', on_open: 'OUTP ON' };
  expect(await runOn({ device, bindings: { volts } }, [read('volts')])).toMatchObject({
    outcome: 'passed',
    values: [0],
  });
});

test('a write that cannot be confirmed is sent once, and is an error', async () => {
  const peer = await scpiInstrument({ 'SYST:ERR?': undefined });
  const run = await runOn({ device: { driver: 'scpi', tcp: peer.tcp, timeout: '500 ms' }, bindings: { volts } }, [
    set('volts', 5),
  ]);
  expect(run.messages).toMatch(/"VOLT 5" was sent, but not confirmed.*error_query: none/);
  expect(peer.writes()).toEqual(['VOLT 5']);
});

test('all of the last write reaches a serial device before its port closes', async (context) => {
  const peer = await scpiInstrument();
  const long = `DISP:TEXT ${'x'.repeat(1013)}`;
  const device = {
    driver: 'scpi',
    serial: { path: (await ptyTo(context, peer.port)).path },
    error_query: 'none',
    on_close: long,
  };
  const rig = rigOf({ ...benchFiles({ device, bindings: { volts } }), ...procedureFiles([read('volts')]) });
  await rig.commission();
  await rig.run();
  await eventually(() => expect(peer.writes()).toEqual([long]));
});
