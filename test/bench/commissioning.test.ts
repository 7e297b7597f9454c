import { applyChange } from '@benchchain/operations';
import { expect, test } from 'vitest';
import { PERSON } from '../support/memory.js';
import { scpiInstrument } from './peers/scripted.js';
import { benchFiles, findingsOn, procedureFiles, read, rigOf, SETTABLE } from './rig.js';

const PIPELINE = { kind: 'pipeline', name: 'ci', role: 'tester', channel: 'rest' };

async function lab(device = {}, options = {}) {
  const peer = await scpiInstrument();
  const bindings = {
    volts: { point: { ...SETTABLE, unit: 'V' }, write: 'VOLT {value}', query: 'VOLT?' },
    spare: { unbound: true },
  };
  const files = {
    ...benchFiles({ device: { driver: 'scpi', tcp: peer.tcp, ...device }, bindings }),
    ...procedureFiles([read('volts')]),
  };
  const rig = rigOf(files, options);
  const edit = (kind, name, changes) =>
    applyChange({ ...rig.workbench, actor: PERSON }, { operation: 'edit' }, (draft) =>
      draft.update(kind, name, { ...draft.model.get(kind, name), ...changes }),
    );
  return { peer, rig, edit, files };
}

test('a real run needs a commissioned bench, and its record says on what, by whom and of which unit', async () => {
  const { rig, peer } = await lab({ calibration_due: '2999-01-31' });
  await expect(rig.run()).rejects.toThrow('is not commissioned');
  expect(await rig.person('preview_commissioning', { bench: 'lab' })).toMatchObject({
    state: 'never',
    without_ceiling: ['volts'],
    without_safe_state: ['volts'],
    operator_serves: ['spare'],
  });
  expect(peer.connections).toBe(0);
  await rig.commission();
  expect(await rig.run({ serial: 'SN1', operator: 'night shift', labels: { lot: '0042' } })).toMatchObject({
    outcome: 'passed',
    serial: 'SN1',
    operator: 'night shift',
    station: 'lab-1',
    labels: { lot: '0042' },
    definitions_hash: expect.stringMatching(/^\w{64}$/),
    devices: [{ identity: 'Example,PS30,0001,1.0', calibration_due: '2999-01-31' }],
  });
});

test.each([
  ['bench', 'lab', { ceilings: { volts: { max: '5' } } }, 'added ceiling volts'],
  ['bench', 'lab', { bindings: { volts: { device: 'device', query: 'MEAS?' } } }, 'changed row volts'],
  ['point', 'volts', { unit: 'mV' }, 'changed point volts'],
  ['point', 'volts', { type: 'integer' }, 'changed point volts'],
])('a change of the %s %s by %j voids it', async (kind, name, changes, shown) => {
  const { rig, edit } = await lab();
  const { fingerprint } = await rig.commission();
  await edit('point', 'volts', { description: 'Only words.' });
  await edit('point', 'spare', { unit: 'A' });
  expect((await rig.assistant('list_benches')).benches).toMatchObject([{ ready: true, commissioned_by: 'engineer' }]);
  await edit(kind, name, changes);
  await expect(rig.run()).rejects.toThrow(`has changed since it was commissioned: ${shown}`);
  await expect(rig.person('commission_bench', { bench: 'lab', fingerprint })).rejects.toThrow('since you looked');
});

test('a copy of the workspace is not commissioned', async () => {
  const { rig, files } = await lab();
  await rig.commission();
  await expect(rigOf(files, { store: rig.store, root: '/copy' }).run()).rejects.toThrow('is not commissioned');
});

test('a calibration holds through its last day', async () => {
  let now = new Date(2027, 5, 30, 23, 59).getTime();
  const { rig } = await lab({ calibration_due: '2027-06-30' }, { clock: { now: () => now, sleep: async () => {} } });
  await rig.commission();
  expect((await rig.run()).outcome).toBe('passed');
  now += 120_000;
  await expect(rig.run()).rejects.toThrow('was due on 2027-06-30');
  await expect(rig.commission()).rejects.toThrow('was due on 2027-06-30');
});

test('a device that is missing or mute is not signed, and one that was swapped is not written to', async () => {
  const { rig, peer } = await lab({ on_open: 'OUTP ON', timeout: '300 ms' });
  await rig.commission();
  peer.replies['*IDN?'] = 'Example,PS30,0002,1.0';
  expect(await rig.run()).toMatchObject({ outcome: 'error', messages: expect.stringContaining('was commissioned as') });
  expect(peer.writes()).toEqual([]);
  Object.assign(peer.replies, { '*IDN?': undefined, 'SYST:ERR?': undefined });
  await expect(rig.commission()).rejects.toThrow('No answer to *IDN?');
  await peer.unplug();
  await expect(rig.commission()).rejects.toThrow('ECONNREFUSED');
});

test("an assistant's change needs a person's acknowledgement, which is recorded", async () => {
  const { rig } = await lab();
  await rig.assistant('write_binding_row', {
    bench: 'lab',
    point: 'volts',
    row: { device: 'device', query: 'MEAS:VOLT:DC?' },
  });
  await expect(rig.assistant('commission_bench', { bench: 'lab' })).rejects.toThrow('for a person only');
  await rig.commission();
  await expect(rig.run()).rejects.toThrow('No person has reviewed 1 change');
  await expect(rig.as(PIPELINE)('start_run', { bench: 'lab', acknowledge_unreviewed: true })).rejects.toThrow(
    'A person has to review',
  );
  expect(await rig.run({ acknowledge_unreviewed: true })).toMatchObject({
    outcome: 'passed',
    acknowledged: [expect.stringContaining('lab')],
  });
});

test('a driver that is not installed is no finding, until its bench is run', async () => {
  const rig = rigOf({
    ...benchFiles({ device: { driver: 'scip', anything: 1 }, bindings: { p: {} } }),
    ...procedureFiles([read('p')]),
  });
  expect(await rig.findings()).toEqual([]);
  expect(await findingsOn({ device: { driver: 'SCPI' } })).toEqual(['warning: There is no driver "SCPI". Write scpi.']);
  await expect(rig.run()).rejects.toThrow('The driver "scip" is not installed. The stock drivers are sim, scpi');
});
