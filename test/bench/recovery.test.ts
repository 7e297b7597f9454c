import { expect, test } from 'vitest';
import { scpiInstrument } from './peers/scripted.js';
import { benchFiles, procedureFiles, rigOf, set } from './rig.js';

const point = { access: 'set' };

/** A bench whose last run could not confirm its safe state, which goes through a matrix and ends by hand. */
async function leftUnsafe() {
  const heard = [];
  const hear = (line) => ({ [line]: () => void heard.push(line) });
  const matrix = await scpiInstrument(hear('CLOS 1'));
  const load = await scpiInstrument(hear('CURR 0'));
  const supply = await scpiInstrument({ 'VOLT 0': () => void supply.errors.push('-300,"Device error"') });
  const peers = Object.entries({ matrix, supply, load });
  const rig = rigOf({
    ...benchFiles({
      devices: Object.fromEntries(peers.map(([name, { tcp }]) => [name, { driver: 'scpi', tcp, timeout: '20 s' }])),
      bindings: {
        volts: { point, device: 'supply', before: { device: 'matrix', send: 'CLOS 1' }, write: 'VOLT {value}' },
        amps: { point, device: 'load', write: 'CURR {value}' },
        heater: { point, unbound: true },
      },
      safe_state: ['amps', 'volts', 'heater'].map((name) => ({ point: name, target: 0 })),
    }),
    ...procedureFiles([set('volts', 5)]),
  });
  await rig.commission();
  expect((await rig.run({ unattended: true })).cleanup_confirmed).toBe(false);
  Object.assign(supply.replies, hear('VOLT 0'));
  heard.length = 0;
  return { rig, heard, matrix };
}

test('discover applies an owed safe state in its order, and names what is left to a person', async () => {
  const { rig, heard } = await leftUnsafe();
  const { notes } = await rig.person('discover_devices', {});
  expect(heard).toEqual(['CURR 0', 'CLOS 1', 'VOLT 0']);
  expect(notes).toContainEqual(expect.stringContaining('No device serves heater'));
});

test('an owed safe state is routed through a device that was made safe in the meantime', async () => {
  const { rig, heard, matrix } = await leftUnsafe();
  await rig.person('discover_devices', { addresses: [matrix.tcp] });
  await rig.commission();
  expect(heard).toEqual(['CURR 0', 'CLOS 1', 'VOLT 0']);
});
