import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { inMemory } from '../support/memory.js';
import { converter } from '../support/workspaces.js';

const procedure = 'End of line';

test('a start for other cases does not join the dry run that is going', async () => {
  const { assistant } = inMemory();
  const one = { procedure, cases: ['Firmware is the released one'] };
  const { run_id } = await assistant('start_dry_run', one);
  expect((await assistant('start_dry_run', one)).run_id).toBe(run_id);
  for (const other of [{ procedure }, { ...one, part: 'BK50' }, { ...one, answered_by: 'operator' }])
    await expect(assistant('start_dry_run', other)).rejects.toThrow('one run at a time');
  await expect(assistant('stop_run', { run_id: 'another' })).rejects.toThrow('is not going');
  expect((await assistant('stop_run', { run_id })).state).toBe('stopped');
});

test('a button answers without a value', async () => {
  const { assistant } = inMemory();
  const { question } = await assistant('start_dry_run', { procedure });
  await expect(assistant('answer_question', { question_id: question.id })).rejects.toThrow('got nothing');
  expect((await assistant('answer_question', { question_id: question.id, button: 'Cancel' })).state).toBe('stopped');
});

test('a cancelled dry run stays stopped, with its cut case not done, after a person has run something else', async () => {
  const workspace = converter();
  const { ok, refused } = await connect(workspace);
  const { run_id } = await ok('start_dry_run', { procedure });
  const { progress } = await ok('answer_questions', { answers: [{ point: 'serial', value: 'BK000001' }] });
  expect(progress).toMatchObject({ done: 0, row: 1 });
  const stopped = { run_id, state: 'stopped', progress: { done: 0, total: 6 } };
  expect(await ok('stop_run')).toMatchObject(stopped);

  const flags = ['--bench', 'simulated', '--serial', 'BK000001', '--unattended', '--json'];
  const { id } = (await cli(workspace, ['run', procedure, ...flags])).json;
  expect(await ok('pending_question')).toMatchObject(stopped);
  expect(await ok('pending_question', { run_id })).toMatchObject(stopped);
  expect(await ok('pending_question', { run_id: id })).toMatchObject({ outcome: 'passed' });
  expect(await refused('pending_question', { run_id: '../steps' })).toContain('There is no run');
});
