import { expect, test, vi } from 'vitest';
import { mqttDevice } from './peers/mqtt-device.js';
import { mosquitto } from './peers/programs.js';
import { benchFiles, collect, procedureFiles, read, rigOf, runOn, set } from './rig.js';

const fault = { point: { access: 'events', type: 'Fault' }, topic: 'fault' };
const supply = { point: { access: 'set' }, publish: 'in/supply', payload: '{"volts": {value}}' };

test('a retained message is no answer, and is a reading only where the row allows it', async (context) => {
  const { url } = await mosquitto(context);
  const { retain } = await mqttDevice(url, () => {});
  await retain('reply', 'ok');
  await retain('level', '{"volts": 3.3}');
  const bindings = {
    asked: { point: { access: 'request', type: 'text' }, publish: 'in/ask', reply: 'reply' },
    fresh: { topic: 'level', pick: 'volts' },
    kept: { topic: 'level', pick: 'volts', retained: true },
  };
  const run = await runOn(
    { device: { driver: 'mqtt', url, timeout: '700 ms' }, bindings },
    [{ type: 'request', point: 'asked', expect: 'ok' }],
    [read('fresh')],
    [read('kept')],
  );
  expect(run.outcomes).toEqual(['error', 'error', 'passed']);
  expect(run.readings).toMatchObject([{ value: 3.3, marks: ['retained'] }]);
});

test('sets, hears events, and tells replies apart by their id', async (context) => {
  const { url } = await mosquitto(context);
  const { heard, retain } = await mqttDevice(url, (topic, payload, client) => {
    if (topic === 'in/supply')
      return client.publish('fault', '{"code": 4001, "text": "low", "uptime": 5}').publish('done', 'ok');
    const { id, name } = JSON.parse(payload);
    client
      .publish('reply', '{"id": "another", "value": "wrong"}')
      .publish('reply', JSON.stringify({ id, value: name }));
  });
  await retain('fault', '{"code": 1, "text": "old"}');
  const point = { access: 'request', type: 'text', parameters: { name: { type: 'text' } } };
  const echo = {
    point,
    publish: 'in/echo',
    payload: '{"id": {id}, "name": "{name}"}',
    reply: 'reply',
    correlate: 'id',
    pick: 'value',
  };
  const name = 'a", "admin": "yes';
  const run = await runOn(
    {
      device: { driver: 'mqtt', url, timeout: '20 s' },
      bindings: { supply: { ...supply, reply: 'done', ack: 'ok' }, fault, echo },
    },
    [
      set('supply', 3),
      { type: 'request', point: 'echo', parameters: { name }, expect: name },
      collect('fault', '1 ms', { count: 1 }),
    ],
  );
  expect(run.values).toEqual([name, [{ code: 4001, text: 'low' }]]);
  expect(heard[0]).toBe('in/supply {"volts": 3}');
});

test.for(['broker', 'device'])('silence is no evidence once the %s has gone', async (which, context) => {
  const { url, stop } = await mosquitto(context);
  const will = { topic: 'status', payload: 'offline', retain: true };
  const { retain } = await mqttDevice(
    url,
    (_topic, _payload, client) => (which === 'broker' ? stop() : client.stream.destroy()),
    { will },
  );
  await retain('status', 'online');
  const device = { driver: 'mqtt', url, status: { topic: 'status' } };
  const run = await runOn({ device, bindings: { supply, fault } }, [
    set('supply', 3),
    collect('fault', '1 s', { count: 0 }),
  ]);
  expect(run).toMatchObject({ outcome: 'error', values: [] });
});

test('the password comes from the environment, and reaches no record', async (context) => {
  const { url } = await mosquitto(context, 'hunter2');
  const { retain } = await mqttDevice(url, () => {}, { username: 'station', password: 'hunter2' });
  await retain('motd', 'your password is hunter2');
  const device = { driver: 'mqtt', url, username: 'station', password: { env: 'BROKER_PASSWORD' } };
  const bindings = { motd: { point: { type: 'text' }, topic: 'motd', retained: true } };
  const rig = rigOf({
    ...benchFiles({ device, bindings }),
    ...procedureFiles([read('motd', { matches: 'password' })]),
  });
  await expect(rig.commission()).rejects.toThrow('BROKER_PASSWORD is not set');
  vi.stubEnv('BROKER_PASSWORD', 'wrong');
  await expect(rig.commission()).rejects.toThrow(/not authorized/i);
  vi.stubEnv('BROKER_PASSWORD', 'hunter2');
  await rig.commission();
  const run = await rig.run();
  expect(run.values).toEqual(['your password is [secret]']);
  expect(JSON.stringify(run)).not.toContain('hunter2');
});
