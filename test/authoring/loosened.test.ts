import { callOperation, updateTestCase } from '@benchchain/operations';
import { refuse } from '@benchchain/schema';
import { describe, expect, test } from 'vitest';
import { ASSISTANT } from '../support/memory.js';
import { BETWEEN, EOL, EXTRAS, HIGH, LOAD, refusal, workspace } from './workspace.js';

const between = (low, high) => ({ check: `the output is between ${low} and ${high} V` });
const [stimulus, quiet] = [{ action: 'the input changes to 28 V' }, { check: 'no fault is reported for 50 ms' }];
const high = (...steps) => ['update_test_case', { procedure: EOL, name: HIGH, steps }];
const rows = (...variants) => [
  'update_test_case',
  { procedure: EOL, name: LOAD, variants: variants.map(([load, tolerance]) => ({ load, tolerance })) },
];
const does = (sentence, action) => ['change_step_action', { sentence, does: action }];
const voltage = (criteria) => does(BETWEEN, { type: 'read', point: 'output_voltage', ...criteria });
const fault = (fields) =>
  does('the last fault is a supply fault of severity {severity}', { type: 'read', point: 'last_fault', fields });
const severity = { 'detail:severity': '{severity}' };
const part = (vout) => ['save_part', { name: 'BK33', characteristics: { vout } }];
const blocks = (from, to) => [
  'build_blocks',
  { file: 'droop', source: EXTRAS['local/blocks/droop.blocks'].replace(from, to) },
];
const droop = (most) => [
  'update_test_case',
  {
    procedure: 'Modes',
    name: 'Droop',
    steps: [{ check: `the droop in eco is at most ${most}` }, { check: 'the output meets the datasheet' }],
  },
];

describe('a diff says in words', () => {
  test.each([
    [
      'a wider line',
      high(stimulus, quiet, between(3.2, 3.35)),
      'had to be 3.25 V to 3.35 V, and may now be 3.2 V to 3.35 V',
    ],
    ['a shifted window', high(stimulus, quiet, between(3.3, 3.4)), 'LIMIT LOOSENED'],
    [
      'another step on the point',
      high(stimulus, quiet, { check: 'the output is 3.3 V within 5%' }),
      'may now be 3.135 V to 3.465 V',
    ],
    [
      'a wider line behind a new one',
      high(between(3.25, 3.35), stimulus, quiet, between(3, 4)),
      'may now be 3 V to 4 V',
    ],
    ['a line taken out', high(stimulus, quiet), 'CHECK REMOVED'],
    [
      'a shorter watch',
      high(stimulus, { check: 'no fault is reported for 1 ms' }, between(3.25, 3.35)),
      'watched for 1 ms, not 50 ms',
    ],
    ['retries', ['update_test_case', { procedure: EOL, name: HIGH, retries: 3 }], 'retries went from 0 to 3'],
    [
      'a variants cell',
      rows(['100 mA', '1%'], ['1.5 A', '3%'], ['3 A', '100 mV']),
      'row 2: "the output is 3.3 V within 3%"',
    ],
    ['a row taken out', rows(['100 mA', '1%'], ['3 A', '100 mV']), 'row 2: the row was deleted, with 2 checks'],
    ["a step's criteria", voltage({ min: '{low}', max: '9' }), 'may now be 3.25 V to 9 V'],
    ['new polling', voltage({ min: '{low}', max: '{high}', within: '2 s' }), 'may now take 2000 ms'],
    ['another point', voltage({ point: 'mode', min: 0 }), 'no longer holds output_voltage'],
    ['a field no longer judged', fault(severity), 'LIMIT LOOSENED'],
    ['a wider field', fault({ ...severity, code: { min: 0, max: 4999 } }), 'code 0 to 4999'],
    [
      'a named value renumbered',
      ['update_data_point', { name: 'mode', values: { idle: 0, eco: 5, boost: 2 } }],
      'had to be eco, and those words now stand for other values',
    ],
    ['a part', part({ min: 3.2, max: 3.5, unit: 'V' }), 'for the part "BK33" had to be 3.2 V to 3.4 V'],
    ["a part's unit", part({ min: 3.2, max: 3.4, unit: 'mV' }), 'may now be 0.0032 V'],
    ['an input of a block file', droop('80 mV'), 'LIMIT LOOSENED'],
    ['a limit in a block file', blocks('<= most', '<= most * 2'), 'LIMIT LOOSENED'],
    [
      'a check in a block file put under a condition',
      blocks(/(check last.*)/, 'if unloaded > 9 V\n$1\nend'),
      'may be looser',
    ],
    ['a deleted case', ['delete_test_case', { procedure: EOL, name: HIGH }], 'it was deleted, with 2 checks'],
    [
      'a case moved out',
      ['move_test_case', { procedure: EOL, name: HIGH, to_procedure: 'Modes' }],
      `moved out of "${EOL}"`,
    ],
  ])('%s', async (_, [tool, args], expected) => {
    const { assistant, person } = workspace();
    await assistant(tool, args);
    const [entry] = (await person('history', { id: 1, limit: 9 })).diffs;
    const [first] = (await person('list_unreviewed', { limit: 9 })).changes;
    for (const { loosened } of [entry, first]) expect(loosened.map(({ text }) => text).join('\n')).toContain(expected);
  });

  test("a point's unit, where limits are bare numbers", async () => {
    const { assistant } = workspace({
      'points/leak.yaml': '- { name: leak, access: read, type: number, unit: uA }',
      'steps/leak.yaml': '- { kind: check, sentence: it is tight, does: { type: read, point: leak, max: 5 } }',
      'procedures/leak.yaml': 'name: Leak\nbefore_each:\n  - check: it is tight',
    });
    const { loosened } = await assistant('update_data_point', { name: 'leak', unit: 'mA' });
    expect(loosened).toEqual([
      'LIMIT LOOSENED in procedure "Leak": "it is tight": leak had to be at most 5 uA, and may now be at most 5 mA.',
    ]);
  });
});

