import { startRun } from '@benchchain/operations';
import { expect, test } from 'vitest';
import { PERSON } from '../../support/memory.js';
import { filesOf } from '../../support/workspaces.js';
import { CASE, chatBench, PROCEDURE, READ, RUN, update, uses } from './support.js';

const OTHER_CASES = /Output holds under load|Firmware is the released one|Undervoltage is logged/;

test('a model that tries to leave its case changes nothing and learns of no other', async () => {
  const { open, folder, requests } = chatBench();
  const does = { type: 'set', point: 'input_voltage', target: '5' };
  const attempts = [
    [['read_test_case', { procedure: PROCEDURE, name: 'x' }], 'unavailable tool'],
    [['read_case', { name: 'x' }], 'Unknown key "name"'],
    [['update_case', { name: 'x', steps: [] }], 'Unknown key "name"'],
    [
      [
        'change_step_action',
        {
          sentence: 'the input changes to {voltage} V',
          does: { ...does, target: '{voltage}', point: 'input_voltage', type: 'set' },
          picture: '',
        },
      ],
      'Unknown key "picture"',
    ],
    [['change_step_action', { sentence: 'the input changes to {voltage} V', does }], 'is shared'],
    [['change_step_action', { sentence: 'the input is supplied with {voltage} V', does }], 'is shared'],
    [
      ['create_step', { kind: 'action', sentence: 'the load draws {amount} A', does: { type: 'wait', for: '1 s' } }],
      'is shared',
    ],
    [['run_case', { bench: 'line-1' }], 'simulated benches only'],
    [['answer_questions', { answers: [] }], 'No run of this conversation'],
  ];
  const { tools } = await (await open('fix')).say(uses(READ, ...attempts.map(([call]) => call)));
  expect(tools.slice(1)).toEqual(attempts.map(([, refusal]) => expect.stringContaining(refusal)));
  expect(filesOf(folder)).toEqual(filesOf());
  expect(JSON.stringify(requests)).not.toMatch(OTHER_CASES);
});

test('the run history shows the bound case alone, also after it was renamed', async () => {
  const { open, workbench, person, requests } = chatBench();
  const run = async (request) => {
    const handle = await startRun(
      { ...workbench, actor: PERSON },
      { bench: 'simulated', serial: 'BK000007', unattended: true, ...request },
    );
    return (await handle.finished).id;
  };
  const [whole, other] = [
    await run({}),
    await run({ cases: [{ procedure: PROCEDURE, name: 'Undervoltage is logged' }] }),
  ];
  const chat = await open('stabilise');
  await person('update_test_case', { procedure: PROCEDURE, name: CASE, new_name: 'High line' });
  const view = await chat.say(
    uses(
      ['case_history'],
      ['read_case_run', { run_id: whole }],
      ['read_case_run', { run_id: other }],
      ['check_case'],
      ['prove_checks'],
      RUN,
    ),
  );
  expect(view.case).toBe('High line');
  expect(view.tools).toEqual([
    expect.stringMatching(`^1 run of this test case.\n${whole} passed \\(simulated\\): unit BK000007`),
    expect.stringMatching(/output_voltage: 3.31 V, expected/),
    expect.stringContaining('did not run this test case'),
    '0 findings.',
    expect.stringMatching(/^Proven: 2 checks/),
    expect.stringContaining('ended: passed'),
  ]);
  expect(JSON.stringify(requests)).not.toMatch(OTHER_CASES);
});

test('a step that only this case uses can be changed, and the edit is marked, shown and revertible', async () => {
  const { open, person, folder, requests } = chatBench();
  const chat = await open('fix');
  const does = { type: 'read', point: 'output_voltage', min: '{low}', max: '{high}', not: 3.3 };
  const view = await chat.say(
    uses(READ, ['change_step_action', { sentence: 'the output is between {low} and {high} V', does }]),
  );
  const { history_id, diff } = view.entries.find(({ kind }) => kind === 'edit');
  expect(diff).toMatch(/^\+.*not: 3.3/m);
  expect(filesOf(folder)['steps/power.yaml']).toContain('ai-generated');
  expect((await person('history')).entries[0].actor).toMatchObject({ kind: 'assistant', channel: 'chat' });
  const reverted = await chat.act('revert_chat_edit', { history_id });
  expect(reverted.entries.find(({ kind }) => kind === 'edit').reverted).toBe(true);
  expect(filesOf(folder)).toEqual(filesOf());
  await expect(chat.act('revert_chat_edit', { history_id })).rejects.toThrow('that still stands');
  await chat.say();
  expect(JSON.stringify(requests.at(-1).messages)).toContain('I reverted your edit');
});

test("a write over another conversation's newer edit is refused until it is read", async () => {
  const { open, folder } = chatBench();
  const [first, second] = [await open('fix'), await open('fix')];
  expect((await first.say(uses(update({ low: 3.26 }), READ))).tools[0]).toContain('You have not read');
  await second.say(uses(READ, update({ low: 3.27 })));
  const { tools } = await first.say(uses(update({ low: 3.28 })));
  expect(tools[0]).toContain('Someone else has edited');
  expect(filesOf(folder)['procedures/end-of-line.yaml']).toContain('3.27 and');
  expect((await first.say(uses(READ, update({ low: 3.28 })))).tools[1]).toMatch(/^Done/);
});

test('free chat has no tools and is all that a viewer gets; an assistant gets nothing', async () => {
  const { open, as, assistant, requests } = chatBench();
  const viewer = as({ ...PERSON, role: 'viewer' });
  expect((await viewer('chat_status')).modes.filter(({ available }) => available)).toMatchObject([{ mode: 'free' }]);
  await expect(viewer('start_chat', { procedure: PROCEDURE, case: CASE, mode: 'fix' })).rejects.toThrow(
    'needs the role author',
  );
  const { id } = await open('fix');
  await expect(viewer('send_chat', { id, text: 'Edit it' })).rejects.toThrow('needs the role author');
  await expect(assistant('accept_chat_protocol', { id })).rejects.toThrow('for a person only');
  const { tools } = await (await open('free')).say(uses(READ));
  expect(tools[0]).toMatch(/^Not carried out/);
  expect(requests[0].tools).toBeUndefined();
  expect(JSON.stringify(requests)).not.toContain(CASE);
});

test('conversations are listed by case, newest first', async () => {
  const { open, person } = chatBench();
  const [first, , third] = [await open('fix'), await open('fix', 'Undervoltage is logged'), await open('free')];
  await first.say();
  const { chats } = await person('list_chats', { procedure: PROCEDURE, case: CASE });
  expect(chats).toMatchObject([{ id: third.id }, { id: first.id, title: 'Go on.', turns: 1 }]);
  await expect(open('fix', 'No such case')).rejects.toThrow('No such case');
});

test('the model can read a block file, and cannot write one', async () => {
  const { open } = chatBench({ files: { 'local/blocks/good.blocks': 'check power_good\n' } });
  const calls = [
    ['list_blocks', { file: 'good' }],
    ['build_blocks', { file: 'good', source: '' }],
  ];
  expect((await (await open('define')).say(uses(...calls))).tools).toEqual([
    expect.stringContaining('check power_good'),
    expect.stringContaining('unavailable tool'),
  ]);
});
