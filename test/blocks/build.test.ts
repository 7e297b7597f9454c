import { readFileSync } from 'node:fs';
import {
  BLOCK_EXAMPLE,
  BLOCK_FORMS,
  blockUses,
  checksOf,
  Model,
  modelOfSnapshot,
  renameInBlocks,
  resolverFor,
  scriptUses,
  stepsUsing,
  takeSnapshot,
} from '@benchchain/chain';
import { checkProcedure, checkWorkspace } from '@benchchain/checks';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/workspaces.js';
import { blocksFiles, build, filesWith, modelWith, resolved } from './harness.js';

const places = (source) => build(source).findings.map(({ line, rule }) => `${line} ${rule}`);

describe('building', () => {
  test('the examples of the tool and of the manual build, and the manual has every block', () => {
    const manual = readFileSync(`${ROOT}/docs/blocks.md`, 'utf8');
    const examples = Array.from(manual.matchAll(/```blocks\n([^`]*)```/g), (match) => match[1]);
    expect(examples).toHaveLength(2);
    for (const source of [BLOCK_EXAMPLE, ...examples]) expect(build(source).findings).toEqual([]);
    for (const { form } of BLOCK_FORMS) expect(manual.replaceAll('\\|', '|')).toContain(`\`${form}\``);
  });

  test.each([
    ['set input_voltage to 2 A', 'wrong-dimension', 'in V is needed, but this one is in A'],
    ['set input_voltage to 12', 'wrong-dimension', 'as in 12 V'],
    ['set input_voltage to 3,3 V', 'decimal-comma', '"3,3"'],
    ['set input_voltage to 3 mv', 'wrong-dimension', 'letter case'],
    ['set duty to 50', 'wrong-dimension', '50 %'],
    ['check duty <= 5', 'wrong-dimension', '5 %'],
    ['check output_voltage + input_current > 0', 'wrong-dimension', 'mA'],
    ['check output_voltage * input_current < 3 V', 'wrong-dimension', 'in W'],
    ['check level + level > 0', 'wrong-dimension', 'dB'],
    ['check duty within 2 % of 50 %', 'unit-mismatch', 'relative or absolute'],
    ['check output_voltage / 5 V * 100 >= 85 %', 'wrong-dimension', '* 100'],
    ['record share = 100 * output_voltage / 5 V in %', 'wrong-dimension', '* 100'],
    ['check abs(100 * output_voltage) / 5 V >= 85 %', 'wrong-dimension', '* 100'],
    ['wait until level is stable within 1 dB for 2 s timeout 1 s', 'impossible-limits', 'timeout'],
    ['wait 5', 'wrong-dimension', 'ms'],
    ['wait -5 ms', 'out-of-bounds', '7 days'],
    ['set output_voltage to 1 V', 'wrong-access', 'read'],
    ['check input_voltage > 1 V', 'wrong-access', 'set'],
    ['check output_votage > 1 V', 'unknown-point', '"output_voltage"'],
    ['set state to "runing"', 'unknown-value', '"running"'],
    ['set state to 0.5', 'wrong-type', 'running'],
    ['check last_fault:cod = 1', 'unknown-field', '"code"'],
    ['check label > "a"', 'wrong-type', 'a number'],
    ['check label = 1.10', 'wrong-type', 'text'],
    ['check label matches "(?=a)"', 'bad-pattern', 'regular expression'],
    ['check output_voltage between 3.4 V and 3.2 V', 'impossible-limits', 'swapped'],
    ['check output_voltage within -1 % of 3 V', 'impossible-limits', 'swapped'],
    ['check output_voltage', 'block-syntax', 'comparison'],
    ['check output_voltage > 1 V or true', 'block-syntax', 'one value'],
    ['check (output_voltage > 1 V)', 'block-syntax', 'one value'],
    ['check 3 V < 4 V', 'reads-nothing', 'measured'],
    ['check true', 'reads-nothing', 'measured'],
    ['record made_up = 3 V', 'reads-nothing', 'measured'],
    ['wait until true timeout 1 s', 'reads-nothing', 'never change'],
    ['wait until power_good', 'block-syntax', '"timeout"'],
    ['collect fault_reported for 1 s as faults', 'not-listening', 'listen to fault_reported'],
    ['request firmware_version as v', 'missing-key', 'slot'],
    ['ramp input_voltage from 0 to 30 V step 1 uV', 'out-of-bounds', '10000'],
    ['ramp input_voltage from 0 to 30 V step 0', 'out-of-bounds', 'zero'],
    ['repeat 10001 times\nwait 1 s\nend', 'out-of-bounds', '10000'],
    ['repeat 0 times\nwait 1 s\nend', 'out-of-bounds', 'from 1'],
    ['repeat 2 times\nwait 1 s', 'block-syntax', 'no end'],
    ['ask "Set {volts}"', 'braces-left', '{volts}'],
    ['ask “Close the lid”', 'block-syntax', 'straight double quotes'],
    ['sleep 1 s', 'unknown-block', 'which block is missing'],
    ['x = 3', 'unknown-block', 'let x'],
    ['check sqr(output_voltage) > 0', 'unknown-name', '"sqrt"'],
    ['input n: intger', 'unknown-type', '"integer"'],
    ['else', 'block-syntax', 'no if'],
    ['# only a comment', 'block-syntax', 'does nothing'],
    [`wait ${'('.repeat(40)}1 s${')'.repeat(40)}`, 'too-large', 'nested'],
    [`wait 1 s${' + 1 s'.repeat(100)}`, 'too-large', '500'],
    ['#'.repeat(200_001), 'too-large', '200000'],
  ])('mistake %#', (source, rule, words) => {
    const { findings } = build(source);
    expect(findings).toMatchObject([{ rule, line: 1, severity: 'error' }]);
    expect(`${findings[0].message} ${findings[0].fix}`).toContain(words);
  });

  test.each([
    'let part = 100 * output_voltage',
    'let percent = 100\nlet part = percent * output_voltage',
    'average output_voltage * 100 over 2 readings as part',
  ])('a factor of 100 is not lost in a variable: %j', (source) => {
    expect(build(`${source}\ncheck part / 5 V >= 85 %`).findings).toMatchObject([{ rule: 'wrong-dimension' }]);
    expect(build(`${source}\ncheck part / 5 V >= 85`).findings).toEqual([]);
  });

  test('every faulty line is named once, and lines that only depend on one are not', () => {
    const source = 'read nothing as v\ncheck v > 1 V\nfor x in 1 V, 2 A\n  set input_voltage to x\n  wait 1\nend\nend';
    expect(places(source)).toEqual(['1 unknown-point', '3 wrong-dimension', '5 wrong-dimension', '7 block-syntax']);
  });

  test('a variable ends with its body, keeps its type, and an input stays as it was given', () => {
    expect(places('if power_good\nread output_voltage as v\nend\ncheck v > 1 V')).toEqual(['4 unknown-name']);
    expect(places('read output_voltage as v\nread input_current as v\nlet v = true')).toEqual([
      '2 wrong-type',
      '3 wrong-type',
    ]);
    expect(places('input most: V\nread output_voltage as most')).toEqual(['2 duplicate-name']);
    expect(places('if power_good\nlisten to fault_reported\nend\ncollect fault_reported for 1 s as f')).toEqual([
      '4 not-listening',
    ]);
  });

  test('a file as Windows or a word processor saves it gives the same plan', () => {
    const plan = (source) => JSON.stringify(build(source).body, (key, value) => (key === 'text' ? undefined : value));
    const clean = 'set input_voltage to -2 V\ncheck output_voltage >= 3 V\n';
    expect(plan('\ufeffset\tinput_voltage to −2\u00a0V  \r\ncheck output_voltage ≥ 3V # note\r\n')).toBe(plan(clean));
  });

  test.each([
    ['ask "OK?" for yes_no as ok\ncheck ok', [1, 2]],
    ['ask "Volts?" for number in V as v\nlet twice = v * 2\ncheck twice > 1 V', [3]],
    ['ask "Limit?" for number in V as v\ncheck output_voltage > v', [2]],
    ['ask "Say ok" for text as t\nlet v = output_voltage\nif t = "ok"\nlet v = 3 V\nend\ncheck v > 1 V', [6]],
    ['let v = output_voltage\nrepeat 2 times\ncheck v > 1 V\nask "V?" for number in V as v\nend', [3]],
    ['ask "Ambient?" for number in °C as t\nrecord ambient = t\ncheck power_good', []],
  ])('an answer that decides a check is traced: %j', (source, lines) => {
    expect(build(source).operatorVerdicts).toEqual(lines);
  });
});

