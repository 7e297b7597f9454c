import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Names, parseRenames } from '@benchchain/chain';
import { changesSince } from '@benchchain/operations';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { converter, filesOf } from '../support/workspaces.js';
import { BETWEEN, EOL, HIGH, LOAD, PROCEDURE_FILE, refusal, workspace } from './workspace.js';

test('a change is taken back while later edits to its file stay', async () => {
  const { person, files, original } = workspace();
  await person('update_test_case', { procedure: EOL, name: LOAD, covers: ['REQ-2'] });
  await person('delete_test_case', { procedure: EOL, name: HIGH });
  await person('update_procedure', { procedure: EOL, tags: ['line'] });
  await person('revert_change', { id: 1 });
  await person('revert_change', { id: 2 });
  expect(files()[PROCEDURE_FILE]).toBe(original[PROCEDURE_FILE].replace('production', 'line'));
});

test('a revert can be reverted', async () => {
  const { person, assistant, files } = workspace();
  await assistant('delete_procedure', { procedure: EOL });
  const deleted = files();
  await person('revert_change', { id: 1 });
  await person('revert_change', { id: 2 });
  expect(files()).toEqual(deleted);
});

const useIt = (check) => ['create_test_case', { procedure: 'Modes', name: 'Later', steps: [{ check }] }];

test.each([
  [
    'a later edit',
    ['update_test_case', { procedure: EOL, name: HIGH, retries: 1 }],
    ['update_test_case', { procedure: EOL, name: HIGH, retries: 2 }],
    'in history entry 2',
  ],
  [
    'a later user of a new step',
    ['create_step', { kind: 'check', sentence: 'it is up', does: { type: 'read', point: 'power_good', expect: true } }],
    useIt('it is up'),
    'test case "Later"',
  ],
  [
    'a later user of a new sentence',
    ['rename_step', { sentence: BETWEEN, new_sentence: 'rail {low} to {high} V' }],
    useIt('rail 1 to 2 V'),
    'test case "Later"',
  ],
  [
    'a later user of a new value',
    ['rename_data_point_value', { name: 'mode', value: 'idle', new_value: 'off' }],
    useIt('the mode reads off on the x display'),
    'test case "Later"',
  ],
  [
    'a later user of a new point',
    ['create_data_point', { name: 'heat', access: 'read', type: 'number' }],
    ['create_step', { kind: 'check', sentence: 'cool', does: { type: 'read', point: 'heat', max: 1 } }],
    'step "cool"',
  ],
  [
    'a later case in a new procedure',
    ['create_procedure', { name: 'New' }],
    ['create_test_case', { procedure: 'New', name: 'A', steps: [] }],
    'now holds the test cases "A"',
  ],
  [
    'a name that was taken since',
    ['delete_test_case', { procedure: EOL, name: HIGH }],
    ['update_test_case', { procedure: EOL, name: LOAD, new_name: HIGH }],
    'in history entry 2',
  ],
  [
    'a name that was taken in another file',
    ['rename_data_point', { name: 'power_good', new_name: 'pg' }],
    ['create_data_point', { name: 'power_good', access: 'read', type: 'text' }],
    'would be defined twice',
  ],
  [
    'a procedure whose name was taken',
    ['delete_procedure', { procedure: EOL }],
    ['create_procedure', { name: EOL, folder: 'new' }],
    'would be defined twice',
  ],
])('a revert is refused over %s', async (_, first, second, expected) => {
  const { assistant, person, files } = workspace();
  await assistant(...first);
  await assistant(...second);
  const before = files();
  for (const actor of [assistant, person]) expect(await refusal(actor('revert_change', { id: 1 }))).toContain(expected);
  expect(files()).toEqual(before);
});

test('a revert goes by subject once git has changed the line ends, and never overwrites an edit by hand', async () => {
  const folder = converter();
  const { person } = onDisk(folder);
  const edit = (change) => writeFileSync(join(folder, PROCEDURE_FILE), change(filesOf(folder)[PROCEDURE_FILE]));
  await person('update_test_case', { procedure: EOL, name: HIGH, retries: 1 });
  edit((text) => text.replaceAll('\n', '\r\n'));
  await person('revert_change', { id: 1 });
  expect(filesOf(folder)[PROCEDURE_FILE]).toBe(filesOf()[PROCEDURE_FILE].replaceAll('\n', '\r\n'));
  edit((text) => text.replace('28 V', '27 V'));
  expect(await refusal(person('revert_change', { id: 2 }))).toContain('changed again since, by hand');
});

test('a run stays attached through a rename and its revert, and changed_since sees edits by hand after it', async () => {
  const folder = converter();
  const { person } = onDisk(folder);
  await person('update_test_case', { procedure: EOL, name: HIGH, new_name: 'High' });
  const { id } = (
    await cli(folder, ['run', EOL, '--bench', 'simulated', '--serial', 'BK000001', '--unattended', '--json'])
  ).json;
  await person('revert_change', { id: 1 });
  await person('update_procedure', { procedure: EOL, new_name: 'Final' });
  writeFileSync(
    join(folder, 'steps/power.yaml'),
    filesOf(folder)['steps/power.yaml'].replace('expect: true', 'expect: false'),
  );
  const { since, changes } = await person('changed_since', { since: id });
  expect(changes.map(({ name, procedure, by }) => [name, procedure, by])).toEqual([
    [HIGH, 'Final', ['engineer']],
    ['Final', undefined, ['engineer']],
    ['power good is signalled', undefined, []],
  ]);
  const renames = parseRenames(filesOf(folder)['former-names.jsonl']);
  expect(new Names(renames).follow({ kind: 'case', procedure: EOL, name: 'High' }, since)).toEqual({
    kind: 'case',
    procedure: 'Final',
    name: HIGH,
  });
});

test('changed_since a run sees a limit edited by hand beside a recorded change, and a case added by hand', async () => {
  const folder = converter();
  const { person, store } = onDisk(folder);
  const flags = ['--bench', 'simulated', '--serial', 'BK000001', '--unattended', '--json'];
  const { id } = (await cli(folder, ['run', EOL, ...flags])).json;
  await person('describe_step', { sentence: 'power good is signalled', description: 'The PG pin.' });
  const files = filesOf(folder);
  writeFileSync(join(folder, 'steps/power.yaml'), files['steps/power.yaml'].replace('expect: true', 'expect: false'));
  writeFileSync(join(folder, PROCEDURE_FILE), `${files[PROCEDURE_FILE]}  - { name: New, steps: [] }\n`);
  expect((await changesSince({ store }, id)).changes).toMatchObject([
    { before: { content: { does: { expect: 'true' } } }, after: { content: { does: { expect: 'false' } } } },
    { after: { kind: 'case', name: 'New' }, by: [] },
  ]);
});
