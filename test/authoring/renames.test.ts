import { describe, expect, test } from 'vitest';
import { BETWEEN, EOL, HIGH, PROCEDURE_FILE, refusal, workspace } from './workspace.js';

const MODES = 'procedures/modes.yaml';

/** Holds the files to be the originals with just these texts replaced. */
function expectOnly({ original, files }, replacements) {
  const expected = { ...original };
  for (const [path, pairs] of Object.entries(replacements)) {
    for (const [from, to] of pairs) {
      expect(expected[path]).toContain(from);
      expected[path] = expected[path].replaceAll(from, to);
    }
  }
  const { 'former-names.jsonl': _, ...actual } = files();
  expect(actual).toEqual(expected);
}

describe('a step', () => {
  test('is reworded in lines and cells, with its parameters renamed and every other byte kept', async () => {
    const space = workspace();
    const sentence = 'the mode reads {mode} on the {label} display';
    await space.person('rename_step', { sentence, new_sentence: 'display {label} shows {state}' });
    expectOnly(space, {
      'steps/modes.yaml': [
        [sentence, 'display {label} shows {state}'],
        ['expect: "{mode}"', 'expect: "{state}"'],
      ],
      [MODES]: [
        ['the mode reads <mode> on the <label> display', 'display <label> shows <mode>'],
        ['the mode reads eco on the rear display', 'display rear shows eco'],
      ],
    });
  });

  test('is reworded in preparation and clean-up, and keeps line ends and a byte order mark', async () => {
    const windows = `\ufeff${workspace().original[PROCEDURE_FILE].replaceAll('\n', '\r\n')}`;
    const space = workspace({ [PROCEDURE_FILE]: windows });
    await space.person('rename_step', {
      sentence: 'the input changes to {voltage} V',
      new_sentence: 'VIN goes to {voltage} V',
    });
    const pair = ['the input changes to', 'VIN goes to'];
    expectOnly(space, { 'steps/power.yaml': [pair], [PROCEDURE_FILE]: [pair] });
  });

  test('whose words are partly in a cell is reworded there, or refused', async () => {
    const partial =
      'name: Partial\ncases:\n  - name: A\n    steps:\n      - check: the unit <does>\n    variants:\n      - { does: saves power }\n';
    const { person, files } = workspace({ 'procedures/partial.yaml': partial });
    const sentence = 'the unit saves power';
    expect(await refusal(person('rename_step', { sentence, new_sentence: 'power is saved' }))).toContain(
      'no cells make',
    );
    await person('rename_step', { sentence, new_sentence: 'the unit idles' });
    expect(files()['procedures/partial.yaml']).toContain('{ does: idles }');
  });

  test.each([
    ['changes a unit', BETWEEN, 'the output is between {low} and {high} mV', 'would resolve differently'],
    ['swallows lines of another step', 'the output settles for {time}', 'the output {time}', 'ambiguous'],
    [
      'makes its own lines ambiguous',
      'the output is {nominal} within {tolerance}',
      'output {nominal} {tolerance}',
      'ambiguous',
    ],
    ['drops a parameter', BETWEEN, 'the output is above {low} V', 'has 2 parameters'],
    ['leaves no words', 'the output settles for {time}', '{time}', 'no words'],
  ])('is refused where it %s', async (_, sentence, new_sentence, expected) => {
    const { assistant, files, original } = workspace();
    expect(await refusal(assistant('rename_step', { sentence, new_sentence }))).toContain(expected);
    expect(files()).toEqual(original);
  });

  test('is refused where a line that could not run would start to', async () => {
    const { assistant } = workspace({ 'procedures/x.yaml': 'name: X\nbefore_each:\n  - check: all is well\n' });
    const call = assistant('rename_step', { sentence: 'power good is signalled', new_sentence: 'all is well' });
    expect(await refusal(call)).toContain('procedure "X"');
  });

  test('is neither renamed nor deleted while a procedure does not load', async () => {
    const { assistant } = workspace({
      'procedures/x.yaml': 'name: [',
      'steps/x.yaml': '- {kind: action, sentence: nap, does: {type: wait, for: 1 s}}',
    });
    expect(await refusal(assistant('rename_step', { sentence: 'nap', new_sentence: 'doze' }))).toContain(
      'procedures/x.yaml',
    );
    expect(await refusal(assistant('delete_step', { sentence: 'nap' }))).toContain('procedures/x.yaml');
  });

  test('that made lines ambiguous says so, and can be deleted again', async () => {
    const { assistant } = workspace();
    const step = { kind: 'action', sentence: 'the load {what}', does: { type: 'ask', text: '{what}' } };
    expect((await assistant('create_step', step)).notes.join()).toContain('ambiguous');
    await assistant('delete_step', { sentence: step.sentence });
    expect((await assistant('check_procedure', { procedure: EOL })).errors).toBe(0);
  });
});

