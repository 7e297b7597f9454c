import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FILES, line } from './line.js';

const SECRETS = /hunter|k3y|8642|9753|1357/;

const files = (marked) => ({
  'points/more.yaml': `
- { name: key, access: set_and_read, type: text, sensitive: ${marked} }
- { name: trim, access: read, type: number, sensitive: ${marked} }
- { name: pin, access: set_and_read, type: integer }
- { name: log, access: read, type: text }`,
  'steps/more.yaml': `
- { kind: setup, sentence: "the key {key} is loaded", does: { type: set, point: key, target: "{key}" } }
- { kind: check, sentence: "the key is {key}", does: { type: read, point: key, expect: "{key}" } }
- { kind: check, sentence: "the trim is below {most}", does: { type: read, point: trim, below: "{most}" } }
- { kind: action, sentence: "the PIN {pin} is set", does: { type: set, point: pin, target: "{pin}" } }
- { kind: check, sentence: the PIN is kept, does: { type: read, point: pin, min: 1 } }
- { kind: check, sentence: the log is empty, does: { type: read, point: log, expect: "" } }
- { kind: action, sentence: "{word} is typed", does: { type: ask, text: "Type {word} on the keypad." } }`,
  'procedures/final.yaml': `name: Final
before_procedure: [{ setup: the key k3y-one is loaded }]
after_procedure: [{ check: the key is k3y-two }]
cases:
  - name: Locks
    sensitive: [${marked ? 'pin, word' : ''}]
    steps:
      - action: the PIN <pin> is set
      - check: the PIN is kept
      - action: <word> is typed
      - check: the trim is below 9753
      - check: the log is empty
      - action: the load draws <load>
    variants: [{ pin: 8642, word: hunter2, load: 1 A }]`,
  'benches/model.yaml': FILES['benches/model.yaml'].replace(
    'bindings: {',
    'bindings: { key: { device: model }, pin: { device: model }, trim: { device: model, value: 1 }, log: { device: model, value: x },',
  ),
});

/** Passes once and then fails, under a release, so that every answer has something to say. */
async function tested(bench) {
  await bench.test('A', { trim: 1357, log: '' }, { bench: 'model', unattended: true, release: '1' });
  bench.edit('procedures/final.yaml', 'hunter2', 'hunter3');
  return bench.test(
    'A',
    { trim: 11357.5, log: 'got hunter3 and k3y-one' },
    { bench: 'model', unattended: true, release: '2' },
  );
}

async function everyAnswer({ person }) {
  const mode = 'simulated';
  const calls = [
    ...[
      'list_runs',
      'explain_run',
      'run_steps',
      'get_result',
      'investigate_failures',
      'release_report',
      'component_maintenance',
    ].map((name) => [name, {}]),
    ['explain_failure', { limit: 9 }],
    ['get_metrics', { mode }],
    ['replay_limits', { mode, point: 'trim', max: 5 }],
    ...['html', 'junit', 'csv', 'json'].map((format) => ['export_run', { format }]),
  ];
  const answers = [];
  // Ids and hashes are random, and may hold any digits.
  for (const [name, args] of calls)
    answers.push([name, JSON.stringify(await person(name, args)).replace(/[\da-f]{12,}|\d{8}-[\da-f-]+/g, '')]);
  return answers;
}

test('sensitive points and columns reach no answer, export or derived file', async () => {
  const bench = line(files(true));
  const id = await tested(bench);
  for (const [name, answer] of await everyAnswer(bench)) expect(answer, name).not.toMatch(SECRETS);
  const folder = join(bench.folder, 'runs', id);
  const text = (name) => readFileSync(join(folder, name), 'utf8').replace(/[\da-f]{64}|\d{8}-[\da-f-]+/g, '');
  expect(readdirSync(folder).filter((name) => SECRETS.test(text(name)))).toEqual(['events.jsonl', 'snapshot.json']);
  const [locks] = (await bench.person('explain_run')).cases;
  expect(locks).toMatchObject({ outcome: 'failed', values: { pin: '[redacted]', word: '[redacted]', load: '1 A' } });
  expect(locks.steps.at(-1).did).toEqual(['set load to 1 A [simulation: meter]']);
  expect((await bench.person('verify_runs')).problems).toEqual([]);
});

test('a mark that is added later covers the runs before it', async () => {
  const bench = line(files(false));
  await tested(bench);
  expect((await everyAnswer(bench)).filter(([, answer]) => SECRETS.test(answer)).length).toBeGreaterThan(9);
  for (const _ of 'ab') bench.edit('points/more.yaml', 'sensitive: false', 'sensitive: true');
  bench.edit('procedures/final.yaml', 'sensitive: []', 'sensitive: [pin, word]');
  for (const [name, answer] of await everyAnswer(bench)) expect(answer, name).not.toMatch(SECRETS);
  expect(readFileSync(join(bench.folder, '.benchchain/results.sqlite'), 'latin1')).not.toMatch(/hunter|k3y/);
});

test('an open prompt is redacted for an assistant, and whole for the person who acts on it', async () => {
  const { begin, assistant, person } = line(files(true));
  const run = await begin('A', { trim: 1, log: '' }, { bench: 'model' });
  const result = await assistant('get_result');
  expect(result.prompt).toMatchObject({ stepName: '[redacted] is typed' });
  for (const answer of [
    result,
    await assistant('get_pending_prompt'),
    await assistant('pending_question', { wait_seconds: 0 }),
  ])
    expect(JSON.stringify(answer)).not.toMatch(/hunter/);
  expect((await person('get_result')).prompt.message).toBe('Type hunter2 on the keypad.');
  await assistant('answer_prompt', { executionId: run.id, promptId: result.prompt.promptId, button: 'Continue' });
  await run.finished;
});

test('a sensitive cell stays hidden in later test cases until its point is set anew, and an echo keeps its verdict', async () => {
  const { test: unit, assistant } = line({
    ...files(true),
    'steps/echo.yaml':
      '- { kind: check, sentence: the log greets, does: { type: read, point: log, matches: "^hi [a-z0-9]+$" } }',
    'procedures/final.yaml': `name: Final
cases:
  - { name: Locks, sensitive: [pin], steps: [{ action: the PIN <pin> is set }], variants: [{ pin: 8642 }] }
  - { name: Keeps, steps: [{ check: the PIN is kept }, { check: the log greets }] }
  - { name: Resets, steps: [{ action: the PIN 7 is set }, { check: the PIN is kept }] }`,
  });
  await unit('A', { log: 'hi 8642' });
  const { measurements } = await assistant('get_metrics');
  expect(measurements).toMatchObject([{ case: 'Resets', mean: 7 }]);
  expect(await assistant('replay_limits')).toMatchObject({ readings_changed: 0, would_fail: 0 });
});
