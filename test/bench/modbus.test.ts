import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ptyPair, ptyTo, pymodbus } from './peers/programs.js';
import { listen, modbusUnit, withCrc } from './peers/scripted.js';
import { findingsOn, read, runOn, SETTABLE, set } from './rig.js';

const word = (address, rest) => ({ table: 'holding', address, type: 'uint16', ...rest });
const float = { table: 'holding', address: 3, type: 'float32', word_order: 'low_first' };

/** Each row, and what pymodbus holds there. */
const READS = {
  by_address: [word(0), 10],
  by_number: [{ register: '40001', type: 'uint16' }, 10],
  six_digits: [{ register: '400003', type: 'uint16' }, 30],
  other_unit: [word(0, { device: 'second' }), 11],
  low_first: [float, 1],
  floats: [{ ...float, point: { list: true }, count: 2 }, [1, 2]],
  signed: [word(7, { type: 'int16' }), -2],
  field: [word(8, { bit: 4, bits: 4 }), 10],
  flag: [word(8, { bit: 2, point: { type: 'boolean' } }), true],
  text: [word(9, { type: 'text', count: 2, point: { type: 'text' } }), 'ABC'],
  millivolts: [{ register: '30001', type: 'uint16', unit: 'mV', point: { unit: 'V' } }, 3.305],
  scaled: [{ register: '30001', type: 'uint16', scale: 0.1, offset: -273.15 }, 57.35],
  high_first: [{ register: '30002', type: 'float32', word_order: 'high_first' }, 3.3],
  coil: [{ register: '00002', point: { type: 'boolean' } }, true],
  inputs: [{ register: '10001', count: 3, point: { type: 'boolean', list: true } }, [true, false, true]],
};

/** Each row, what is set, and the words that this must leave from its address on. */
const WRITES = {
  tenths: [word(20, { type: 'int16', scale: 0.1 }), -0.3, [0xfffd]],
  long: [word(22, { type: 'int32', word_order: 'low_first' }), 0x10002, [2, 1]],
  real: [word(24, { type: 'float32', word_order: 'high_first' }), 3.3, [0x4053, 0x3333]],
  nibble: [word(8, { bit: 8, bits: 4 }), 5, [0x05a4]],
  rounded: [word(26, { round: true, write_multiple: true }), 6.6, [7]],
};

test.for(['tcp', 'rtu'])('reads and writes every table of pymodbus over %s', async (transport, context) => {
  const cable = transport === 'rtu' ? await ptyPair(context) : undefined;
  const { tcp } = await pymodbus(context, cable?.far);
  const device = {
    driver: 'modbus',
    timeout: '20 s',
    ...(cable ? { serial: { path: cable.near, baud: 115200 } } : { tcp }),
  };
  const bindings = { relay: { register: '00005', point: { ...SETTABLE, type: 'boolean' } }, beyond: word(999) };
  for (const [name, [row]] of Object.entries(READS)) bindings[name] = row;
  for (const [name, [row, , words]] of Object.entries(WRITES)) {
    bindings[name] = { ...row, point: SETTABLE };
    bindings[`${name}_words`] = word(row.address, { point: { list: true }, count: words.length });
  }
  const run = await runOn(
    { devices: { device, second: { ...device, unit_id: 2 } }, bindings },
    Object.entries(READS).map(([name, [, value]]) => read(name, { expect: value })),
    [read('beyond')],
    Object.entries(WRITES).flatMap(([name, [, value, words]]) => [
      set(name, value),
      read(`${name}_words`, { expect: words }),
    ]),
    [set('relay', true), read('relay', { expect: true })],
  );
  expect(run.messages).toMatch(/^device: Modbus exception 2[^\n]*$/);
  expect(run.outcomes).toEqual(['passed', 'error', 'passed', 'passed']);
});

test('address 0 and register 40001 are the same bytes on the wire', async () => {
  const peer = await modbusUnit({ registers: [10] });
  const bindings = { a: word(0), b: { register: '40001', type: 'uint16' } };
  await runOn({ device: { driver: 'modbus', tcp: peer.tcp, unit_id: 7 }, bindings }, [read('a'), read('b')]);
  expect(peer.requests.map((hex) => hex.slice(4))).toEqual(['00000006070300000001', '00000006070300000001']);
});

