import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/cli.js';
import { converter, filesOf, scratch, writeFiles } from '../support/workspaces.js';
import { BETWEEN, dataUrl, EOL, EXTRAS, HIGH, LOAD, PNG } from './workspace.js';

/** A real client whose refusals are also held to leave every file as it was. */
async function open() {
  const folder = converter(EXTRAS);
  const { ok, refused } = await connect(folder);
  const refuses = async (tool, args, expected) => {
    const before = filesOf(folder);
    expect(await refused(tool, args), tool).toContain(expected);
    expect(filesOf(folder)).toEqual(before);
  };
  return { folder, ok, refuses, read: (path) => readFileSync(join(folder, path), 'utf8') };
}

test('procedures, test cases and folders', async () => {
  const { folder, ok, refuses, read } = await open();
  await ok('create_folder', { path: 'procedures/lab' });
  await refuses('create_folder', { path: 'procedures/LAB' }, 'exists already');
  await refuses('create_folder', { path: 'runs/x' }, 'no folder of definitions');
  await refuses('create_folder', { path: 'procedures/../x' }, 'cannot be a path');
  await ok('create_procedure', { name: 'Thermal', folder: 'procedures/lab' });
  await refuses('create_procedure', { name: 'thermal' }, 'already a procedure');
  await ok('copy_procedure', { procedure: 'Modes', new_name: 'Modes B' });
  expect(read('procedures/modes-b.yaml')).toContain('# Whole sentences in cells.');
  await refuses('copy_procedure', { procedure: 'Modes', new_name: EOL }, 'already a procedure');
  await ok('move_procedure', { procedure: 'Modes B', folder: 'lab' });
  await refuses('move_procedure', { procedure: 'Mode', folder: 'lab' }, 'Did you mean "Modes"');
  await refuses('delete_folder', { path: 'procedures/lab' }, 'procedures/lab/thermal.yaml');
  await ok('rename_folder', { path: 'procedures/lab', new_path: 'procedures/trials/hot' });
  await refuses('rename_folder', { path: 'procedures/trials', new_path: 'steps/trials' }, 'Keep it below procedures/');
  expect((await ok('list_folders')).folders).toContainEqual({
    kind: 'procedure',
    path: 'procedures/trials',
    definitions: 2,
  });
  await refuses('list_folders', { cursor: 'x' }, 'cursor');

  await ok('update_procedure', { procedure: 'Modes', new_name: 'Operating modes', description: 'All three.' });
  expect(read('suites/smoke.yaml')).toContain('procedure: Operating modes');
  await refuses('update_procedure', { procedure: 'Operating modes', new_name: EOL }, 'already a procedure');
  await refuses('delete_procedure', { procedure: 'Operating modes' }, 'suite "Smoke"');
  await ok('set_preparation', { procedure: 'Thermal', before_each: [{ setup: 'the input is supplied with 9 V' }] });
  await refuses(
    'set_preparation',
    { procedure: 'Thermal', before_each: [{ setup: 'the input is supplied with <v> V' }] },
    'Write the value in',
  );
  expect((await ok('list_procedures', { procedure: 'Thermal' })).procedures[0].before_each).toHaveLength(1);
  await refuses('list_procedures', { procedure: 'Cold' }, 'no procedure');

  const soak = { procedure: 'Thermal', name: 'Soak', steps: [{ check: 'power good is signaled' }], covers: ['REQ-2'] };
  expect((await ok('create_test_case', soak)).findings[0].rule).toBe('undefined-step');
  await refuses('create_test_case', soak, 'already has a test case');
  await ok('update_test_case', {
    ...soak,
    new_name: 'Heat soak',
    steps: [{ check: 'power good is signalled' }],
    covers: [],
  });
  await refuses('update_test_case', soak, 'no test case "Soak"');
  expect(await ok('read_test_case', { procedure: 'Thermal', name: 'Heat soak' })).toEqual({
    procedure: 'Thermal',
    name: 'Heat soak',
    tags: ['ai-generated'],
    steps: [{ check: 'power good is signalled' }],
  });
  await refuses('read_test_case', { procedure: 'Thermal', name: 'Heat soaks' }, 'Did you mean');
  expect((await ok('check_procedure', { procedure: 'Thermal' })).findings).toEqual([]);
  await refuses('check_procedure', { procedure: 'Cold' }, 'no procedure');
  await ok('move_test_case', { procedure: 'Operating modes', name: 'Each mode', to_procedure: 'Thermal', position: 1 });
  await refuses('move_test_case', { procedure: 'Thermal', name: 'Each mode', to_procedure: 'Modes B' }, 'already has');
  expect((await ok('read_test_cases', { procedure: 'Thermal' })).cases.map(({ name }) => name)).toEqual([
    'Each mode',
    'Heat soak',
  ]);
  await refuses('read_test_cases', { procedure: 'Thermal', names: ['Cold'] }, 'no test case');
  await refuses('delete_test_case', { procedure: 'Thermal', name: 'Each mode' }, 'suite "Smoke"');
  expect((await ok('delete_test_case', { procedure: 'Thermal', name: 'Heat soak' })).loosened[0]).toContain(
    'CHECK REMOVED',
  );
  expect((await ok('list_test_cases', { procedure: 'Thermal' })).cases).toMatchObject([{ name: 'Each mode', runs: 2 }]);
  await refuses('list_test_cases', { procedure: 'Cold' }, 'no procedure');

  await ok('delete_procedure', { procedure: 'Modes B' });
  await ok('move_procedure', { procedure: 'Thermal', folder: '' });
  await ok('delete_folder', { path: 'procedures/trials' });
  expect(existsSync(join(folder, 'procedures/trials'))).toBe(false);
});

