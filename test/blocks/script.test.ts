import { checkProcedure } from '@benchchain/checks';
import { nodeScriptHost } from '@benchchain/workspace';
import { expect, test } from 'vitest';
import { scratch } from '../support/workspaces.js';
import { inTurn, modelWith, run, stepsFiles } from './harness.js';

const does = {
  type: 'script',
  file: 's.mjs',
  points: ['output_voltage', 'input_voltage', 'fault_reported', 'firmware_version'],
};
const filesFor = (source, more) => stepsFiles([['check', { ...does, ...more }]], { 'local/scripts/s.mjs': source });
const script = (body) => `export default async function (bench, inputs) {\n${body}\n}`;
const runScript = (body, { more, unit = { output_voltage: 3.3 }, ...options } = {}) =>
  run(filesFor(script(body), more), unit, { scripts: nodeScriptHost(scratch()), ...options });
const PASS = "await bench.check('v', await bench.read('output_voltage'), { min: 3 });";

test('a script drives the bench, and the runner judges what it works out', async () => {
  const body = `await bench.listen('fault_reported');
    await bench.set('input_voltage', '12000 mV');
    await bench.wait('20 ms');
    await bench.ask('Look in ' + bench.mode);
    await bench.record('faults', (await bench.collect('fault_reported', '1 s')).length);
    await bench.check('version', await bench.request('firmware_version', { slot: 0 }), { expect: '1.10' });
    const [a, b] = await Promise.all([bench.read('output_voltage'), bench.read('output_voltage')]);
    await bench.check('ripple', b - a, { unit: 'V', max: inputs.most });`;
  const unit = { output_voltage: inTurn(3, 3.5), fault_reported: [], firmware_version: '1.10' };
  const result = await runScript(body, {
    unit,
    more: { with: { most: '500 mV' } },
    served: { firmware_version: { origin: 'operator' } },
  });
  expect(result.log.slice(0, 3)).toEqual(['listen fault_reported', 'set input_voltage 12', 'ask Look in real']);
  expect(result.readings.at(-1)).toMatchObject({
    point: 'ripple',
    value: 0.5,
    bounds: { max: 0.5 },
    origin: 'operator',
    marks: ['computed'],
  });
  expect(result.outcome).toBe('passed');
});

test.each([
  ['', 'error', 'reached no check'],
  ["await bench.check('v', 3, { min: 1 });", 'error', 'Nothing that was measured'],
  [`${PASS} await bench.check('v', 0 / 0, { not: 1 });`, 'error', 'no valid reading'],
  [`${PASS} await bench.check('v', 3, { min: 1, max: inputs.typo });`, 'error', 'max of v is undefined'],
  [`${PASS} await bench.check('v', 3, { minimum: 4 });`, 'error', 'Unknown key "minimum"'],
  [`${PASS} try { await bench.read('power_good'); } catch {}`, 'error', 'not among the points'],
  [`${PASS} bench.read('output_voltage').then((v) => bench.check('late', v, { max: 1 }));`, 'failed', 'late was 3.3'],
  [`${PASS} setTimeout(() => bench.check('late', 3, { max: 1 }), 50);`, 'failed', 'late was 3'],
  [`${PASS}\nnull.x;`, 'error', 'Line 3 threw'],
  [`${PASS} process.exit(0);`, 'error', 'exit code 0'],
])('%j does not pass', async (body, outcome, words) => {
  expect(await runScript(body)).toMatchObject({ outcome, message: expect.stringContaining(words) });
});

test('a script that never returns is ended by its time limit, or by a stop', async () => {
  const spin = "await bench.read('output_voltage'); for (;;);";
  expect(await runScript(spin, { more: { timeout: '300 ms' } })).toMatchObject({
    outcome: 'error',
    message: expect.stringContaining('without a call'),
  });
  const stopping = new AbortController();
  const unit = { output_voltage: () => setTimeout(() => stopping.abort(new Error('stop')), 20) && 3 };
  expect((await runScript(spin, { unit, signal: stopping.signal })).outcome).toBe('aborted');
});

test('the default may be exported by name', () => {
  expect(checkProcedure(modelWith(filesFor('function run() {}\nexport { run as default };')), 'P')).toEqual([]);
});

test.each([
  [script('let a = 1;\nlet = = 2;'), 3, 'does not parse'],
  [`import fs from 'node:fs';\nimport helper from './helper.js';\n${script('')}`, 2, 'cannot import ./helper.js'],
  ['export function run() {}', 1, 'no default'],
])('%j is a finding with its line', (source, line, words) => {
  expect(checkProcedure(modelWith(filesFor(source)), 'P')).toMatchObject([
    { file: 'local/scripts/s.mjs', line, severity: 'error', message: expect.stringContaining(words) },
  ]);
});