test('a row leaves nothing to guess', async () => {
  const device = { driver: 'modbus', serial: { path: '/dev/none' } };
  const findingOf = async (row) => (await findingsOn({ device, bindings: { p: row } })).join('\n');
  expect(await findingOf(word(40001))).toMatch(/^warning: .*looks like a register number/);
  expect(await findingOf(word('0x9C41'))).toBe('');
  expect(await findingOf({ ...float, word_order: undefined })).toMatch(/^error: .*float32 needs word_order/);
  expect(await findingOf({ address: 1, type: 'uint16' })).toMatch(/^error: .*needs a table/);
  expect(await findingOf({ register: '40001' })).toMatch(/^error: .*needs its type/);
  expect(await findingOf({ register: '30001', type: 'int16', point: SETTABLE })).toMatch(/^error: .*cannot be written/);
  expect(await findingOf(word(0, { point: SETTABLE, verify: false }))).toMatch(/^error: .*echo/);
});

test('a late reply over TCP answers none of the next 300 reads', async () => {
  const held = [];
  const carry = (reply, send, { address }) => {
    if (address === 0) return held.push(reply);
    // The late reply goes out before each of the others, on whichever connection asked for it.
    if (peer.connections === 2) send(held[0]);
    send(reply);
  };
  const peer = await modbusUnit({ registers: [111, 222], carry });
  const run = await runOn(
    { device: { driver: 'modbus', tcp: peer.tcp, timeout: '700 ms' }, bindings: { a: word(0), b: word(1) } },
    [read('a')],
    Array(300).fill(read('b')),
  );
  expect(run.outcomes).toEqual(['error', 'passed']);
  expect(run.values).toEqual(Array(300).fill(222));
});

test('on RTU, a reply that comes only after the next frame answers nothing, and the line recovers', async () => {
  const held = [];
  const carry = (reply, send, { address }) =>
    address === 0 ? held.push(reply) : send(Buffer.concat([...held.splice(0), reply]));
  const peer = await modbusUnit({ rtu: true, registers: [111, 222], carry });
  const device = { driver: 'modbus', tcp: peer.tcp, rtu_over_tcp: true, timeout: '500 ms' };
  const run = await runOn({ device, bindings: { a: word(0), b: word(1) } }, [read('a')], [read('b')]);
  expect(run).toMatchObject({ outcomes: ['error', 'passed'], values: [222] });
});

test("an adapter's echo, then a reply in pieces, is one value", async (context) => {
  const reply = withCrc([1, 3, 4, 0x3f, 0x80, 0, 0]);
  const peer = await listen((socket) =>
    socket.on('data', async (request) => {
      for (const piece of [request, reply.subarray(0, 1), reply.subarray(1, 4), reply.subarray(4)]) {
        socket.write(piece);
        await sleep(10);
      }
    }),
  );
  const device = { driver: 'modbus', timeout: '20 s', serial: { path: (await ptyTo(context, peer.port)).path } };
  expect(
    (await runOn({ device, bindings: { p: { ...float, word_order: 'high_first' } } }, [read('p')])).values,
  ).toEqual([1]);
});

test.each([{}, { echo: true }])('an echoed write with no device behind it is not acknowledged: %j', async (setting) => {
  const peer = await listen((socket) => socket.pipe(socket));
  const device = { driver: 'modbus', tcp: peer.tcp, rtu_over_tcp: true, timeout: '200 ms', ...setting };
  const run = await runOn({ device, bindings: { p: word(0, { point: SETTABLE, verify: !setting.echo }) } }, [
    set('p', 5),
  ]);
  expect(run.outcome).toBe('error');
  expect(run.messages).toContain('No answer');
});

test('a value that is clamped, too large or between counts is an error', async () => {
  const registers = [0];
  const carry = (reply, send) => {
    registers[0] = Math.min(registers[0], 100);
    send(reply);
  };
  const peer = await modbusUnit({ registers, carry });
  const bench = { device: { driver: 'modbus', tcp: peer.tcp }, bindings: { p: word(0, { point: SETTABLE }) } };
  const { messages } = await runOn(bench, [set('p', 65536)], [set('p', -1)], [set('p', 1.5)], [set('p', 150)]);
  expect(messages).toMatch(
    /65536 does not fit.*\n.*-1 does not fit.*\n.*1.5 is no whole.*\n.*150 was written, but it holds 100/,
  );
  expect(peer.requests).toHaveLength(2);
});

test('a damaged frame gives no value', async () => {
  const rtu = await modbusUnit({ rtu: true, registers: [10], carry: (reply, send) => send(reply.fill(9, 4, 5)) });
  const tcp = await listen((socket) => socket.on('data', () => socket.write(Buffer.alloc(12))));
  for (const place of [{ tcp: rtu.tcp, rtu_over_tcp: true }, { tcp: tcp.tcp }]) {
    const run = await runOn({ device: { driver: 'modbus', timeout: '500 ms', ...place }, bindings: { p: word(0) } }, [
      read('p'),
    ]);
    expect(run).toMatchObject({ outcome: 'error', values: [] });
  }
});