test('steps and their pictures', async () => {
  const { folder, ok, refuses, read } = await open();
  const outside = writeFiles(scratch(), {
    'lid.txt': PNG,
    'fake.png': '<svg/>',
    'huge.png': Buffer.concat([PNG, Buffer.alloc(5 * 2 ** 20)]),
  });
  const sentence = 'the lid is closed';
  const step = { kind: 'setup', sentence, does: { type: 'ask', text: 'Close the lid.' } };
  await refuses('create_step', { ...step, picture: join(outside, 'fake.png') }, 'judged by its content');
  await refuses('create_step', { ...step, picture: join(outside, 'huge.png') }, 'limit');
  await refuses(
    'create_step',
    { ...step, does: { type: 'wait', for: '1 s' }, picture: dataUrl(PNG) },
    'shows no picture',
  );
  await ok('create_step', { ...step, picture: join(outside, 'lid.txt') });
  await ok('change_step_action', { sentence, does: { type: 'ask', text: 'Close and latch the lid.' } });
  const { picture } = await ok('read_step', { sentence });
  expect(picture).toMatch(/^local\/pictures\/.*\.png$/);
  expect(readFileSync(join(folder, picture))).toEqual(PNG);
  await ok('change_step_action', { sentence, picture: '' });
  expect((await ok('read_step', { sentence })).picture).toBeUndefined();
  expect(existsSync(join(folder, picture))).toBe(false);
  await refuses(
    'change_step_action',
    { sentence, does: { type: 'set', point: 'power_good', target: true } },
    'access read',
  );
  await refuses('read_step', { sentence: 'the lid is close' }, 'Did you mean');

  await ok('describe_step', { sentence, description: 'Keeps fingers out.' });
  await refuses('describe_step', { sentence: 'nothing', description: 'x' }, 'no step');
  expect((await ok('list_steps', { search: 'fingers' })).steps).toMatchObject([{ sentence }]);
  await refuses('list_steps', { kind: 'then' }, 'kind');
  await ok('change_step_kind', { sentence: 'the mode is set to {mode}', kind: 'setup' });
  expect(read('procedures/modes.yaml')).toContain('- setup: the mode is set to eco # the power-on mode');
  await refuses('change_step_kind', { sentence, kind: 'check' }, 'judges no data point');
  await ok('rename_step', { sentence: BETWEEN, new_sentence: 'the rail is below {high} V and above {low} V' });
  expect(read('procedures/end-of-line.yaml')).toContain('the rail is below 3.35 V and above 3.25 V');
  await refuses('rename_step', { sentence, new_sentence: 'power good is signalled' }, 'already a step');
  await ok('move_step', { sentence: 'the mode reads {mode} on the {label} display', file: 'steps/power.yaml' });
  expect(read('steps/power.yaml')).toMatch(/# Reads the status register.\n- kind: check\n[^#]*# not cached\n$/);
  await refuses('move_step', { sentence, file: 'points/x.yaml' }, 'no file for a step');
  await refuses('delete_step', { sentence: 'the load draws {current}' }, `procedure "${EOL}", test case "${LOAD}"`);
  await ok('delete_step', { sentence });

  const similar = async (args) => (await ok('similar_steps', args)).steps;
  expect((await similar({ sentence: 'supply the input with {volts} volts' }))[0].sentence).toBe(
    'the input is supplied with {voltage} V',
  );
  expect((await similar({ sentence: 'the load draws 2 A' }))[0]).toMatchObject({ fits: true });
  const byShape = await similar({
    sentence: 'PG pin goes high',
    does: { type: 'read', point: 'power_good', expect: true },
  });
  expect(byShape[0].sentence).toBe('power good is signalled');
  expect(await similar({ sentence: 'zebra crossing' })).toEqual([]);
  await refuses('similar_steps', {}, 'nothing to compare');
});

test('data points, record types and parts', async () => {
  const { ok, refuses, read } = await open();
  await ok('create_record_type', { name: 'Status', fields: { ready: { type: 'boolean' }, spare: { type: 'text' } } });
  await refuses('create_record_type', { name: 'Loop', fields: { next: { type: 'Loop' } } }, 'contains itself');
  await ok('create_data_point', { name: 'status', access: 'read', type: 'Status' });
  await refuses('create_data_point', { name: 'heat', access: 'read', type: 'float' }, 'no type "float"');
  await ok('update_record_type', { name: 'Status', fields: { code: { type: 'integer' } }, remove_fields: ['spare'] });
  await refuses('update_record_type', { name: 'Fault', remove_fields: ['code'] }, 'the fault log holds code {code}');
  await refuses(
    'update_record_type',
    { name: 'FaultDetail', fields: { severity: { type: 'integer', values: { info: 0 } } } },
    'in use',
  );
  await ok('rename_record_type', { name: 'Status', new_name: 'State' });
  await refuses('rename_record_type', { name: 'State', new_name: 'text' }, 'built-in');
  await ok('rename_record_type_field', { name: 'State', field: 'ready', new_field: 'up' });
  await refuses('rename_record_type_field', { name: 'State', field: 'up', new_field: 'code' }, 'already has a field');
  await ok('rename_record_type_value', {
    name: 'FaultDetail',
    field: 'severity',
    value: 'critical',
    new_value: 'fatal',
  });
  await refuses(
    'rename_record_type_value',
    { name: 'FaultDetail', field: 'severity', value: 'info', new_value: '2' },
    'taken for a number',
  );
  expect(Object.keys((await ok('list_record_types', { search: 'State' })).record_types[0].fields)).toEqual([
    'up',
    'code',
  ]);
  await refuses('list_record_types', { limit: 0 }, 'limit');
  await refuses('delete_record_type', { name: 'State' }, 'data point "status"');

  await ok('update_data_point', { name: 'output_voltage', description: '', range: { min: 0, max: 6 } });
  expect((await ok('list_data_points', { search: 'output' })).data_points[0]).not.toHaveProperty('description');
  await refuses('list_data_points', { serch: 'x' }, 'search');
  expect((await ok('update_data_point', { name: 'power_good', access: 'set' })).notes.join()).toContain(
    'power good is signalled',
  );
  await refuses('update_data_point', { name: 'input_voltage', unit: 'kV' }, 'guarded by a ceiling');
  await ok('rename_data_point', { name: 'status', new_name: 'state' });
  await refuses('rename_data_point', { name: 'state', new_name: 'mode' }, 'already a data point');
  await ok('rename_data_point_value', { name: 'mode', value: 'boost', new_value: 'turbo' });
  await refuses('rename_data_point_value', { name: 'mode', value: 'boost', new_value: 'x' }, 'no named value');
  await refuses('delete_data_point', { name: 'output_voltage' }, 'bench "line-1"');
  await ok('delete_data_point', { name: 'state' });
  await ok('delete_record_type', { name: 'State' });
  expect(read('points/converter.yaml')).not.toContain('state');

  const saved = await ok('save_part', { name: 'BK33', characteristics: { iq: { typical: '20 µA' } } });
  expect(saved.notes.join()).toContain('no min and no max');
  await refuses('save_part', { name: 'BK50', characteristics: { vout: { min: '5,1', max: 5.2 } } }, 'comma');
  await refuses(
    'save_part',
    { name: 'BK50', characteristics: { vout: { min: '5100 mV', max: 4.9, unit: 'V' } } },
    'out of order',
  );
  await refuses('save_part', { name: 'BK33', remove: ['vout'] }, 'the output meets the datasheet');
  expect(Object.keys((await ok('read_part', { name: 'BK33' })).characteristics)).toEqual(['vout', 'iq']);
  await refuses('read_part', { name: 'BK34' }, 'Did you mean "BK33"');
  expect((await ok('list_parts')).parts).toMatchObject([{ name: 'BK33', characteristics: 2 }]);
  await refuses('list_parts', { cursor: '-1' }, 'cursor');
});

test('what reaches what, tags and the history', async () => {
  const { ok, refuses, read } = await open();
  const names = ({ users }) => users.map(({ name }) => name);
  expect(names(await ok('what_uses', { step: BETWEEN }))).toEqual([HIGH, 'Mixed']);
  expect(names(await ok('what_uses', { record_type: 'FaultDetail', field: 'severity' }))).toEqual([
    'the last fault is a supply fault of severity {severity}',
    'simulated',
    'local/blocks/droop.blocks',
    'the droop in {mode} is at most {most}',
    'Undervoltage is logged',
    'Droop',
  ]);
  await refuses('what_uses', { step: BETWEEN, data_point: 'mode' }, 'Name one thing');
  const many = await ok('what_uses_many', {
    items: [{ data_point: 'load_current' }, { procedure: 'Modes' }, { part: 'BK33' }],
  });
  expect(many.results.map(({ counts }) => counts)).toEqual([
    { step: 1, bench: 1, procedure: 1, case: 1 },
    { suite: 1 },
    { step: 1, case: 1 },
  ]);
  await refuses('what_uses_many', { items: [{ data_point: 'load_curent' }] }, 'Did you mean');

  await ok('set_tag_colour', { tag: 'production', colour: '#1f77b4' });
  await refuses('set_tag_colour', { tag: 'production', colour: 'url(x)' }, 'must be a colour');
  expect((await ok('list_tags')).tags).toEqual([{ name: 'production', colour: '#1f77b4', uses: { procedure: 1 } }]);
  await refuses('list_tags', { cursor: 'x' }, 'cursor');

  const { history_id: id } = await ok('update_test_case', {
    procedure: EOL,
    name: HIGH,
    steps: [{ check: 'the output is between 3 and 3.35 V' }],
  });
  const [{ diff, loosened }] = (await ok('history', { id })).diffs;
  expect(diff).toContain('+  - check: the output is between 3 and 3.35 V');
  expect(loosened.map(({ kind }) => kind)).toEqual(['removed', 'loosened']);
  expect((await ok('history', { subject: { kind: 'case', procedure: EOL, name: HIGH } })).entries).toMatchObject([
    { id, loosened: 2 },
  ]);
  await refuses('history', { id: 99 }, 'no history entry 99');
  expect((await ok('changed_since', { since: 1 })).changes).toMatchObject([
    { name: HIGH, change: 'changed', by: ['test-assistant'] },
  ]);
  expect((await ok('changed_since', { since: '2020-01-01' })).total).toBe(2);
  await refuses('changed_since', { since: 'yesterday' }, 'no time, run or history entry');
  await ok('revert_change', { id });
  expect(read('procedures/end-of-line.yaml')).toContain('the output is between 3.25 and 3.35 V');
  expect((await ok('changed_since', { since: 1 })).changes).toEqual([]);
  await refuses('revert_change', { id }, `changed again since, in history entry ${id + 1}`);

  await ok('import_plan', {
    procedures: [{ name: 'Quick', cases: [{ name: 'PG', steps: [{ check: 'power good is signalled' }] }] }],
  });
  await refuses('import_plan', { procedures: [{ name: 'Quick' }] }, 'already a procedure');
  expect(await ok('about')).toMatchObject({ counts: { procedures: 3 }, unreviewed: 4 });
});
