import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { workspaceOf } from '../support/workspaces.js';
import { benchFiles, procedureFiles, read, SETTABLE, set } from './rig.js';

const DRIVER = `export default {
  name: 'faulty',
  open: async () => ({
    set: async (_, value) => console.error('set to', value),
    read: async ({ point }) =>
      point.name === 'bare' ? 3.3 : new Promise(() => setTimeout(() => { throw new Error('bad frame'); })),
    async close() {},
  }),
};`;

test('a driver that gives no sample is named, and one that throws outside a call does not cost the safe state', async () => {
  const folder = workspaceOf({
    ...benchFiles({
      device: { driver: 'faulty', timeout: '20 s' },
      bindings: { volts: { point: SETTABLE }, bare: {} },
      safe_state: [{ point: 'volts', target: 0 }],
    }),
    ...procedureFiles([read('bare')], [set('volts', 12), read('volts')]),
    'benchchain.yaml': 'format: 1\ndrivers: [local/faulty.mjs]\n',
    'local/faulty.mjs': DRIVER,
  });
  await cli(folder, ['commission', 'lab', '--yes']);
  const { code, stdout, stderr } = await cli(folder, ['run', '--all', '--bench', 'lab']);
  expect(stderr).toMatch(/set to 12.*bad frame.*set to 0/s);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/faulty must answer with \{ value \}.*ABORTED/s)]);
});

test('a driver that leaves a timer behind does not keep the command from ending', async () => {
  const leak = 'read: async () => ({ value: 3.3, timer: setInterval(() => {}, 1000) })';
  const folder = workspaceOf({
    ...benchFiles({ device: { driver: 'leaky' }, bindings: { volts: {} } }),
    ...procedureFiles([read('volts')]),
    'benchchain.yaml': 'format: 1\ndrivers: [local/leaky.mjs]\n',
    'local/leaky.mjs': `export default { name: 'leaky', open: async () => ({ ${leak}, async close() {} }) };`,
  });
  await cli(folder, ['commission', 'lab', '--yes']);
  expect((await cli(folder, ['run', '--all', '--bench', 'lab', '--json'])).json.outcome).toMatch(/passed|done/);
});
