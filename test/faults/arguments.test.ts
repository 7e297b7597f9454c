import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { EFFORT, holds } from '../support/property.js';
import { filesOf, scratch, writeFiles } from '../support/workspaces.js';

const REAL = [
  'End of line',
  'Output holds under load',
  'output_voltage',
  'input_voltage',
  'power good is signalled',
  'the load draws {current}',
  'Fault',
  'code',
  'simulated',
  'line-1',
  'steps',
  'steps/power.yaml',
  'production',
  '1',
];
const AWKWARD = [
  '',
  ' ',
  '..',
  '../outside',
  '../../outside.yaml',
  'a/../../b',
  'C:\\x',
  'CON',
  '__proto__',
  'constructor',
  '\0',
  '\ud800',
  '{',
  '{a}{b}',
  '<x>',
  '(a+)+$',
  '-1',
  '1e999',
  '0123',
  'é'.repeat(400),
  "'; DROP TABLE runs; --",
  '=1+1',
  'a\nb: c',
];
const text = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...REAL) },
  { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
  fc.string({ unit: 'binary', maxLength: 8 }),
);
const KEYS = [
  'type',
  'point',
  'check',
  'action',
  'name',
  'min',
  'max',
  'matches',
  'fields',
  'device',
  'value',
  'for',
  'steps',
  'cases',
  'kind',
  'sentence',
  'does',
  'constructor',
];
const anything = fc.anything({
  key: fc.constantFrom(...KEYS),
  values: [text, fc.constantFrom('read', 'set', 'wait', 'number'), fc.integer(), fc.boolean(), fc.constant(null)],
  maxDepth: 2,
  maxKeys: 3,
});

/** Mostly of the published type, so that the arguments get past validation and reach the tool. */
function argumentsFor(schema) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'string') return text;
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'integer' || schema.type === 'number') return fc.constantFrom(0, 1, 2, -1, 2 ** 53);
  if (schema.type === 'array') return fc.array(argumentsFor(schema.items), { maxLength: 3 });
  if (!schema.properties)
    return schema.type === 'object'
      ? fc.dictionary(fc.oneof(text, fc.constantFrom(...KEYS)), anything, { maxKeys: 3 })
      : anything;
  const fields = Object.entries(schema.properties).map(([name, field]) => {
    const value = argumentsFor(field);
    return [
      name,
      schema.required?.includes(name) ? value : fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, value),
    ];
  });
  return fc.record(Object.fromEntries(fields));
}

test('no arguments make a tool crash, hang, break a file or write outside the workspace', {
  timeout: 120_000 * EFFORT,
}, async () => {
  const parent = scratch();
  const workspace = writeFiles(join(parent, 'a/workspace'), filesOf());
  await cli(workspace, ['run', '--all', '--bench', 'simulated', '--unattended', '--serial', 'BK000001']);
  const { client, call } = await connect(workspace);
  const { tools } = await client.listTools();
  const calls = fc.oneof(
    ...tools.map(({ name, inputSchema }) => fc.tuple(fc.constant(name), argumentsFor(inputSchema))),
  );
  let accepted = 0;
  await holds(
    fc.asyncProperty(fc.noShrink(calls), async ([name, args]) => {
      const result = await call(name, { ...args, ...('wait_seconds' in args && { wait_seconds: 0 }) });
      // A refusal is an answer. "Failed" is an exception that nobody expected.
      expect(result.content[0].text).not.toMatch(/^Failed/);
      if (!result.isError) accepted++;
      if (!result.isError && ['start_dry_run', 'run_suite'].includes(name)) await call('stop_run');
    }),
    1500,
  );
  expect(accepted).toBeGreaterThan(150);
  expect([readdirSync(parent), readdirSync(join(parent, 'a'))]).toEqual([['a'], ['workspace']]);
  expect((await call('about')).structuredContent.files_not_loading).toEqual([]);
});
