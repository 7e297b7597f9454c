import { rmSync } from 'node:fs';
import { benchToolset, localMachine, stockDrivers } from '@benchchain/bench';
import { latestRun, openQuestion } from '@benchchain/operations';
import { Lock } from '@benchchain/workspace';
import { expect, test } from 'vitest';
import { inMemory } from '../support/memory.js';
import { scratch } from '../support/workspaces.js';
import { eventually } from './peers/programs.js';
import { scpiInstrument } from './peers/scripted.js';
import { benchFiles, procedureFiles, read, resultOf, rigOf, SETTABLE, set } from './rig.js';

const SAFE = ['CURR 0', 'VOLT 0', 'OUTP OFF'];
const LONG_WAIT = { type: 'wait', for: '60 s' };

function supplyBench({ tcp }, more = {}) {
  return {
    device: { driver: 'scpi', tcp, timeout: '20 s', on_open: ['OUTP ON'], on_close: ['OUTP OFF'] },
    bindings: {
      volts: { point: { ...SETTABLE, unit: 'V' }, write: 'VOLT {value}', query: 'VOLT?' },
      amps: { point: { access: 'set', unit: 'A' }, write: 'CURR {value}' },
      by_hand: { point: { access: 'set', unit: 'V' }, unbound: true },
    },
    ceilings: { volts: { min: 0, max: '24000 mV' }, by_hand: { max: 5 } },
    safe_state: [
      { point: 'amps', target: 0 },
      { point: 'volts', target: 0 },
    ],
    ...more,
  };
}

async function commissioned(bench, cases, options) {
  const rig = rigOf({ ...benchFiles(bench), ...procedureFiles(...cases) }, options);
  await rig.commission();
  return rig;
}

test('a set beyond a ceiling is refused, also where the operator would do it, and the safe state follows in order', async () => {
  const peer = await scpiInstrument();
  const rig = await commissioned(supplyBench(peer), [
    [set('volts', 24)],
    [set('volts', 24.001), read('volts')],
    [set('volts', -1)],
    [set('by_hand', 6)],
  ]);
  expect(peer.writes()).toEqual([]);
  const run = await rig.run();
  expect(run).toMatchObject({ outcomes: ['done', 'error', 'error', 'error'], values: [], cleanup_confirmed: true });
  expect(run.messages).toContain('24.001 V is outside the ceiling of volts (0 V to 24 V)');
  expect(peer.writes()).toEqual(['OUTP ON', 'VOLT 24', ...SAFE]);
});

test('a stop in a long wait keeps the readings, and runs clean-up and the safe state', async () => {
  const peer = await scpiInstrument();
  const rig = await commissioned(supplyBench(peer), [
    { steps: [set('volts', 12), read('volts'), LONG_WAIT], after: [set('volts', 1)] },
  ]);
  const handle = await rig.start();
  await eventually(() => expect(latestRun(rig.store).progress.step).toBe('step 3'));
  await rig.person('stop_run');
  expect(await resultOf(handle)).toMatchObject({ outcome: 'aborted', values: [12], cleanup_confirmed: true });
  expect(peer.writes()).toEqual(['OUTP ON', 'VOLT 12', 'VOLT 1', ...SAFE]);
});

test('a stop while the instrument hangs in a query still gets the safe state through', async () => {
  const peer = await scpiInstrument({ 'VOLT?': () => new Promise(() => {}) });
  const handle = await (await commissioned(supplyBench(peer), [[read('volts')]])).start();
  await eventually(() => expect(peer.heard).toContain('VOLT?'));
  handle.stop('enough');
  expect(await resultOf(handle)).toMatchObject({ outcome: 'aborted', cleanup_confirmed: true });
  expect(peer.writes()).toEqual(['OUTP ON', ...SAFE]);
});

test('a connection that breaks fails the run, and is made again for the safe state', async () => {
  const peer = await scpiInstrument({ 'VOLT 12': (socket) => void socket.destroy() });
  const run = await (await commissioned(supplyBench(peer), [[set('volts', 12)], [read('volts')]])).run();
  expect(run).toMatchObject({ outcomes: ['error', 'error'], cleanup_confirmed: true });
  expect(peer.writes()).toEqual(['OUTP ON', 'VOLT 12', ...SAFE]);
});

test('a safe state that fails is an error, all of it is tried, and another workspace then applies it first', async () => {
  const peer = await scpiInstrument({ 'CURR 0': () => void peer.errors.push('-300,"Device error"') });
  const folder = scratch();
  const other = await commissioned(supplyBench(peer, { safe_state: [] }), [[read('volts')]], {
    folder,
    root: '/other',
  });
  const first = await (await commissioned(supplyBench(peer), [[read('volts')]], { folder })).run();
  expect(first).toMatchObject({ outcome: 'error', outcomes: ['passed'], cleanup_confirmed: false });
  expect(peer.writes()).toEqual(['OUTP ON', ...SAFE]);

  peer.heard.length = 0;
  expect((await other.run()).messages).toMatch(/failed again.*-300.*unsafe\.json/);
  expect(peer.writes()).toEqual(SAFE);

  delete peer.replies['CURR 0'];
  peer.heard.length = 0;
  expect(await other.run()).toMatchObject({
    outcome: 'passed',
    notes: [expect.stringContaining(`Run ${first.id} left device`)],
  });
  expect(peer.writes()).toEqual([...SAFE, 'OUTP ON', 'OUTP OFF']);
  expect((await other.run()).notes).toEqual([]);
});

