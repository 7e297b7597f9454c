import { describe, expect, test } from 'vitest';
import { BETWEEN, dataUrl, EOL, HIGH, LOAD, PNG, PROCEDURE_FILE, refusal, workspace } from './workspace.js';

const CLAMP = 'the unit is clamped in the fixture';
const summaries = async ({ person }) =>
  (await person('list_unreviewed', { limit: 99 })).changes.map(({ summary }) => summary);
const allIds = async ({ person }) => ({
  ids: (await person('list_unreviewed', { limit: 99 })).changes.map(({ id }) => id),
});
const tagsOf = async ({ person }, name, procedure = EOL) => (await person('read_test_case', { procedure, name })).tags;

describe('the step policy', () => {
  const offenders = [
    ['check', { type: 'ask', text: 'Good?', answer: 'yes_no' }],
    ['check', { type: 'ask', text: 'Volts?', answer: 'number', min: 1 }],
    ['check', { type: 'wait', for: '1 s' }],
    ['check', { type: 'serial' }],
    ['check', { type: 'set', point: 'load_current', target: 1 }],
    ['setup', { type: 'ask', text: 'Good?', answer: 'yes_no' }],
    ['action', { type: 'ask', text: 'Good?', answer: 'yes_no' }],
  ].map(([kind, does], index) => ({ kind, sentence: `offender ${index}`, does }));

  test.each(offenders)('refuses an assistant a $kind that does $does.type; a person may ask', async (step) => {
    const { assistant, person, files, original } = workspace();
    expect(await refusal(assistant('create_step', step))).toContain(step.sentence);
    const sentence = { check: 'power good is signalled', setup: CLAMP, action: 'the output settles for {time}' }[
      step.kind
    ];
    expect(await refusal(assistant('change_step_action', { sentence, does: step.does }))).toContain(sentence);
    expect(files()).toEqual(original);
    expect((await person('history')).total).toBe(0);
    if (step.does.type === 'ask') await person('create_step', step);
  });

  test('names every offender and every other fault of a plan at once', async () => {
    const { assistant, files, original } = workspace();
    const data_points = [
      { name: 'mode', access: 'read', type: 'text' },
      { name: 'heat', access: 'read', type: 'flaot' },
    ];
    const steps = [
      ...offenders,
      { kind: 'setup', sentence: 'look', does: { type: 'ask', text: 'Look' }, picture: 'local/scripts/log.js' },
    ];
    const text = await refusal(assistant('import_plan', { data_points, steps, procedures: [{ name: 'New' }] }));
    for (const part of [...offenders.map(({ sentence }) => sentence), '"mode"', 'flaot', 'log.js'])
      expect(text).toContain(part);
    expect(files()).toEqual(original);
  });

  test("lets an assistant rename and move a person's yes or no question, but not bring one back", async () => {
    const { assistant, person } = workspace();
    await person('create_step', offenders[0]);
    await assistant('rename_step', { sentence: 'offender 0', new_sentence: 'it looks good' });
    await assistant('move_step', { sentence: 'it looks good', folder: 'visual' });
    const { history_id: id } = await assistant('change_step_action', {
      sentence: 'it looks good',
      does: { type: 'read', point: 'power_good', expect: true },
    });
    expect(await refusal(assistant('revert_change', { id }))).toContain('operator question');
  });

  test('takes the mark unattended off a step that an assistant changes', async () => {
    const { assistant, person } = workspace();
    await person('create_step', {
      kind: 'setup',
      sentence: 'tidy',
      does: { type: 'ask', text: 'Tidy up' },
      unattended: true,
    });
    await assistant('change_step_action', { sentence: 'tidy', does: { type: 'ask', text: 'Unplug the mains' } });
    expect((await person('read_step', { sentence: 'tidy' })).unattended).toBeUndefined();
  });
});

