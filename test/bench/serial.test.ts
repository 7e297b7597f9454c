import { expect, test } from 'vitest';
import { ptyTo } from './peers/programs.js';
import { after, lineDevice } from './peers/scripted.js';
import { benchFiles, collect, procedureFiles, read, rigOf, runOn, set } from './rig.js';

const temperature = { query: 'temp?', reply: 'T=(-?[\\d.]+)' };
const fault = { point: { access: 'events', type: 'Fault' }, event: 'FAULT (\\d+) (.*)' };
const supply = { point: { access: 'set' }, write: 'supply {value}', ack: 'OK' };

test('an echo, a prompt and a log line inside an exchange are no reply', async (context) => {
  const peer = await lineDevice((line) => Buffer.from(`${line}\r\n[ 37.36] link up\r\n[ 37.40] T=99\r\nT=21.5\r\n> `));
  const device = { driver: 'serial', serial: { path: (await ptyTo(context, peer.port)).path }, prompt: '> ' };
  expect(
    (await runOn({ device, bindings: { temperature } }, [read('temperature'), read('temperature')])).values,
  ).toEqual([21.5, 21.5]);
});

test('a board that restarts when it is opened is opened once a run, and is waited for', async () => {
  let deaf = false;
  const peer = await lineDevice(
    () => (deaf ? undefined : 'T=21.5'),
    (socket) => {
      deaf = true;
      setTimeout(() => {
        deaf = false;
        socket.write('T=0 ready\n');
      }, 300);
    },
  );
  const device = { driver: 'serial', tcp: peer.tcp, ready: 'T=0 ready' };
  const rig = rigOf({
    ...benchFiles({ device, bindings: { temperature: { query: 'temp?', reply: 'T=([\\d.]+).*' } } }),
    ...procedureFiles([read('temperature')], [read('temperature')]),
  });
  for (const tool of ['describe_bench', 'read_binding', 'propose_binding']) await rig.assistant(tool, { bench: 'lab' });
  await rig.assistant('list_benches');
  expect(peer.connections).toBe(0);
  await rig.commission();
  expect((await rig.run()).values).toEqual([21.5, 21.5]);
  expect(peer.connections).toBe(2);
});

test('unprompted lines are events, timed from the action before', async () => {
  const peer = await lineDevice((line) => (line === 'supply 3' ? 'FAULT 4001 low supply\nOK\nnoise' : 'OK'));
  const run = await runOn({ device: { driver: 'serial', tcp: peer.tcp }, bindings: { supply, fault } }, [
    set('supply', 3),
    collect('fault', '20 ms', { contains: { code: 4001 } }),
    set('supply', 12),
    collect('fault', '20 ms', { count: 0 }),
  ]);
  expect(run).toMatchObject({ outcome: 'passed', values: [[{ code: 4001, text: 'low supply' }], []] });
});

test('silence counts only while the line is alive', async (context) => {
  const peer = await lineDevice(async () => void (await cable.stop()));
  const cable = await ptyTo(context, peer.port);
  const bindings = { fault, supply: { ...supply, ack: undefined } };
  const run = await runOn({ device: { driver: 'serial', serial: { path: cable.path } }, bindings }, [
    set('supply', 3),
    collect('fault', '1 s', { count: 0 }),
  ]);
  expect(run).toMatchObject({ outcome: 'error', values: [] });
});

test('and, with a ping, only while the device answers', async () => {
  let hung = false;
  const peer = await lineDevice((line) => {
    hung ||= line.startsWith('supply');
    return line === 'ping' ? (hung ? undefined : 'pong') : 'OK';
  });
  const device = { driver: 'serial', tcp: peer.tcp, timeout: '500 ms', ping: { query: 'ping', reply: 'pong' } };
  const run = await runOn({ device, bindings: { supply, fault } }, [
    set('supply', 3),
    collect('fault', '10 ms', { count: 0 }),
  ]);
  expect(run.messages).toContain('No answer within 500 ms');
});

test('a refusal or a wrong acknowledgement is an error', async () => {
  const peer = await lineDevice(() => 'ERR range');
  const run = await runOn({ device: { driver: 'serial', tcp: peer.tcp, error: 'ERR.*' }, bindings: { supply } }, [
    set('supply', 99),
  ]);
  expect(run.messages).toContain('It answered "supply 99" with "ERR range"');
});

test('after a reply that never came, a ping brings the line back in step', async () => {
  const replies = [after(0, undefined), after(0, 'T=22')];
  const peer = await lineDevice((line) => (line === 'ping' ? 'pong' : replies.shift()()));
  const device = { driver: 'serial', tcp: peer.tcp, timeout: '500 ms', ping: { query: 'ping', reply: 'pong' } };
  const run = await runOn({ device, bindings: { temperature } }, [read('temperature')], [read('temperature')]);
  expect(run).toMatchObject({ outcomes: ['error', 'passed'], values: [22] });
});
