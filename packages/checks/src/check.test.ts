import { Model } from '@benchchain/chain';
import { describe, expect, test } from 'vitest';
import { filesOf } from '../../../test/support/workspaces.js';
import { checkProcedure, checkWorkspace } from './check.js';
import { defineRule } from './rule.js';

const CONVERTER = filesOf();
const modelWith = (files) => Model.fromFiles({ ...CONVERTER, ...files });
const places = (findings) => findings.map(({ rule, severity, file, line }) => `${file}:${line} ${severity} ${rule}`);

/** The lines stand from line 5 of the procedure's file on. */
const procedureOf = (...lines) =>
  `name: P\ncases:\n  - name: C\n    steps:\n${lines.map((line) => `    ${line}\n`).join('')}`;
const GOOD = '  - check: power good is signalled';

test('the example workspace is clean', () => {
  expect(checkWorkspace(modelWith({}))).toEqual([]);
});

describe('a line of a case', () => {
  test.each([
    ['check: power god is signalled', 'undefined-step', 'Did you mean "power good is signalled"?'],
    ['check: Power good is signalled', 'undefined-step', 'Did you mean "power good is signalled"?'],
    ['action: power good is signalled', 'wrong-kind', 'Write "check: power good is signalled"'],
    ['action: the load draws {current}', 'braces-left', '<current>'],
    ['action: the load draws <load>', 'missing-column', 'Add the column'],
    ['action: the load draws 2 V', 'wrong-dimension', 'in A'],
    ['action: the load draws a lot', 'wrong-type', '3.3'],
    ['action: the load draws 1,5 A', 'decimal-comma', 'decimal point'],
    ['action: the output settles for 20', 'wrong-dimension', '20 ms or 20 s'],
    ['check: the output is between 3.4 and 3.2 V', 'impossible-limits', 'swapped'],
    ['check: the output is 3.3 within 100 mV', 'unit-mismatch', '3.3 mV or 3.3 V'],
    ['check: the last fault is a supply fault of severity critcal', 'unknown-value', '"critical"'],
    ['check: firmware slot 0.5 holds version 1', 'wrong-type', 'integer'],
    ['check: the output is between 1 and 2 V within 3 V', 'ambiguous-sentence', 'Reword'],
  ])('%s: %s', (line, rule, fix) => {
    const findings = checkProcedure(modelWith({ 'procedures/p.yaml': procedureOf(GOOD, `  - ${line}`) }), 'P');
    expect(places(findings)).toEqual([`procedures/p.yaml:6 error ${rule}`]);
    expect(findings[0].fix).toContain(fix);
  });
});

describe('a variants table', () => {
  const LOAD = '  - action: the load draws <load>';
  test.each([
    [['variants: []'], '7 error empty-variants'],
    [['variants:'], '7 error empty-variants'],
    [['variants:', '  - { load: 1 A, spare: 2 }'], '8 error unused-column'],
    [['variants:', '  - { load: 1 A }', '  - {}'], '9 error missing-column'],
    [['variants:', '  - { load: 1 A }', '  - { load: 1 V }'], '9 error wrong-dimension'],
  ])('%j', (table, found) => {
    const findings = checkProcedure(modelWith({ 'procedures/p.yaml': procedureOf(GOOD, LOAD, ...table) }), 'P');
    expect(places(findings)).toEqual([`procedures/p.yaml:${found}`]);
  });

  test('a column named like a property of every object is still missing', () => {
    const text = procedureOf(GOOD, LOAD, '  - action: the load draws <constructor>', 'variants: [{ load: 1 A }]');
    expect(places(checkProcedure(modelWith({ 'procedures/p.yaml': text }), 'P'))).toEqual([
      'procedures/p.yaml:7 error missing-column',
    ]);
  });
});

test('preparation and clean-up are checked too, and take no columns', () => {
  const text = `${procedureOf(GOOD, 'before:', '  - action: the load draws <load>', 'after:', '  - action: nothing')}before_procedure:\n  - setup: nothing\nbefore_each:\n  - setup: the load draws 1 A\nafter_procedure:\n  - action: the load draws {x}\n`;
  expect(
    checkProcedure(modelWith({ 'procedures/p.yaml': text }), 'P').map(({ line, rule }) => `${line} ${rule}`),
  ).toEqual(['7 missing-column', '9 undefined-step', '11 undefined-step', '13 wrong-kind', '15 braces-left']);
});