describe('marking', () => {
  test('tags what an assistant changed in the same commit, and keeps the comments', async () => {
    const space = workspace();
    await space.assistant('update_test_case', { procedure: EOL, name: LOAD, covers: ['REQ-2'] });
    const tagged = `- name: ${LOAD}\n    tags: [ai-generated]\n    covers: [REQ-2]`;
    expect(space.files()[PROCEDURE_FILE]).toBe(
      space.original[PROCEDURE_FILE].replace(`- name: ${LOAD}\n    covers: [REQ-1]`, tagged),
    );
    expect((await space.person('history')).total).toBe(1);
    await space.person('accept_review', await allIds(space));
    expect(space.files()).toEqual({
      ...space.original,
      [PROCEDURE_FILE]: space.original[PROCEDURE_FILE].replace('REQ-1', 'REQ-2'),
    });
  });

  test('cannot be undone by an assistant: not by tags, revert, copy, rename or a review', async () => {
    const space = workspace();
    const { assistant } = space;
    await assistant('update_test_case', { procedure: EOL, name: HIGH, description: 'x' });
    await assistant('revert_change', { id: 1 });
    expect(await tagsOf(space, HIGH)).toEqual(['ai-generated']);
    await assistant('update_test_case', { procedure: EOL, name: HIGH, new_name: 'High', tags: [] });
    expect(await tagsOf(space, 'High')).toEqual(['ai-generated']);
    await assistant('update_procedure', { procedure: EOL, new_name: 'Final' });
    expect(await summaries(space)).toEqual([
      `renamed test case "High" in "Final", formerly "${HIGH}"`,
      `renamed procedure "Final", formerly "${EOL}"`,
    ]);
    await assistant('copy_procedure', { procedure: 'Final', new_name: 'Copy' });
    expect(await tagsOf(space, LOAD, 'Copy')).toEqual(['ai-generated']);
    const ids = await allIds(space);
    for (const tool of ['accept_review', 'revert_unreviewed'])
      expect(await refusal(assistant(tool, ids))).toContain('for a person only');
    const { history_id: id } = await space.person('accept_review', ids);
    expect(await refusal(assistant('revert_change', { id }))).toContain('may not revert');
  });

  test('keeps a deletion in view when another case takes its name', async () => {
    const space = workspace();
    await space.assistant('delete_test_case', { procedure: EOL, name: HIGH });
    await space.assistant('update_test_case', { procedure: EOL, name: LOAD, new_name: HIGH });
    expect((await summaries(space)).sort()).toEqual([
      `deleted test case "${HIGH}" in "${EOL}"`,
      `renamed test case "${HIGH}" in "${EOL}", formerly "${LOAD}"`,
    ]);
  });

  test('shows a new order of cases, and nothing that was made and deleted again', async () => {
    const space = workspace();
    await space.assistant('create_procedure', { name: 'Scratch' });
    await space.assistant('delete_procedure', { procedure: 'Scratch' });
    await space.assistant('move_test_case', { procedure: EOL, name: HIGH, position: 1 });
    expect((await space.person('list_unreviewed')).changes).toMatchObject([
      { diff: expect.stringMatching(/-# position 3.*\n\+# position 1/) },
    ]);
  });

  test('does not accept what changed again after it was read', async () => {
    const space = workspace();
    await space.assistant('update_test_case', { procedure: EOL, name: HIGH, description: 'one' });
    const ids = await allIds(space);
    await space.assistant('update_test_case', { procedure: EOL, name: HIGH, description: 'two' });
    expect(await refusal(space.person('accept_review', ids))).toContain('changed again');
  });
});

describe('reverting to the last review', () => {
  test.each([
    [
      'edits',
      [
        ['update_test_case', { procedure: EOL, name: LOAD, covers: ['A'] }],
        ['update_test_case', { procedure: EOL, name: LOAD, retries: 2 }],
      ],
    ],
    ['a deleted case', [['delete_test_case', { procedure: EOL, name: HIGH }]]],
    ['a new order', [['move_test_case', { procedure: EOL, name: HIGH, position: 2 }]]],
    ['a move', [['move_test_case', { procedure: EOL, name: HIGH, to_procedure: 'Modes' }]]],
    [
      'a renamed procedure with an edited case',
      [
        ['update_test_case', { procedure: 'Modes', name: 'Droop', retries: 1 }],
        ['update_procedure', { procedure: 'Modes', new_name: 'M' }],
      ],
    ],
    [
      'a rename',
      [
        ['rename_data_point', { name: 'output_voltage', new_name: 'vout' }],
        ['rename_step', { sentence: BETWEEN, new_sentence: 'rail {low} to {high} V' }],
      ],
    ],
    ['a copy', [['copy_procedure', { procedure: EOL, new_name: 'Copy' }]]],
    [
      'a folder',
      [
        ['create_folder', { path: 'procedures/a' }],
        ['move_procedure', { procedure: EOL, folder: 'a' }],
        ['rename_folder', { path: 'procedures/a', new_path: 'procedures/b' }],
      ],
    ],
  ])('restores the files after %s', async (_, calls) => {
    const space = workspace();
    for (const [tool, args] of calls) await space.assistant(tool, args);
    await space.person('revert_unreviewed', await allIds(space));
    const { 'former-names.jsonl': log, ...files } = space.files();
    expect(files).toEqual(space.original);
  });

  test('brings a deleted procedure back', async () => {
    const space = workspace();
    const before = await space.person('read_procedure', { procedure: EOL });
    await space.assistant('delete_procedure', { procedure: EOL });
    await space.person('revert_unreviewed', await allIds(space));
    expect(await space.person('read_procedure', { procedure: EOL })).toEqual(before);
  });

  test("brings a step's picture back with it", async () => {
    const space = workspace();
    await space.person('set_step_picture', { sentence: CLAMP, base64: PNG.toString('base64') });
    await space.assistant('change_step_action', { sentence: CLAMP, picture: dataUrl(Buffer.from('GIF89a\0\0')) });
    const step = (await space.person('list_unreviewed')).changes.find(({ subject }) => subject.kind === 'step');
    await space.person('revert_unreviewed', { ids: [step.id] });
    const { picture: path } = await space.person('read_step', { sentence: CLAMP });
    expect(await space.person('read_picture', { path })).toMatchObject({
      media_type: 'image/png',
      base64: PNG.toString('base64'),
    });
    expect(await summaries(space)).toEqual([]);
  });

  test('refuses half of a rename', async () => {
    const space = workspace();
    await space.assistant('rename_data_point', { name: 'power_good', new_name: 'pg' });
    const point = (await space.person('list_unreviewed')).changes.find(({ subject }) => subject.kind === 'point');
    expect(await refusal(space.person('revert_unreviewed', { ids: [point.id] }))).toMatch(
      /power good is signalled[\s\S]*bench "simulated"/,
    );
  });
});

test('a diff shows only what changed, also where the case has a description and tags of its own', async () => {
  const { person, assistant } = workspace();
  const testCase = { procedure: EOL, name: 'Tagged' };
  await person('create_test_case', { ...testCase, description: 'Kept', tags: ['smoke'], steps: [] });
  await assistant('update_test_case', { ...testCase, retries: 1 });
  const views = [(await person('list_unreviewed')).changes[0], (await person('history', { id: 2 })).diffs[0]];
  for (const { diff } of views) expect(diff.match(/^[+-].*/gm)).toEqual(['+retries: 1']);
});
