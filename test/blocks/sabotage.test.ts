import { readFileSync } from 'node:fs';
import * as chain from '@benchchain/chain';
import { proveProcedure } from '@benchchain/runner/prove';
import * as schema from '@benchchain/schema';
import { transformSync } from 'esbuild';
import { expect, test, vi } from 'vitest';
import { ROOT } from '../support/workspaces.js';
import { blocksFiles, resolved, stepsFiles } from './harness.js';

// Each test edits the source of the runner's comparisons, puts that in their place, and expects the proof to notice.

const current = vi.hoisted(() => ({}));
vi.mock('../../packages/runner/src/judge.js', async (original) => ({
  ...(await original()),
  judge: (bounds, value) => current.judge(bounds, value),
}));

const SOURCE = readFileSync(`${ROOT}/packages/runner/src/judge.ts`, 'utf8');

async function reasonsWith(source, files) {
  const module = { exports: {} };
  const { code } = transformSync(source, { loader: 'ts', format: 'cjs' });
  new Function('module', 'require', code)(module, (name) => (name.endsWith('chain') ? chain : schema));
  current.judge = module.exports.judge;
  return (await proveProcedure(resolved(files))).unproven.map(({ reason }) => reason);
}

const check = (point, criteria) => stepsFiles([['check', { type: 'read', point, ...criteria }]]);
const volts = (criteria) => check('output_voltage', criteria);

test.each([
  ['number >= bounds.min', 'number > bounds.min', volts({ min: 3, max: 4 })],
  ['number >= bounds.min', 'true', volts({ min: 3, max: 4 })],
  ['number <= bounds.max', 'number < bounds.max', volts({ nominal: 3.3, tolerance: '2%' })],
  ['number <= bounds.max', 'number <= bounds.max + 1e-9', volts({ max: 3.35 })],
  ['number > bounds.above', 'number >= bounds.above', volts({ above: 0 })],
  ['number < bounds.below', 'number <= bounds.below', check('status', { below: 8 })],
  ['!sameData(value, bounds.expect)', 'false', check('power_good', { expect: true })],
  ['!sameData(value, bounds.expect)', '!value.startsWith(bounds.expect)', check('label', { expect: '1.1' })],
  ['sameData(value, bounds.not)', 'false', check('state', { not: 'tripped' })],
  ['matchesPattern(bounds.matches, value)', 'true', check('label', { matches: '^v\\d$' })],
  [
    'Object.entries(bounds.fields).every',
    'Object.entries(bounds.fields).some',
    check('last_fault', { fields: { code: 1, 'detail:latched': true } }),
  ],
  ['list.some(', 'list.every(', check('fault_log', { contains: { code: 7 } })],
  ['list.every(', 'list.some(', check('cells', { min: 3 })],
  [
    'judge(count, list.length)',
    'true',
    stepsFiles([['check', { type: 'collect', point: 'fault_reported', for: '1 s', count: 0 }]]),
  ],
  ['number <= bounds.max', 'number < bounds.max', blocksFiles('check output_voltage <= 3 V')],
  ['number >= bounds.min', 'true', blocksFiles('check output_voltage * input_current >= 2 W')],
])('%s broken into %s is noticed', async (right, wrong, files) => {
  expect(SOURCE).toContain(right);
  expect(await reasonsWith(SOURCE, files)).toEqual([]);
  expect(await reasonsWith(SOURCE.replace(right, wrong), files)).toEqual(['wrong-verdict']);
});
