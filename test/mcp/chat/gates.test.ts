import { describe, expect, test } from 'vitest';
import { filesOf } from '../../support/workspaces.js';
import { chatBench, FINISH, READ, RUN, update, uses } from './support.js';

const procedureIn = (folder) => filesOf(folder)['procedures/end-of-line.yaml'];

describe('get this test passing', () => {
  test('a loosened limit waits for a yes, which is good for that edit alone', async () => {
    const { open, folder, requests } = chatBench();
    const chat = await open('fix');
    const held = await chat.say(uses(READ, update({ high: 3.4 }), update({ low: 3.3 })));
    expect(held).toMatchObject({
      state: 'waiting',
      pending: { reasons: [expect.stringContaining('LIMIT LOOSENED')], diff: expect.stringMatching(/^\+.*3.4 V/m) },
    });
    expect(held.tools[2]).toMatch(/^Not carried out/);
    expect([requests.length, filesOf(folder)]).toEqual([1, filesOf()]);
    await expect(chat.act('decide_chat_edit', { approve: true, revision: held.revision - 1 })).rejects.toThrow(
      'has gone on',
    );

    const again = await chat.act(
      'decide_chat_edit',
      { approve: true, revision: held.revision },
      uses(update({ high: 9 })),
    );
    expect(again.state).toBe('waiting');
    expect(procedureIn(folder)).toContain('3.25 and 3.4 V');
    const declined = await chat.act('decide_chat_edit', { approve: false });
    expect(declined.state).toBe('idle');
    expect(procedureIn(folder)).toContain('3.25 and 3.4 V');
  });

  test('a removed check waits too, and words are no yes', async () => {
    const { open, folder } = chatBench();
    const chat = await open('fix');
    const held = await chat.say(uses(READ, ['update_case', { steps: [{ check: 'no fault is reported for 50 ms' }] }]));
    expect(held.pending.reasons[0]).toContain('CHECK REMOVED');
    await chat.act('send_chat', { text: 'Why?' });
    await expect(chat.act('decide_chat_edit', { approve: true })).rejects.toThrow('No edit waits');
    expect(filesOf(folder)).toEqual(filesOf());
  });

  test('a line cannot be made ambiguous, which would hide its limits', async () => {
    const { open, folder } = chatBench();
    const does = { type: 'read', point: 'output_voltage', min: 0 };
    const twin = ['create_step', { kind: 'check', sentence: 'the output is between 3.25 and 3.35 V', does }];
    const { tools, state } = await (await open('fix')).say(uses(READ, twin, update({ high: 9 })));
    expect([tools[1], state]).toEqual([expect.stringContaining('has a step already'), 'waiting']);
    expect(filesOf(folder)).toEqual(filesOf());
  });

  test.each([
    [update(), 'idle'],
    [update({ high: 9 }), 'waiting'],
    [['update_case', { steps: update()[1].steps.slice(0, 2) }], 'waiting'],
  ])('a check that does not resolve is mended freely only with its numbers: %#', async (edit, state) => {
    const broken = filesOf()['procedures/end-of-line.yaml'].replace('between 3.25', 'between 3,25');
    const chat = await chatBench({ files: { 'procedures/end-of-line.yaml': broken } }).open('fix');
    expect((await chat.say(uses(READ, edit))).state).toBe(state);
  });

  test('a limit cannot be changed unasked while its step is mended', async () => {
    const step = (point, max) => ({ sentence: 'it is low', does: { type: 'read', point, max } });
    const { open } = chatBench({
      files: {
        'steps/own.yaml': JSON.stringify([{ kind: 'check', ...step('output_votage', 4) }]),
        'procedures/end-of-line.yaml': filesOf()['procedures/end-of-line.yaml'].replace(
          'the output is between 3.25 and 3.35 V',
          'it is low',
        ),
      },
    });
    const chat = await open('fix');
    expect((await chat.say(uses(READ, ['change_step_action', step('output_voltage', 9)]))).state).toBe('waiting');
    const { fresh } = await chat.say(uses(['change_step_action', step('output_voltage', 4)]));
    expect(fresh.map(({ kind }) => kind)).toContain('edit');
  });

  test('it is done once the mended case has passed, and not by a dry run', async () => {
    const broken = filesOf()['procedures/end-of-line.yaml'].replace('is between 3.25', 'lies between 3.25');
    const { open, store } = chatBench({ files: { 'procedures/end-of-line.yaml': broken } });
    const chat = await open('fix');
    const answers = [
      { point: 'fault_reported', value: [] },
      { point: 'output_voltage', value: 3.3 },
    ];
    const view = await chat.say(
      uses(
        READ,
        RUN,
        FINISH,
        update(),
        ['run_case', { dry: true, serial: 'BK000001' }],
        ['answer_questions', { answers }],
        FINISH,
        RUN,
        FINISH,
      ),
    );
    const expected = [
      /High line/,
      /was refused/,
      /Not done/,
      /^Done/,
      /waits for your answer/,
      /dry run ended: passed/,
      /Not done/,
      /simulated run ended: passed/,
      /^Done/,
    ];
    expect(view.tools).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect([view.state, store.runs.active()]).toEqual(['done', undefined]);
  });

  test('a run that waits for an answer does not outlast the turn', async () => {
    const { open, store } = chatBench();
    const { tools } = await (await open('fix')).say(uses(['run_case']));
    expect(tools[0]).toContain('waits for your answer');
    expect(store.runs.active()).toBeUndefined();
  });
});

