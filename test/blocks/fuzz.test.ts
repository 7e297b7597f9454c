import { buildBlocks, resolverFor } from '@benchchain/chain';
import { proveProcedure } from '@benchchain/runner/prove';
import { hasError } from '@benchchain/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../support/property.js';
import { blocksFiles, modelWith, resolved, run, stepsFiles } from './harness.js';

const resolver = resolverFor(modelWith());
const build = (source) => buildBlocks('local/blocks/b.blocks', source, resolver);

const LINES = [
  'input most : V',
  'let v = output_voltage',
  'let v = ( v + 1 mV ) * 2 / 3',
  'set input_voltage to v',
  'record p = max ( v , 0 ) * input_current in mW',
  'check v between 1 V and 4 V',
  'check last_fault : detail : severity = "info"',
  'check not bit ( status , 3 )',
  'check cells within 2 % of 3 V',
  'request firmware_version with slot = 1 as version',
  'wait until power_good or v > 1 V timeout 30 ms as t',
  'wait until output_voltage is stable within 1 mV for 10 ms timeout 30 ms',
  'average output_voltage over 2 readings as v',
  'ramp input_voltage from 0 to 3 V step 1 V until power_good',
  'listen to fault_reported \n collect fault_reported for 1 s as heard',
  'listen to fault_reported \n time fault_reported where fault_reported : code = 1 timeout 1 s as t',
  'if v > 1 V \n check label matches "a" \n else if power_good \n let v = 0 \n else \n wait 1 s \n end',
  'repeat 2 times as n \n check status >= n \n end',
  'for x in 1 V , 2 V \n let v = x \n end',
  'ask "{v}" for number in V as v',
];
const WORDS = [
  ...new Set(LINES.join(' ').split(' ')),
  '`',
  '"',
  '#',
  '-',
  '1e999',
  '0x',
  'constructor',
  '__proto__',
  '\\',
  '0',
  'count',
  'sqrt',
  'like',
];

/** Sound lines, with a few words replaced, added or dropped. */
const mutated = fc
  .tuple(
    fc.array(fc.constantFrom(...LINES), { maxLength: 6 }),
    fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.array(fc.constantFrom(...WORDS), { maxLength: 2 })), { maxLength: 2 }),
  )
  .map(([lines, edits]) => {
    const words = ['let v = output_voltage', ...lines].join(' \n ').split(' ');
    for (const [at, dropped, added] of edits) words.splice(at % words.length, dropped, ...added);
    return words.join(' ');
  });

test('any text builds to a program or to findings on lines that exist', () => {
  const soup = fc.array(fc.constantFrom(...WORDS), { maxLength: 30 }).map((words) => words.join(' '));
  holds(
    fc.property(fc.oneof(mutated, soup, fc.string({ unit: 'binary' })), (source) => {
      const { findings, body } = build(source);
      expect(hasError(findings) || body.length > 0).toBe(true);
      const lines = source.split(/\r\n|\n|\r/).length;
      for (const { line, message, fix } of findings)
        expect(line >= 1 && line <= lines && Boolean(message && fix)).toBe(true);
    }),
    4000,
  );
});

test('what builds runs without a fault of the interpreter, and passes only on judged readings that all held', async () => {
  const last_fault = { code: 1, detail: { severity: 0, latched: true } };
  const unit = {
    output_voltage: 3,
    input_current: 5,
    status: 2,
    label: 'a',
    cells: [3],
    power_good: true,
    firmware_version: '1',
    ask: 2,
    last_fault,
    fault_reported: [{ at_ms: 1, value: last_fault }],
  };
  const sound = mutated.filter((source) => !hasError(build(source).findings) && build(source).inputs.length === 0);
  await holds(
    fc.asyncProperty(sound, async (source) => {
      const { outcome, message = '', readings } = await run(blocksFiles(source), unit);
      expect(message).not.toMatch(/undefined|not a function|big\.js|NaN/);
      const verdicts = readings.flatMap(({ passed }) => passed ?? []);
      if (outcome === 'passed') expect(new Set(verdicts)).toEqual(new Set([true]));
      expect(outcome).not.toBe('done');
      expect((await proveProcedure(resolved(blocksFiles(source)))).unproven[0]?.reason).not.toBe('wrong-verdict');
    }),
    200,
  );
});

test('arithmetic on constants agrees with whole numbers of microvolts, in any unit and bracketing', () => {
  const amount = fc.tuple(fc.nat(99_999), fc.constantFrom(['uV', 1], ['mV', 1e3], ['V', 1e6]));
  const { sum } = fc.letrec((tie) => ({
    sum: fc.oneof(
      { maxDepth: 3 },
      amount.map(([number, [unit, size]]) => [`${number / size} ${unit}`, number]),
      fc.tuple(tie('sum'), tie('sum')).map(([a, b]) => [`${a[0]} + ${b[0]}`, a[1] + b[1]]),
      fc.tuple(tie('sum'), fc.nat(9), tie('sum')).map(([a, n, b]) => [`${a[0]} - ${n} * (${b[0]})`, a[1] - n * b[1]]),
    ),
  }));
  holds(
    fc.property(sum, ([text, microvolts]) => {
      expect(build(`set input_voltage to ${text}`).body[0].value.value).toBe(microvolts / 1e6);
    }),
    500,
  );
});

test('a proof of limits on a small integer agrees with trying every value', async () => {
  const limit = fc.integer({ min: -2, max: 8 });
  const limits = fc.record({ min: limit, max: limit, above: limit, below: limit, not: limit }, { requiredKeys: [] });
  const point = { name: 'small', access: 'read', type: 'integer', range: { min: 0, max: 5 } };
  await holds(
    fc.asyncProperty(limits, async (criteria) => {
      const { min = -9, max = 9, above = -9, below = 9, not } = criteria;
      const passing = [0, 1, 2, 3, 4, 5].filter((n) => n >= min && n <= max && n > above && n < below && n !== not);
      fc.pre(Object.keys(criteria).length > 0);
      const files = stepsFiles([['check', { type: 'read', point: 'small', ...criteria }]], {
        'points/small.yaml': [point],
      });
      const [doubt] = (await proveProcedure(resolved(files))).unproven;
      expect(doubt?.reason).toBe({ 0: 'cannot-pass', 6: 'cannot-fail' }[passing.length]);
    }),
  );
});