test('a device is in one run at a time, whatever the workspace', async () => {
  const peer = await scpiInstrument();
  const folder = scratch();
  const other = await commissioned(supplyBench({ tcp: `localhost:${peer.port}` }), [[read('volts')]], {
    folder,
    root: '/other',
  });
  const handle = await (await commissioned(supplyBench(peer), [[LONG_WAIT]], { folder })).start();
  await eventually(() => expect(peer.heard).toContain('OUTP ON'));
  await expect(other.run()).rejects.toThrow('"device" is in use');
  await expect(other.person('read_point', { bench: 'lab', point: 'volts' })).rejects.toThrow('is in use');
  handle.stop('enough');
  await handle.finished;
  expect((await other.run()).outcome).toBe('passed');
});

test.runIf(process.platform === 'linux')('a device stays locked for those who do not see its lock file', () => {
  const folder = scratch();
  const machine = localMachine({ root: '/workspace', folder, lock: (file) => new Lock(() => file) });
  const claim = machine.claim('127.0.0.1:1');
  rmSync(folder, { recursive: true });
  expect(machine.claim('127.0.0.1:1')).toBeUndefined();
  claim.release();
  const again = machine.claim('127.0.0.1:1');
  expect(again).toBeDefined();
  again.release();
});

test('the names of this computer are one address for every driver', async () => {
  const claimed = [];
  const machine = { workspace: '', claim: (address) => void claimed.push(address) };
  const host = { drivers: stockDrivers('/workspace'), machine };
  for (const name of ['127.0.0.1', 'LocalHost', '[::1]']) {
    const addresses = [`${name}:1`, `http://${name}:1`, `mqtt://${name}:1`];
    await inMemory(undefined, { operations: benchToolset(host) }).person('discover_devices', { addresses });
  }
  expect([...new Set(claimed)]).toEqual(['127.0.0.1:1', 'http://127.0.0.1:1/', '127.0.0.1:1/']);
});

test('the operator serves unbound points within the run, and those of the safe state', async () => {
  const peer = await scpiInstrument();
  const rig = await commissioned(supplyBench(peer, { safe_state: [{ point: 'by_hand', target: 0 }] }), [
    [set('by_hand', 3), read('volts')],
  ]);
  const handle = await rig.start();
  for (const text of ['Set by_hand to 3 V.', 'Set by_hand to 0 V.']) {
    await eventually(() => expect(openQuestion(latestRun(rig.store))?.text).toBe(text));
    await rig.person('respond', { question_id: openQuestion(latestRun(rig.store)).id, value: 'confirm' });
  }
  expect(await resultOf(handle)).toMatchObject({ outcome: 'passed', cleanup_confirmed: true });
});

test('a trial of one row keeps to the ceiling, and ends in the safe state', async () => {
  const peer = await scpiInstrument();
  const rig = rigOf(benchFiles(supplyBench(peer)));
  await expect(rig.person('set_point', { bench: 'lab', point: 'volts', value: 25 })).rejects.toThrow(
    'outside the ceiling',
  );
  expect(peer.connections).toBe(0);
  const tried = await rig.person('set_point', { bench: 'lab', point: 'volts', value: '500 mV', read: ['volts'] });
  expect(tried).toMatchObject({ ok: true, readings: [{ value: 0.5, shown: '0.5 V', origin: 'instrument' }] });
  expect(peer.writes()).toEqual(['OUTP ON', 'VOLT 0.5', ...SAFE]);

  await rig.assistant('write_binding_row', {
    bench: 'lab',
    point: 'volts',
    row: { device: 'device', query: 'VOLT 29;VOLT?' },
  });
  await expect(rig.person('read_point', { bench: 'lab', point: 'volts' })).rejects.toThrow('No person has reviewed');
});

test('a driver that ignores its signal is left behind at the time limit', async () => {
  const sets = [];
  const deaf = {
    name: 'deaf',
    open: async () => ({
      read: () => new Promise(() => {}),
      set: async (_, value) => void sets.push(value),
      async close() {},
    }),
  };
  const bench = {
    device: { driver: 'deaf', timeout: '20 ms' },
    bindings: { p: { point: SETTABLE } },
    safe_state: [{ point: 'p', target: 0 }],
  };
  expect((await (await commissioned(bench, [[read('p')]], { drivers: [deaf] })).run()).messages).toBe(
    'device: No answer within 20 ms.',
  );
  expect(sets).toEqual([0]);
});