describe('a step', () => {
  test.each([
    ['check', '{ type: read, point: gone, min: 1 }', 'unknown-point'],
    ['check', '{ type: read, point: input_voltage, min: 1 }', 'wrong-access'],
    ['action', '{ type: set, point: output_voltage, target: 1 }', 'wrong-access'],
    ['check', '{ type: read, point: output_voltage }', 'no-criterion'],
    ['check', '{ type: read, point: last_fault, fields: { code: {} } }', 'no-criterion'],
    ['check', '{ type: read, point: last_fault, fields: { cod: { min: 1 } } }', 'unknown-field'],
    ['check', '{ type: read, point: power_good, min: 1 }', 'wrong-type'],
    ['check', '{ type: read, point: output_voltage, above: 3, below: 3 }', 'impossible-limits'],
    ['action', '{ type: ask, text: "Turn it to {angle}." }', 'braces-left'],
    ['setup', '{ type: serial, pattern: "(" }', 'bad-pattern'],
  ])('%s %s: %s', (kind, does, rule) => {
    const files = {
      'steps/s.yaml': `- kind: ${kind}\n  sentence: it is so\n  does: ${does}\n`,
      'procedures/p.yaml': procedureOf(GOOD, `  - ${kind}: it is so`),
    };
    expect(places(checkProcedure(modelWith(files), 'P'))).toEqual([`steps/s.yaml:3 error ${rule}`]);
    expect(checkProcedure(modelWith(files), 'End of line')).toEqual([]);
  });
});

test('a case without a check is a warning', () => {
  const findings = checkProcedure(
    modelWith({ 'procedures/p.yaml': procedureOf('  - action: the load draws 1 A') }),
    'P',
  );
  expect(places(findings)).toEqual(['procedures/p.yaml:3 warning judges-nothing']);
});

test.each([
  ['points/more.yaml', '- { name: power_good, access: read, type: boolean }'],
  ['points/more.yaml', '- { name: Power_Good, access: read, type: boolean }'],
  ['procedures/other.yaml', procedureOf(GOOD).replace('name: P', 'name: END OF LINE')],
  ['procedures/other.yaml', `${procedureOf(GOOD)}  - { name: c, steps: [{ check: power good is signalled }] }\n`],
  ['steps/more.yaml', '- { kind: setup, sentence: "the load draws {amps}", does: { type: wait, for: "{amps}" } }'],
])('a second definition of a name in %s is found', (file, text) => {
  expect(checkWorkspace(modelWith({ [file]: text }))).toContainEqual(
    expect.objectContaining({ rule: 'duplicate-name', file }),
  );
});

test('a type that contains itself, or names none, is found', () => {
  const findings = checkWorkspace(
    modelWith({ 'types/t.yaml': '- name: A\n  fields:\n    a: { type: A }\n    b: { type: numbr }\n' }),
  );
  expect(places(findings)).toEqual(['types/t.yaml:3 error circular-type', 'types/t.yaml:4 error unknown-type']);
});

test('a step file that does not load stops every procedure, and another procedure only itself', () => {
  expect(places(checkProcedure(modelWith({ 'steps/s.yaml': '- a: [\n' }), 'End of line'))).toEqual([
    'steps/s.yaml:2 error file-does-not-load',
  ]);
  const model = modelWith({ 'procedures/p.yaml': 'name: P\ncasse: []\n' });
  expect(places(checkProcedure(model, 'End of line'))).toEqual(['procedures/p.yaml:2 warning unknown-key']);
  expect(checkProcedure(model, 'P')[0]).toMatchObject({ severity: 'error', fix: 'Did you mean "cases"?' });
});

test('a misspelt key is an error that hides no other fault, and makes none of the uses of its definition', () => {
  const model = modelWith({
    'steps/power.yaml': CONVERTER['steps/power.yaml'].replace('expect: true }', 'expect: true, evry: 1 s }'),
    'procedures/p.yaml': procedureOf(GOOD, '  - check: nothing', 'tgas: []'),
  });
  expect(places(checkProcedure(model, 'P')).sort()).toEqual([
    'procedures/p.yaml:6 error undefined-step',
    'procedures/p.yaml:7 error unknown-key',
    'steps/power.yaml:35 error unknown-key',
  ]);
});

test("a team's rule gets its file and line", () => {
  const covers = defineRule({
    code: 'needs-requirement',
    severity: 'error',
    *case({ definition }) {
      if (!definition.covers) yield { message: 'It covers nothing.', fix: 'Add covers.' };
    },
  });
  expect(checkProcedure(modelWith({}), 'End of line', { rules: [covers] }).map(({ line }) => line)).toEqual([27, 31]);
});