describe('in a workspace', () => {
  const rules = (files) =>
    checkProcedure(modelWith(files), 'P').map(({ rule, file, line }) => `${file}:${line} ${rule}`);

  test('warnings and errors reach the check of a procedure, at their own lines', () => {
    const source = 'input spare: V\nlet duty = output_voltage / 1 V in %\ncheck duty > 1 %';
    expect(rules(blocksFiles(source, { inputs: { spare: '1 V' } }))).toEqual([
      'local/blocks/b.blocks:1 unused-variable',
      'local/blocks/b.blocks:2 hidden-point',
    ]);
    expect(rules(blocksFiles('wait 1 s\nwait 2'))).toEqual([
      'local/blocks/b.blocks:2 wrong-dimension',
      'steps/test.yaml:1 blocks-do-not-build',
    ]);
    expect(checkWorkspace(modelWith({ 'local/blocks/unused.blocks': 'wait 2' }))).toMatchObject([
      { rule: 'wrong-dimension' },
    ]);
  });

  test('a step must give each input, in its dimension, and a check step needs a check', () => {
    const source = 'input most: V\ncheck output_voltage < most';
    expect(rules(blocksFiles(source))).toEqual(['steps/test.yaml:1 missing-key']);
    expect(rules(blocksFiles(source, { inputs: { most: '1 A', more: 1 } }))).toEqual([
      'steps/test.yaml:1 unknown-key',
      'steps/test.yaml:1 wrong-dimension',
    ]);
    expect(rules(blocksFiles('wait 1 s'))).toEqual(['steps/test.yaml:1 no-criterion']);
  });

  test('the snapshot holds the file and its points, and resolves to the same action', () => {
    const files = blocksFiles('input most: mV\nlet half = most / 2\ncheck output_voltage <= half', {
      inputs: { most: '1 V' },
    });
    const model = modelWith(files);
    const procedure = resolved(files);
    const { action } = procedure.cases[0].rows[0].steps[0];
    const snapshot = JSON.parse(
      JSON.stringify(takeSnapshot(Model.fromFiles(filesWith(files)), [procedure], { parts: [] })),
    );
    expect(snapshot.points.map(({ name }) => name)).toEqual(['output_voltage']);
    expect(resolverFor(modelOfSnapshot(snapshot)).line('check', 'step 1').action).toEqual(action);
    expect(stepsUsing(model, 'output_voltage').map(({ sentence }) => sentence)).toContain('step 1');
    expect(checksOf(action)).toMatchObject([{ name: 'output_voltage', line: 3, bounds: { max: 0.5 } }]);
  });
});