test.each([
  ['a tighter line', high(stimulus, quiet, between(3.28, 3.32))],
  ['the same limits in other words', high(stimulus, quiet, { check: 'the output is 3300 mV within 50 mV' })],
  ['lines in another order', high(stimulus, between(3.25, 3.35), quiet)],
  ['a line added', high(stimulus, between(1, 9), quiet, between(3.25, 3.35))],
  ['rows reordered and added', rows(['3 A', '100 mV'], ['2 A', '9%'], ['1.5 A', '2%'], ['100 mA', '1%'])],
  ['exclusive limits', voltage({ above: '{low}', below: '{high}' })],
  ['the same integers', fault({ ...severity, code: { above: 3999, below: 5000 } })],
  ['a unit where every limit has its own', ['update_data_point', { name: 'load_current', unit: 'mA' }]],
  ['a typical value', part({ min: 3.2, typical: 3.35, max: 3.4, unit: 'V' })],
  ['a tighter block file', blocks('<= most', '<= most / 2')],
  ['a renamed point', ['rename_data_point', { name: 'output_voltage', new_name: 'vout' }]],
  ['a renamed field', ['rename_record_type_field', { name: 'Fault', field: 'code', new_field: 'id' }]],
  [
    'a renamed field that a block file checks',
    ['rename_record_type_field', { name: 'Fault', field: 'detail', new_field: 'more' }],
  ],
  ['a renamed value', ['rename_data_point_value', { name: 'mode', value: 'eco', new_value: 'saver' }]],
  ['a renamed step', ['rename_step', { sentence: BETWEEN, new_sentence: 'the rail is {low} to {high} V' }]],
  ['a renamed procedure', ['update_procedure', { procedure: EOL, new_name: 'Final' }]],
])('nothing is said of %s', async (_, [tool, args]) => {
  const { assistant, person } = workspace();
  await assistant(tool, args);
  expect((await person('history')).entries[0].loosened).toBeUndefined();
  const review = await person('list_unreviewed');
  expect(review.total).toBeGreaterThan(0);
  expect(review.changes.flatMap(({ loosened }) => loosened)).toEqual([]);
});

test('review compares with the last review, through renames, and lists what was loosened first', async () => {
  const { assistant, person } = workspace();
  await assistant('describe_step', { sentence: 'power good is signalled', description: 'PG' });
  await assistant('update_test_case', { procedure: EOL, name: LOAD, description: 'Regulation' });
  await assistant(...high(stimulus, quiet, between(3, 3.35)));
  await assistant(...high(stimulus, quiet, between(3.2, 3.35)));
  await assistant('rename_data_point', { name: 'output_voltage', new_name: 'vout' });
  const { changes, loosened_total } = await person('list_unreviewed');
  expect(loosened_total).toBe(1);
  expect(changes[0].loosened).toMatchObject([
    { case: HIGH, point: 'vout', before: { bounds: { min: 3.25 } }, after: { bounds: { min: 3.2 } } },
  ]);
});

test("a person's rename does not hide a loosened line from review", async () => {
  const { assistant, person } = workspace();
  await assistant(...high(stimulus, quiet, between(3, 4)));
  await person('rename_step', { sentence: BETWEEN, new_sentence: 'the rail is {low} to {high} V' });
  expect((await person('list_unreviewed')).changes[0].loosened[0].text).toContain(
    'the output is between 3.25 and 3.35 V',
  );
});

test('a host can hold a loosening back until a person has said yes', async () => {
  const { workbench, files, original } = workspace();
  const vetChange = ({ loosened }) => loosened.length > 0 && refuse('forbidden', loosened[0].text);
  const call = ([, args]) => callOperation(updateTestCase, args, { ...workbench, actor: ASSISTANT, vetChange });
  expect(await refusal(call(high(stimulus, quiet)))).toContain('CHECK REMOVED');
  expect(files()).toEqual(original);
  expect((await call(high(stimulus, quiet, between(3.3, 3.31)))).fields.history_id).toBe(1);
});