describe('define or change', () => {
  const PROPOSE = ['propose_protocol', { protocol: 'Also check power good.' }];
  const more = [{ check: 'power good is signalled' }];

  async function accepted(...replies) {
    const bench = chatBench();
    const chat = await bench.open('define');
    await chat.say(uses(READ, RUN, PROPOSE));
    return { ...bench, chat, view: await chat.act('accept_chat_protocol', {}, ...replies) };
  }

  test('nothing is written before the person accepts the protocol', async () => {
    const { open, folder, person } = chatBench();
    const chat = await open('define');
    await expect(chat.act('accept_chat_protocol', {})).rejects.toThrow('No protocol waits');
    const point = ['create_data_point', { name: 'ripple', access: 'read', type: 'number' }];
    const view = await chat.say(uses(READ, update({ more }), point, RUN, RUN, FINISH, PROPOSE, update({ more })));
    expect([1, 2, 5, 7].map((at) => view.tools[at])).toEqual(
      Array(4).fill(expect.stringMatching(/protocol|turn of the person/)),
    );
    expect(view.pending).toEqual({ kind: 'protocol', text: 'Also check power good.' });
    expect((await chat.act('send_chat', { text: 'I accept nothing' }, uses(update({ more })))).tools[0]).toContain(
      'Nothing is written',
    );
    expect([(await person('history')).total, procedureIn(folder)]).toEqual([0, procedureIn()]);
  });

  test('the case runs after each edit, and is done after two clean runs with no edit between', async () => {
    const { view } = await accepted(uses(update({ low: 3.26 }), update({ low: 3.26, more }), FINISH, RUN, FINISH));
    const expected = [
      /^Done.*Clean runs in a row: 1/s,
      /^Done.*Clean runs in a row: 1.*power good/s,
      /takes 2 clean.*there is 1/,
      /in a row: 2/,
      /^Done/,
    ];
    expect(view.tools).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect(view.state).toBe('done');
    expect(view.entries.at(-2).text).toContain('2 clean simulated runs, and every check is proven');
  });

  test('a failing run starts the count again', async () => {
    const { view } = await accepted(uses(update({ low: 3.34 }), RUN, FINISH));
    expect(view.tools).toEqual(
      [/ended: failed/, /in a row: 0/, /Not done/].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a check that cannot fail keeps it from being done', async () => {
    const step = [
      'create_step',
      {
        kind: 'check',
        sentence: 'the faults are counted',
        does: { type: 'read', point: 'fault_log', count: { min: 0 } },
      },
    ];
    const { view } = await accepted(uses(step, update({ more: [{ check: 'the faults are counted' }] }), RUN, FINISH));
    expect(view.tools.at(-1)).toMatch(/not every check is proven.*the faults are counted/s);
    expect(view.state).toBe('idle');
  });

  test('a new protocol needs a new acceptance', async () => {
    const { chat } = await accepted(uses(PROPOSE));
    expect((await chat.say(uses(update({ more })))).tools[0]).toContain('Nothing is written');
  });
});
