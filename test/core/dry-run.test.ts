import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '@benchchain/schema';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { inMemory } from '../support/memory.js';
import { converter } from '../support/workspaces.js';

const FAULT = { code: 4001, detail: { severity: 'critical', latched: true } };
const ANSWERS = {
  output_voltage: 3.3,
  power_good: true,
  firmware_version: '1.10',
  fault_reported: [],
  last_fault: FAULT,
  fault_log: [FAULT],
};
const answerTo = ({ accepts, point }) => (accepts.type === 'confirm' ? 'confirm' : (ANSWERS[point] ?? 'BK000001'));
const START = { procedure: 'End of line', answered_by: 'assistant' };

test('an assistant dry-runs the example to its end, one call a question, and the record says whose values they were', async () => {
  const workspace = converter();
  const { ok } = await connect(workspace);
  let status = await ok('start_dry_run', START);
  const done = [];
  while (status.state === 'question') {
    done.push(status.progress.done);
    status = await ok('answer_question', { question_id: status.question.id, value: answerTo(status.question) });
  }
  expect(status).toMatchObject({ state: 'finished', outcome: 'passed', progress: { done: 6, total: 6 } });
  expect([...new Set(done)]).toEqual([0, 1, 2, 3, 4, 5, 6]);

  const file = (name) => JSON.parse(readFileSync(join(workspace, 'runs', status.run_id, name), 'utf8'));
  expect(file('run.json')).toMatchObject({ mode: 'dry', serial: 'BK000001', serial_origin: 'assistant' });
  expect(file('measurements.json').map(({ source }) => source)).toEqual(Array(11).fill('assistant'));
  expect(new Set(file('series.json').flatMap(({ values }) => values.map(({ origin }) => origin)))).toEqual(
    new Set(['assistant']),
  );
  expect(file('step-results.json')[0]).toMatchObject({ value: 'BK000001', enteredBy: 'assistant' });
});

test('one table answers a whole run, and a value past its limit fails its row', async () => {
  const { ok, refused } = await connect(converter());
  await ok('start_dry_run', START);
  expect(
    await refused('answer_questions', {
      answers: [
        { point: 'serial', value: 'BK000001' },
        { point: 'output_voltage', value: 'high' },
      ],
    }),
  ).toMatch(/answers\[1\].*got "high".*stays open/s);
  const rows = {
    ...Object.fromEntries(Object.entries(ANSWERS).map(([point, value]) => [point, [value]])),
    output_voltage: [3.3, 3.367, 3.3, 3.3],
    power_good: [true, true, true],
  };
  const answers = Object.entries(rows).flatMap(([point, values]) => values.map((value) => ({ point, value })));
  expect(await ok('answer_questions', { answers })).toMatchObject({
    state: 'finished',
    outcome: 'failed',
    unused: 0,
    not_passed: ['Output holds under load row 2 (failed)'],
  });
});

test('a bad answer leaves the question open, and an old id does not answer the next one', async () => {
  const { assistant } = inMemory();
  const { question } = await assistant('start_dry_run', START);
  await expect(assistant('answer_question', { question_id: question.id, value: 'nonsense' })).rejects.toThrow(
    /matching.*got "nonsense"/,
  );
  expect((await assistant('pending_question')).question.id).toBe(question.id);
  await assistant('answer_question', { question_id: question.id, value: 'BK000001' });
  await expect(assistant('answer_question', { question_id: question.id, value: 'confirm' })).rejects.toThrow(
    'no longer open',
  );
  await assistant('stop_run');
});

test('while a run goes there is no second run and no change; once it is stopped it says so, and changes work', async () => {
  const workspace = converter();
  const [{ ok }, other] = await Promise.all([connect(workspace), connect(workspace)]);
  const { run_id } = await ok('start_dry_run', START);
  expect((await other.ok('start_dry_run', START)).run_id).toBe(run_id);
  expect(await other.refused('create_procedure', { name: 'Later' })).toContain('temporary');
  expect((await cli(workspace, ['run', '--all', '--bench', 'simulated', '--unattended'])).code).toBe(2);

  expect((await cli(workspace, ['stop'])).code).toBe(0);
  expect(await ok('pending_question')).toMatchObject({
    state: 'stopped',
    outcome: 'aborted',
    message: expect.stringMatching(/was stopped.*No further question.*did not run/),
  });
  await other.ok('create_procedure', { name: 'Later' });
  const cleanUp = JSON.parse(readFileSync(join(workspace, 'runs', run_id, 'step-results.json'), 'utf8')).filter(
    ({ phase }) => phase === 'after_procedure',
  );
  expect(cleanUp.map(({ outcome }) => outcome)).toEqual(['skipped', 'skipped']);
});

test('one prompt goes to a person in a terminal, and the next comes back', async () => {
  const workspace = converter();
  const { ok, refused } = await connect(workspace);
  const { question, run_id } = await ok('start_dry_run', START);
  expect(await ok('hand_to_operator', { question_id: question.id })).toMatchObject({ state: 'running' });
  expect(await refused('answer_question', { question_id: question.id, value: 'BK000001' })).toContain('with a person');
  const person = cli(workspace, ['answer', '--operator', 'line lead'], { input: 'BK000777\n' });
  expect((await ok('pending_question', { wait_seconds: 20 })).question.text).toContain('Clamp the unit');
  await ok('stop_run');
  expect((await person).stderr).toContain('Scan or type the serial number.');
  expect(JSON.parse(readFileSync(join(workspace, 'runs', run_id, 'run.json'), 'utf8'))).toMatchObject({
    serial: 'BK000777',
    serial_origin: 'operator',
  });
});

test('a dry run lives on between calls from the command line', async () => {
  const workspace = converter();
  const call = async (tool, args = {}) => (await cli(workspace, ['call', tool, JSON.stringify(args), '--json'])).json;
  const { question } = await call('start_dry_run', START);
  try {
    expect((await call('answer_question', { question_id: question.id, value: 'BK000001' })).question.accepts).toEqual({
      type: 'confirm',
    });
  } finally {
    expect((await call('stop_run')).state).toBe('stopped');
  }
});

test('a dry run that nobody answers expires', async () => {
  let skipped = 0;
  const { assistant, workbench } = inMemory(undefined, { clock: { ...systemClock, now: () => Date.now() + skipped } });
  await assistant('start_dry_run', START);
  skipped = 31 * 60_000;
  await Promise.all([...workbench.owned].map((run) => run.finished));
  expect(await assistant('pending_question')).toMatchObject({
    state: 'stopped',
    message: expect.stringContaining('nobody answered'),
  });
});
