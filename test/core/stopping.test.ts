import { openQuestion, startRun, watchRun } from '@benchchain/operations';
import { systemClock } from '@benchchain/schema';
import { expect, test } from 'vitest';
import { inMemory, PERSON } from '../support/memory.js';

/** A real run served by the operator alone, stopped at its first prompt and now asking for its first clean-up step. */
async function stoppedRun() {
  const time = { skipped: 0 };
  const { workbench, person } = inMemory(undefined, {
    clock: { ...systemClock, now: () => Date.now() + time.skipped },
  });
  const context = { ...workbench, actor: PERSON };
  const asked = async (words) =>
    openQuestion(await watchRun(context, 20_000, (live) => openQuestion(live)?.text.includes(words)));
  const handle = await startRun(context, { serial: 'BK000001' });
  await asked('Clamp the unit');
  handle.stop('it got a signal');
  return { handle, person, asked, time, question: await asked('Set load_current to 0 A') };
}

test('after a stop the operator is still asked for each clean-up step', async () => {
  const { handle, person, asked, question } = await stoppedRun();
  await person('respond', { question_id: question.id, value: 'confirm' });
  await person('respond', { question_id: (await asked('Set input_voltage to 0 V')).id, value: 'confirm' });
  expect(await handle.finished).toMatchObject({ outcome: 'aborted', cleanup_confirmed: true });
});

test('an operator who has left holds the end of the run up for one minute, not for each step', async () => {
  const { handle, time } = await stoppedRun();
  time.skipped = 61_000;
  expect(await handle.finished).toMatchObject({ outcome: 'aborted', cleanup_confirmed: false });
});

test('cancelling a clean-up prompt leaves it unconfirmed and goes on to the next', async () => {
  const { handle, person, asked } = await stoppedRun();
  await person('stop_run');
  await person('respond', { question_id: (await asked('Set input_voltage to 0 V')).id, value: 'confirm' });
  expect(await handle.finished).toMatchObject({ outcome: 'aborted', cleanup_confirmed: false });
});
