import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** A server on loopback that ends with the test. */
export async function listen(onConnection) {
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    peer.connections++;
    onConnection(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const hangUp = () => Promise.all([...sockets].map((socket) => once(socket.destroy(), 'close')));
  const peer = {
    port,
    tcp: `127.0.0.1:${port}`,
    connections: 0,
    say: (text) => [...sockets].map((socket) => socket.write(text)),
    hangUp,
    unplug: () => server.close() && hangUp(),
  };
  onTestFinished(() => peer.unplug());
  return peer;
}

/** Answers lines one after another, as a device does. Text gets a line end, and bytes go as they are. */
export async function lineDevice(answer, onConnection = () => {}) {
  const heard = [];
  const peer = await listen((socket) => {
    let busy = Promise.resolve();
    onConnection(socket);
    createInterface({ input: socket })
      .on('error', () => {})
      .on('line', (line) => {
        heard.push(line);
        busy = busy.then(async () => {
          const reply = await answer(line, socket);
          if (reply !== undefined) socket.write(typeof reply === 'string' ? `${reply}\n` : reply);
        });
      });
  });
  return Object.assign(peer, { heard });
}

export const after = (ms, reply) => () => sleep(ms, reply);

/** A 30 V supply with a meter. `script` adds or replaces the replies to whole commands. */
export async function scpiInstrument(script = {}) {
  const errors = [];
  let volts = '0';
  const replies = {
    '*IDN?': 'Example,PS30,0001,1.0',
    'SYST:ERR?': () => errors.shift() ?? '+0,"No error"',
    'VOLT?': () => volts,
    'MEAS:VOLT:DC?': '+3.30100000E+00',
    ...script,
  };
  const peer = await lineDevice((line, socket) => {
    if (line in replies) return typeof replies[line] === 'function' ? replies[line](socket) : replies[line];
    const [, level] = /^VOLT (.+)/.exec(line) ?? [];
    if (level > 30) errors.push('-222,"Data out of range"');
    else if (level) volts = level;
    else if (line.includes('?')) errors.push('-113,"Undefined header"');
  });
  return Object.assign(peer, { replies, errors, writes: () => peer.heard.filter((line) => !line.includes('?')) });
}

export function withCrc(bytes) {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0xa001 : 0);
  }
  return Buffer.from([...bytes, crc & 0xff, crc >> 8]);
}

/** A Modbus unit with one holding register at a time. `carry` decides how and when a reply reaches the line. */
export async function modbusUnit({ rtu, registers, carry = (reply, send) => send(reply) }) {
  const requests = [];
  const peer = await listen((socket) => {
    let busy = Promise.resolve();
    socket.on('data', (frame) => {
      requests.push(frame.toString('hex'));
      const request = rtu ? frame.subarray(0, -2) : frame.subarray(6);
      const [unit, code] = request;
      const address = request.length > 3 ? request.readUInt16BE(2) : undefined;
      if (code === 6) registers[address] = request.readUInt16BE(4);
      const body = { 3: [unit, 3, 2, registers[address] >> 8, registers[address] & 0xff], 6: request }[code] ?? [
        unit,
        code | 0x80,
        1,
      ];
      const reply = rtu ? withCrc(body) : Buffer.from([...frame.subarray(0, 5), body.length, ...body]);
      busy = busy.then(() => carry(reply, (bytes) => socket.write(bytes), { address, frame, code }));
    });
  });
  return Object.assign(peer, { requests });
}