describe('a data point', () => {
  test('is renamed in steps, blocks, operator text and benches; a script is reported', async () => {
    const space = workspace();
    const { notes } = await space.person('rename_data_point', { name: 'output_voltage', new_name: 'vout_main' });
    const paths = Object.keys(space.original).filter(
      (path) => !path.endsWith('.js') && space.original[path].includes('output_voltage'),
    );
    expectOnly(space, Object.fromEntries(paths.map((path) => [path, [['output_voltage', 'vout_main']]])));
    expect(notes.join('\n')).toMatch(
      /commission "line-1"[\s\S]*local\/scripts\/log.js:1[\s\S]*approve local\/blocks\/droop.blocks/,
    );
  });

  test('that a real bench guards is renamed by an assistant, with its ceiling and safe state', async () => {
    const { assistant, files, original } = workspace();
    const { history_id } = await assistant('rename_data_point', { name: 'input_voltage', new_name: 'vin' });
    const untagged = (path) => files()[path].replace(/tags: .*ai-generated.*\n/, '');
    for (const path of ['benches/line-1.yaml', 'benches/modes.yaml'])
      expect(untagged(path)).toBe(original[path].replaceAll('input_voltage', 'vin'));
    await assistant('revert_change', { id: history_id });
    expect(untagged('benches/line-1.yaml')).toBe(original['benches/line-1.yaml']);
  });

  test('cannot take over a name that a bench guards', async () => {
    const { assistant } = workspace({ 'benches/x.yaml': 'name: x\nceilings:\n  heater: { max: 30 }\n' });
    expect(await refusal(assistant('rename_data_point', { name: 'load_current', new_name: 'heater' }))).toContain(
      'bench "x"',
    );
  });

  test('named by an ordinary word leaves prose and parameters alone', async () => {
    const { person, files } = workspace();
    const { notes } = await person('rename_data_point', { name: 'mode', new_name: 'power_mode' });
    expect(files()['steps/modes.yaml']).toContain('{ type: set, point: power_mode, target: "{mode}" }');
    expect(files()['steps/modes.yaml']).toContain('The mode must show');
    expect(notes.join()).toContain('"the probe is attached"');
  });
});

describe('a named value', () => {
  test('is renamed wherever it is given to its point, and nowhere else', async () => {
    const space = workspace();
    await space.person('rename_data_point_value', { name: 'mode', value: 'eco', new_value: 'saver' });
    expectOnly(space, {
      'points/modes.yaml': [['eco', 'saver']],
      'steps/modes.yaml': [
        ['expect: eco', 'expect: saver'],
        ["'eco'", "'saver'"],
      ],
      'local/blocks/droop.blocks': [['"eco"', '"saver"']],
      'benches/modes.yaml': [['eco', 'saver']],
      [MODES]: [
        ['to eco', 'to saver'],
        ['mode: eco', 'mode: saver'],
        ['reads eco', 'reads saver'],
        ['in eco', 'in saver'],
      ],
    });
  });

  test('is refused where its cell also gives an expected text', async () => {
    const shared = `name: Shared
cases:
  - name: A
    steps:
      - action: the mode is set to <m>
      - check: firmware slot 0 holds version <m>
    variants:
      - { m: eco }
`;
    const { person } = workspace({ 'procedures/shared.yaml': shared });
    const call = person('rename_data_point_value', { name: 'mode', value: 'eco', new_value: 'saver' });
    expect(await refusal(call)).toContain('"firmware slot 0 holds version eco" would resolve differently');
  });

  test('of a field is renamed in lines, blocks and simulated records', async () => {
    const space = workspace();
    await space.person('rename_record_type_value', {
      name: 'FaultDetail',
      field: 'severity',
      value: 'critical',
      new_value: 'fatal',
    });
    const paths = ['types/faults.yaml', PROCEDURE_FILE, 'benches/simulated.yaml', 'local/blocks/droop.blocks'];
    expectOnly(space, Object.fromEntries(paths.map((path) => [path, [['critical', 'fatal']]])));
  });
});

