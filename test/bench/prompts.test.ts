import { promptText } from '@benchchain/operations';
import { expect, test } from 'vitest';
import { connect, start } from '../support/cli.js';
import { workspaceOf } from '../support/workspaces.js';
import { eventually } from './peers/programs.js';
import { benchFiles, procedureFiles, resultOf, rigOf } from './rig.js';

const button = (name, action) => ({ name, action });
const instruction = { type: 'ask', text: 'Close the lid.' };
const verdict = {
  type: 'ask',
  text: 'Is the LED green?',
  buttons: [button('Green', 'Pass'), button('Red', 'Fail')],
  step: { kind: 'check' },
};
const gap = {
  type: 'ask',
  title: 'Gap',
  text: 'Measure the gap.',
  answer: 'number',
  unit: 'mm',
  input: { min: 0, max: 10, default: 1 },
  max: 2,
  buttons: [button('Done', 'Continue')],
  default_button: 'Done',
  timeout: '10 min',
  video: 'local/gap.mp4',
  step: { kind: 'check', picture: 'local/pictures/gap.png' },
};

const filesOf = (...steps) => ({
  ...benchFiles({ device: { driver: 'sim' } }),
  ...procedureFiles(steps),
  'local/pictures/gap.png': 'png',
});

/** A real run in which the operator serves everything. */
async function realRun(request, ...steps) {
  const rig = rigOf(filesOf(...steps));
  const handle = await rig.start({ bench: undefined, ...request });
  const executionId = handle.id;
  const pending = () =>
    eventually(
      async () => (await rig.assistant('get_pending_prompt', { executionId })).prompt ?? expect.fail('none yet'),
    );
  return { rig, handle, pending, answer: (args) => rig.assistant('answer_prompt', { executionId, ...args }) };
}

test('a prompt is shown whole, and each outcome of an answer is told apart', async () => {
  const { handle, pending, answer } = await realRun({ allow_remote_answers: true }, gap, verdict);
  const first = await pending();
  expect(first).toMatchObject({
    executionId: handle.id,
    stepName: 'step 1',
    title: 'Gap',
    message: 'Measure the gap.',
    imageUrl: expect.stringContaining('gap.png'),
    videoUrl: 'local/gap.mp4',
    buttons: [button('Done', 'Continue'), button('Cancel', 'Abort')],
    defaultButton: 'Done',
    input: { mode: 'number', required: true, min: 0, max: 10, unit: 'mm', defaultValue: 1 },
    timeout: { seconds: 600, defaultButton: 'Done' },
    raisedAtUtc: expect.stringMatching(/Z$/),
  });
  for (const part of ['Gap. Measure', 'local/gap.mp4', 'default is Done', 'value is 1', first.raisedAtUtc])
    expect(promptText(first)).toContain(part);
  expect(await answer({ button: 'Yes' })).toMatchObject({
    accepted: false,
    outcome: 'UnknownButton',
    declaredButtons: ['Done', 'Cancel'],
    station: 'lab-1',
  });
  for (const inputValue of [undefined, '11', '1,5'])
    expect((await answer({ button: 'Done', inputValue })).outcome).toBe('InputRequired');
  const accepted = await answer({
    button: 'dONE',
    inputValue: '1.5',
    promptId: first.promptId,
    respondedBy: 'line lead',
  });
  expect(accepted).toMatchObject({
    accepted: true,
    outcome: 'Accepted',
    button: 'Done',
    action: 'Continue',
    respondedBy: 'line lead',
    message: expect.stringContaining(`${first.promptId}, as answered by line lead`),
  });
  expect((await pending()).defaultButton).toBeNull();
  expect((await answer({ button: 'Green', promptId: first.promptId })).outcome).toBe('StalePrompt');
  await answer({ button: 'Red' });
  const run = await resultOf(handle);
  expect((await answer({ button: 'Green' })).outcome).toBe('NoPendingPrompt');
  expect(run).toMatchObject({
    outcome: 'failed',
    allow_remote_answers: true,
    readings: [{ value: 1.5, origin: 'assistant' }],
  });
  expect(run.record.procedures[0].cases[0].steps[0].details[0]).toMatchObject({
    type: 'answer',
    by: 'line lead (through test-assistant)',
    channel: 'mcp',
  });
});

test('a real run takes no remote answer unless it was allowed, and none through the dry-run tools', async () => {
  for (const allow_remote_answers of [false, true]) {
    const { rig, handle, pending, answer } = await realRun({ allow_remote_answers }, gap);
    const { promptId } = await pending();
    if (!allow_remote_answers)
      await expect(answer({ button: 'Done', inputValue: 1 })).rejects.toThrow('did not allow remote answers');
    await expect(rig.assistant('answer_question', { question_id: promptId, value: 1 })).rejects.toThrow(/real/);
    // A button that aborts needs no input.
    await rig.person('respond', { question_id: promptId, button: 'cancel' });
    expect((await handle.finished).outcome).toBe('aborted');
  }
});

test('a time-out presses the default button, which is no evidence', async () => {
  const timed = { timeout: '1 ms' };
  const outcomeOf = async (step) => (await (await realRun({}, step)).handle.finished).outcome;
  expect(await outcomeOf({ ...instruction, ...timed })).toBe('done');
  expect(await outcomeOf({ ...gap, ...timed })).toBe('error');
  expect(await outcomeOf({ ...verdict, ...timed, default_button: 'Green' })).toBe('error');
});

test('unattended, only an instruction is confirmed, and in a real run only if a person marked it', async () => {
  const outcomeOf = async (bench, step) => (await rigOf(filesOf(step)).run({ bench, unattended: true })).outcome;
  expect(await outcomeOf('lab', instruction)).toBe('done');
  expect(await outcomeOf(undefined, instruction)).toBe('error');
  expect(await outcomeOf(undefined, { ...instruction, step: { unattended: true } })).toBe('done');
  for (const step of [gap, verdict]) expect(await outcomeOf('lab', step)).toBe('error');
});

test('of two answers that race from two processes, exactly one applies', async () => {
  const folder = workspaceOf(filesOf(...Array(5).fill(verdict)));
  const { ended } = start(folder, ['run', '--all', '--allow-remote-answers', '--json']);
  const racers = await Promise.all([connect(folder), connect(folder)]);
  for (let round = 0; round < 5; round++) {
    const { executionId, promptId } = await eventually(
      async () => (await racers[0].ok('get_pending_prompt')).prompts[0] ?? expect.fail('none yet'),
    );
    const answers = await Promise.all(
      racers.map((racer) => racer.call('answer_prompt', { executionId, promptId, button: 'Green' })),
    );
    expect(answers.filter(({ structuredContent }) => structuredContent?.accepted)).toHaveLength(1);
  }
  expect((await ended).json.outcome).toBe('passed');
});