describe('renaming', () => {
  const source =
    '# state: keep\r\nset state to "running"  # state\r\nlet code = last_fault:code\r\ncheck label = "running"\r\nwait state oops\r\n';
  const model = modelWith({ 'local/blocks/b.blocks': source, 'local/scripts/s.mjs': "a('state');\nb('statement');" });
  const renamed = (referent, name) => renameInBlocks(model, referent, name)[0].text;

  test('only what names the thing changes, in lines that do not build too', () => {
    expect(renamed({ point: 'state' }, 'mode')).toBe(
      source.replace('set state', 'set mode').replace('wait state', 'wait mode'),
    );
    expect(renamed({ record_type: 'Fault', field: 'code' }, 'id')).toBe(source.replace(':code', ':id'));
    expect(renamed({ values: model.get('point', 'state').values, value: 'running' }, 'on')).toBe(
      source.replace('"running"', '"on"'),
    );
  });

  test.each(['code', 'step', '5v-rail'])('the point name %s is put in backticks', (name) => {
    expect(renamed({ point: 'label' }, name)).toContain(`check \`${name}\` =`);
  });

  test('uses are listed by line', () => {
    expect(blockUses(model, { point: 'state' }).map(({ line }) => line)).toEqual([2, 5]);
    expect(scriptUses(model, 'state')).toEqual([{ file: 'local/scripts/s.mjs', line: 1, text: "a('state');" }]);
  });
});

test.each([
  ['wait until power_good and lit = 1 timeout 1 s', [2]],
  ['ramp input_voltage from 0 to 5 V step 1 V until power_good and lit = 1', [2]],
  ['if lit = 0\nwait until output_voltage > 99 V timeout 1 ms\nend', [3]],
  ['record seen = lit\nwait until power_good timeout 1 s', []],
])('an answer that decides a wait is a verdict too: %j', (source, lines) => {
  expect(build(`ask "Type 1 if it is lit" for number as lit\n${source}`).operatorVerdicts).toEqual(lines);
});
