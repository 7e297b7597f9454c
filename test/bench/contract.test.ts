import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineDriver } from '@benchchain/bench';
import { driverContract, LATE_REPLY_MS } from '@benchchain/bench/contract';
import { http } from '@benchchain/bench/http';
import { modbus } from '@benchchain/bench/modbus';
import { mqtt } from '@benchchain/bench/mqtt';
import { scpi } from '@benchchain/bench/scpi';
import { serial } from '@benchchain/bench/serial';
import { sim } from '@benchchain/bench/sim';
import { expect, test } from 'vitest';
import { mqttDevice } from './peers/mqtt-device.js';
import { mosquitto, ptyTo } from './peers/programs.js';
import { after, lineDevice, modbusUnit, scpiInstrument } from './peers/scripted.js';

const onSocket = async (peer) => ({ device: { tcp: peer.tcp }, unplug: peer.unplug });

async function onPort(peer, context) {
  const { path, stop } = await ptyTo(context, peer.port);
  return { device: { serial: { path, baud: 115200 } }, unplug: stop };
}

/** The three numbers of the contract, by name. */
function numbers() {
  const held = { answer: 42, late: 7 };
  return async (name, value) => {
    if (value) held[name] = value;
    return String(name === 'late' ? await sleep(LATE_REPLY_MS, held.late) : held[name]);
  };
}

const rowsOf = (rowOf, level) => ({
  level: { ...rowOf('level', 0), ...level },
  answer: rowOf('answer', 1),
  late: rowOf('late', 2),
});

const scpiOn = (attach) => async (context) => ({
  ...(await attach(await scpiInstrument({ 'answer?': '42', 'late?': after(LATE_REPLY_MS, '7') }), context)),
  rows: rowsOf((name) => ({ query: `${name}?` }), { query: 'VOLT?', write: 'VOLT {value}' }),
});

const modbusOn = (attach) => async (context) => {
  const carry = async (reply, send, { address }) => send(address === 2 ? await sleep(LATE_REPLY_MS, reply) : reply);
  return {
    ...(await attach(await modbusUnit({ rtu: attach === onPort, registers: [0, 42, 7], carry }), context)),
    rows: rowsOf((_, address) => ({ table: 'holding', address, type: 'uint16' })),
  };
};

async function serialOnPort(context) {
  const number = numbers();
  return {
    ...(await onPort(await lineDevice((line) => number(...line.split(' '))), context)),
    rows: rowsOf((name) => ({ query: name, reply: '\\d+' }), { write: 'level {value}', ack: '\\d+' }),
  };
}

async function mqttOnBroker(context) {
  const { url, stop } = await mosquitto(context);
  const number = numbers();
  let busy = Promise.resolve();
  await mqttDevice(url, (topic, payload, client) => {
    const name = topic.slice('in/'.length);
    busy = busy.then(async () =>
      client.publish(name === 'level' ? 'level' : 'reply', await number(name, payload), { retain: true }),
    );
  });
  const level = { topic: 'level', retained: true, reply: 'level', ack: '\\d+' };
  return { device: { url }, unplug: stop, rows: rowsOf((name) => ({ publish: `in/${name}`, reply: 'reply' }), level) };
}

async function httpOnServer() {
  const number = numbers();
  const server = createServer(async (request, response) =>
    response.end(await number(request.url.slice(1), await text(request))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const unplug = () => server.close().closeAllConnections();
  const rows = rowsOf((name) => ({ get: `/${name}` }), { put: '/level', body: '{value}' });
  return { device: { url: `http://127.0.0.1:${server.address().port}` }, rows, unplug, close: unplug };
}

const PEERS = [
  [
    'in memory',
    sim,
    () => ({ device: {}, rows: { level: {}, answer: { value: 42 }, late: { value: 7, fault: 'timeout' } } }),
  ],
  ['on a socket', scpi, scpiOn(onSocket)],
  ['on a serial port', scpi, scpiOn(onPort)],
  ['on a serial port', serial, serialOnPort],
  ['on a socket', modbus, modbusOn(onSocket)],
  ['on a serial port', modbus, modbusOn(onPort)],
  ['on a broker', mqtt, mqttOnBroker],
  ['on a server', http, httpOnServer],
];

// The drivers take each case at the same time, since most of a case is waiting.
test.for(driverContract(scpi, () => {}).map(({ name }) => name))('every driver %s', async (name, context) => {
  const faults = await Promise.all(
    PEERS.map(([where, driver, start]) =>
      driverContract(driver, () => start(context))
        .find((candidate) => candidate.name === name)
        ?.run()
        .catch((error) => Object.assign(error, { message: `${driver.name} ${where}: ${error.message}` })),
    ),
  );
  for (const fault of faults) if (fault) throw fault;
});

test('the suite finds a driver that takes the next reply for its own', async () => {
  const careless = defineDriver({
    name: 'careless',
    async open() {
      let waiting = null;
      const read = ({ row }) =>
        new Promise((resolve) => {
          waiting = resolve;
          setTimeout(() => waiting({ value: row.value }), row.value === '7' ? LATE_REPLY_MS : LATE_REPLY_MS * 2);
        });
      return { read, async close() {} };
    },
  });
  const cases = driverContract(careless, () => ({
    device: {},
    rows: { level: {}, answer: { value: 42 }, late: { value: 7 } },
  }));
  await expect(cases.find(({ name }) => name.includes('late reply')).run()).rejects.toThrow(/7 !== 42/);
});