test('a field is renamed in paths, contains, blocks and benches, but not in another type', async () => {
  const space = workspace({
    'types/other.yaml': '- name: Reply\n  fields:\n    code: { type: integer }\n',
    'benches/events.yaml':
      'name: events\ndevices:\n  m: { driver: sim }\nbindings:\n  fault_reported: { device: m, value: [{ at_ms: 1, value: { code: 1 } }] }\n',
  });
  await space.person('rename_record_type_field', { name: 'Fault', field: 'code', new_field: 'number' });
  await space.person('rename_record_type_field', { name: 'FaultDetail', field: 'severity', new_field: 'level' });
  const both = [
    ['code:', 'number:'],
    ['severity:', 'level:'],
  ];
  expectOnly(space, {
    'types/faults.yaml': both,
    'steps/diagnostics.yaml': both,
    'benches/simulated.yaml': both,
    'benches/events.yaml': both.slice(0, 1),
    'local/blocks/droop.blocks': [['severity', 'level']],
  });
});

test('a record type is renamed in points and in other types', async () => {
  const space = workspace();
  await space.person('rename_record_type', { name: 'FaultDetail', new_name: 'Detail' });
  await space.person('rename_record_type', { name: 'Fault', new_name: 'Trouble' });
  expectOnly(space, {
    'types/faults.yaml': [
      ['FaultDetail', 'Detail'],
      ['Fault', 'Trouble'],
    ],
    'points/converter.yaml': [['Fault', 'Trouble']],
  });
});

test('a case takes its comments and its suite along, and its former names are kept', async () => {
  const { person, files } = workspace();
  await person('move_test_case', { procedure: 'Modes', name: 'Mixed', to_procedure: EOL, position: 2 });
  expect(files()[PROCEDURE_FILE]).toMatch(
    /100 mV }\n\n {2}# Whole sentences in cells.\n {2}- name: Mixed\n[^#]*# varies\n/,
  );
  expect(files()[MODES]).not.toContain('Whole sentences');
  await person('update_test_case', { procedure: 'Modes', name: 'Each mode', new_name: HIGH });
  expect(files()['suites/smoke.yaml']).toContain(`{ procedure: Modes, name: ${HIGH} }`);
  const log = files()['former-names.jsonl'].trim().split('\n').map(JSON.parse);
  expect(log.map(({ from, to }) => [from.procedure, from.name, to.procedure, to.name])).toEqual([
    ['Modes', 'Mixed', EOL, 'Mixed'],
    ['Modes', 'Each mode', 'Modes', HIGH],
  ]);
});

test("a real bench's templates, patterns and maps follow a field and a value, and its devices are mentioned", async () => {
  const space = workspace({
    'points/inject.yaml': `- { name: injected, access: set, type: Fault }
- { name: lookup, access: request, type: Fault, parameters: { code: { type: integer } } }
`,
    'benches/real.yaml': `name: real
devices:
  unit: { driver: serial }
bindings:
  injected: { device: unit, write: "inject {value:code}" }
  lookup: { device: unit, query: "find {code}", reply: "^(?<code>[0-9]+)$" }
  mode: { device: unit, map: { LOW: idle, HIGH: boost } }
`,
  });
  const { notes } = await space.person('rename_record_type_field', { name: 'Fault', field: 'code', new_field: 'id' });
  await space.person('rename_data_point_value', { name: 'mode', value: 'idle', new_value: 'asleep' });
  expect(space.files()['benches/real.yaml']).toBe(
    space.original['benches/real.yaml']
      .replace('value:code', 'value:id')
      .replace('<code>', '<id>')
      .replace('idle', 'asleep'),
  );
  expect(notes.join()).toContain('a device of "real"');
});
