import { expect, test } from 'vitest';
import { filesOf } from '../support/workspaces.js';
import { given, traced } from './support.js';

const procedure = 'End of line';
const HIGH_LINE = { procedure, name: 'High line raises no fault' };
const IN_RANGE = 'the output is between 3.25 and 3.35 V';
const SPEC =
  'ID,Text\nREQ-1,The output shall hold under load.\nREQ-2,At 28 V the output shall be in range and signal power good.\nREQ-7,=1+1 <script>shall be logged.\n';
const CHECKPOINTS = ['in range at 28 V', 'power good at 28 V'];
const ADAPTATION = {
  type: 'adaptation',
  ...HIGH_LINE,
  line: { check: 'power good is signalled' },
  after: 3,
  why: 'Nothing reads it at 28 V.',
};

const runOf = (proposals = [ADAPTATION]) => ({
  kind: 'coverage',
  requirements: [
    {
      id: 'REQ-2',
      checkpoints: [
        { text: CHECKPOINTS[0], covered_by: [{ ...HIGH_LINE, check: IN_RANGE }] },
        { text: CHECKPOINTS[1], proposals },
      ],
    },
  ],
});

async function specified() {
  const bench = traced(filesOf());
  const assistant = await bench.connect();
  await assistant.ok('import_requirements', given('spec.csv', SPEC));
  const good = { output_voltage: 3.3, power_good: true, fault_reported: [] };
  return {
    ...bench,
    ...assistant,
    row: async (id = 'REQ-2') => (await assistant.ok('coverage_matrix', { ids: [id] })).requirements[0],
    proposal: async () => (await assistant.ok('list_proposals')).proposals[0],
    runCase: (name = HIGH_LINE.name, values = {}, more = {}) =>
      bench.runByHand(
        { cases: [{ procedure, name }], serial: 'BK000001', ...more },
        ({ point }) => ({ ...good, ...values })[point],
      ),
  };
}

async function approved() {
  const bench = await specified();
  await bench.ok('save_agent_run', runOf());
  const { id } = await bench.proposal();
  await bench.person('decide_proposals', { ids: [id], decision: 'approve', note: 'Good catch.' });
  return { ...bench, id, request: (await bench.ok('open_requests')).requests[0] };
}

test('a requirement passes only on a real run of the case as it is, and of its present wording', async () => {
  const { row, runCase, person, importRequirements } = await specified();
  const status = async () => (await row('REQ-1')).status;
  const name = 'Output holds under load';
  expect([await status(), (await row()).status]).toEqual(['not_run', 'uncovered']);
  await runCase(name, {}, { dry: true, answered_by: 'operator' });
  expect(await status()).toBe('not_run');
  await runCase(name, { power_good: false });
  expect(await status()).toBe('failed');
  const { id } = await runCase(name);
  expect(await row('REQ-1')).toMatchObject({
    status: 'passed',
    checkpoints: [{ links: [{ name, result: { run_id: id, serial: 'BK000001' } }] }],
  });
  await importRequirements('spec.csv', SPEC.replace('under load', 'under any load'));
  expect(await row('REQ-1')).toMatchObject({
    status: 'stale',
    checkpoints: [{ links: [{ changed: ['requirement'] }] }],
  });
  await runCase(name);
  expect(await status()).toBe('passed');
  await person('change_step_action', {
    sentence: 'the output settles for {time}',
    does: { type: 'wait', for: '1 ms' },
  });
  expect(await row('REQ-1')).toMatchObject({ status: 'stale', checkpoints: [{ links: [{ changed: ['case'] }] }] });
});

test('a requirement that is edited by hand or by git is stale until its case runs again', async () => {
  const { row, runCase, editByHand, person } = await specified();
  const name = 'Output holds under load';
  const first = await runCase(name);
  await editByHand('requirements/spec.json', 'under load', 'under any load');
  expect((await row('REQ-1')).status).toBe('stale');
  await runCase();
  expect((await row('REQ-1')).status).toBe('stale');
  expect((await person('select_regression', { since: first.id })).causes).toEqual(['requirement "REQ-1"']);
  await runCase(name);
  expect((await row('REQ-1')).status).toBe('passed');
});

test('there is no matrix while a procedure or a source does not load', async () => {
  for (const path of ['procedures/broken.yaml', 'sources/broken.yaml'])
    await expect(traced({ ...filesOf(), [path]: 'name: [' }).person('coverage_matrix')).rejects.toThrow(path);
});

test('from a proposal to a pass: approval, adaptation, a run and the word of the user', async () => {
  const { ok, refused, row, runCase, proposal, request, lines, id } = await approved();
  expect(request).toMatchObject({
    approval: true,
    note: 'Good catch.',
    task: expect.stringContaining('add check "power good is signalled" after step 3'),
  });
  await runCase();
  expect((await row()).checkpoints.map(({ status }) => status)).toEqual(['passed', 'uncovered']);
  await ok('adapt_step', { proposal: request.id });
  await ok('adapt_step', { proposal: id });
  expect((await lines())[HIGH_LINE.name].slice(2)).toEqual([`check: ${IN_RANGE}`, 'check: power good is signalled']);
  expect([(await proposal()).state, (await ok('open_requests')).total, (await row()).status]).toEqual([
    'done',
    0,
    'stale',
  ]);
  await runCase();
  expect((await row()).status).toBe('unconfirmed');
  expect(await refused('confirm_decomposition', { requirement: 'REQ-2' })).toContain('word of a person');
  await ok('confirm_decomposition', { requirement: 'REQ-2', by: 'the user' });
  expect(await row()).toMatchObject({ status: 'passed', confirmed_by: 'the user' });
});

test('an assistant can neither decide nor carry out what is not approved', async () => {
  const { ok, refused, proposal, person, assistant, client } = await specified();
  await ok('save_agent_run', runOf());
  const { id } = await proposal();
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('decide_proposals');
  await expect(assistant('decide_proposals', { ids: [id], decision: 'approve' })).rejects.toThrow('person only');
  expect(await refused('adapt_step', { proposal: id })).toContain('no person has approved it');
  const { history_id } = await person('decide_proposals', { ids: [id], decision: 'reject' });
  expect(await refused('adapt_step', { proposal: id })).toContain('engineer rejected it');
  expect(await refused('revert_change', { id: history_id })).toMatch(/may not|person/);
  expect(await refused('list_proposals', { state: 'accepted' })).toContain('must be one of');
});

test('withdrawing an approval reopens the decision, from the queue or from the proposal', async () => {
  const { ok, refused, proposal, person, request, id } = await approved();
  await person('withdraw_request', { id: request.id, reason: 'Too early.' });
  expect((await proposal()).state).toBe('open');
  expect(await refused('adapt_step', { proposal: request.id })).toContain('withdrawn');
  await person('decide_proposals', { ids: [id], decision: 'approve' });
  await expect(person('decide_proposals', { ids: [id], decision: 'reject' })).rejects.toThrow('Reopen it first');
  await person('decide_proposals', { ids: [id], decision: 'reopen' });
  expect([(await proposal()).state, (await ok('open_requests')).total]).toEqual(['open', 0]);
});

test('a decision stands across runs until its requirement changes', async () => {
  const { ok, refused, proposal, person, importRequirements, row, id } = await approved();
  expect((await ok('save_agent_run', runOf([{ ...ADAPTATION, why: 'In other words.' }]))).notes[0]).toBe(
    `Earlier decisions stand: ${id} approved.`,
  );
  await ok('save_agent_run', runOf([]));
  expect((await proposal()).state).toBe('approved');
  await ok('save_agent_run', runOf());
  await importRequirements('spec.csv', SPEC.replace('28 V', '32 V'));
  expect([(await proposal()).state, (await row()).outdated]).toEqual(['outdated', true]);
  expect((await ok('open_requests')).requests[0].warning).toContain('no longer stands');
  expect(await refused('adapt_step', { proposal: id })).toContain('has changed since the decision');
  await expect(person('decide_proposals', { ids: [id], decision: 'approve' })).rejects.toThrow('has changed since');
  expect((await ok('save_agent_run', runOf())).notes[0]).toContain('Open again');
  expect((await proposal()).state).toBe('open');
});

test('links and adaptations follow renames and moved steps, but not a changed limit', async () => {
  const { ok, refused, row, person, id, store } = await approved();
  const stepsNow = async () => (await store.model()).get('procedure', procedure).cases[2].steps;
  await person('update_test_case', {
    ...HIGH_LINE,
    new_name: 'High line',
    steps: [{ action: 'the load draws 1 A' }, ...(await stepsNow())],
  });
  await ok('adapt_step', { proposal: id });
  expect((await stepsNow()).slice(3)).toEqual([{ check: IN_RANGE }, ADAPTATION.line]);
  await person('rename_step', {
    sentence: 'the output is between {low} and {high} V',
    new_sentence: 'the output lies from {low} to {high} V',
  });
  expect((await row()).checkpoints[0].links).toMatchObject([
    { name: 'High line', check: 'the output lies from 3.25 to 3.35 V', status: 'not_run' },
  ]);
  await person('update_test_case', {
    procedure,
    name: 'High line',
    steps: [{ check: 'the output lies from 3 to 4 V' }],
  });
  expect((await row()).checkpoints[0]).toMatchObject({ status: 'uncovered', links: [{ gone: true }] });
  expect(await refused('adapt_step', { proposal: id })).toContain('is gone');
});

test('an approved new case covers its checkpoint once it is written', async () => {
  const { ok, refused, row, person, proposal } = await specified();
  await ok('save_agent_run', runOf([{ type: 'test_case', procedure, name: 'Power good', why: 'None has it.' }]));
  const { id } = await proposal();
  await person('decide_proposals', { ids: [id], decision: 'approve' });
  expect(await refused('adapt_step', { proposal: id })).toContain('no adaptation');
  await ok('create_test_case', { procedure, name: 'Power good', steps: [ADAPTATION.line] });
  expect((await row()).checkpoints[1].links).toMatchObject([{ name: 'Power good', status: 'not_run' }]);
});

test('validating gives the very reasons of saving, all of them, and writes nothing', async () => {
  const { ok, refused } = await specified();
  await ok('confirm_decomposition', { requirement: 'REQ-2', checkpoints: CHECKPOINTS, by: 'the user' });
  const faulty = {
    kind: 'coverage',
    suite: 'Nightly',
    requirements: [
      { id: 'REQ-3', checkpoints: [{ text: 'a', covered_by: [{ ...HIGH_LINE, check: 'the input changes to 28 V' }] }] },
      {
        id: 'REQ-2',
        checkpoints: [
          {
            text: 'b',
            proposals: [
              { ...ADAPTATION, after: 9 },
              { type: 'data_point', name: 'power_good', why: 'Needed.' },
            ],
          },
        ],
      },
    ],
  };
  const { valid, reasons } = await ok('validate_agent_run', faulty);
  expect([valid, reasons.length]).toEqual([false, 6]);
  const text = await refused('save_agent_run', faulty);
  for (const { message } of reasons) expect(text).toContain(message);
  expect(await ok('validate_agent_run', runOf())).toMatchObject({ valid: true });
  expect(await refused('validate_agent_run', { kind: 'audit' })).toContain('must be one of');
  expect([(await ok('list_agent_runs')).total, (await ok('list_proposals')).total]).toEqual([0, 0]);
});

test('a withdrawn source takes its requirements along, and an earlier run keeps what it read', async () => {
  const { ok, refused, person } = await specified();
  const { id } = await ok('save_agent_run', runOf());
  expect(await refused('withdraw_source', { name: 'spec' })).toContain('word of a person');
  await ok('withdraw_source', { name: 'spec', by: 'the user', reason: 'Wrong product.' });
  expect([(await ok('read_sources')).sources, (await ok('coverage_matrix')).total]).toEqual([[], 0]);
  expect(JSON.stringify(await person('history'))).toContain('the user withdrew the source');
  expect(await ok('read_agent_run', { id })).toMatchObject({
    sources: [{ name: 'spec', location: 'spec.csv' }],
    entries: [{ text: expect.stringContaining('At 28 V') }],
  });
  for (const tool of ['read_sources', 'coverage_matrix'])
    expect(await refused(tool, { source: 'spec' })).toContain('no source "spec"');
  expect(await refused('read_agent_run', { id: '../benchchain' })).toContain('no agent run');
  expect(await refused('list_agent_runs', { cursor: 'x' })).toContain('cursor');
});

test('only an onboarding run that read its source closes a scheduled onboarding', async () => {
  const { ok, refused, person } = await specified();
  for (const name of ['wiki', 'lab'])
    await ok('propose_source', { name, holds: 'tests', location: `exports/${name}-plan.csv` });
  expect(
    await refused('propose_source', { name: 'twice', holds: 'tests', location: 'exports/lab-plan.csv' }),
  ).toContain('already names');
  await person('confirm_source', { name: 'lab' });
  const { request } = await person('schedule_agent_run', { kind: 'onboarding', source: 'lab' });
  expect(await refused('close_request', { id: request.id, answer: 'Done.' })).toContain('Only an onboarding run');
  const tests = [
    { id: 'W1', ...HIGH_LINE },
    { id: 'W2', skipped: 'It is about the box.' },
  ];
  expect(await ok('save_agent_run', { kind: 'onboarding', source: 'wiki', tests })).toMatchObject({
    closed: [],
    verdict: '1 test brought in, 1 skipped.',
  });
  expect((await ok('read_test_case', HIGH_LINE)).from).toEqual({ source: 'wiki', id: 'W1' });
  await ok('import_tests', given('lab-plan.csv', 'ID,Title,Expected\nL1,Good,power good is signalled'));
  expect((await ok('save_agent_run', { kind: 'onboarding', source: 'lab' })).closed).toEqual([request.id]);
  expect((await ok('read_sources')).sources.map(({ name, proposed, count }) => [name, proposed, count])).toEqual([
    ['lab', false, 1],
    ['spec', true, 3],
    ['wiki', true, 1],
  ]);
  expect((await ok('list_agent_runs', { kind: 'onboarding' })).runs.map(({ sources }) => sources[0].name)).toEqual([
    'lab',
    'wiki',
  ]);
});

test('a coverage run closes the scheduled requests that it answers in full', async () => {
  const { ok, person } = await specified();
  await person('schedule_agent_run', { kind: 'coverage' });
  const { request } = await person('schedule_agent_run', { kind: 'coverage', requirements: ['REQ-2'] });
  await expect(person('schedule_agent_run', { kind: 'regression' })).rejects.toThrow('Give since');
  expect((await ok('save_agent_run', runOf())).closed).toEqual([request.id]);
});

test("in the matrix's files a requirement's text stays text", async () => {
  const { person } = await specified();
  expect((await person('export_coverage', { format: 'csv' })).content).toContain(
    "REQ-7,'=1+1 <script>shall be logged.,not_run,,End of line,Undervoltage is logged",
  );
  const { content } = await person('export_coverage', { format: 'html' });
  expect(content).toContain('&lt;script&gt;shall');
  expect(content).toContain('0 of 3 requirements passed on a real unit, 1 uncovered, 2 not run.');
});

test('answers stay small however much there is', async () => {
  const { call } = await traced().connect();
  const rows = Array.from(
    { length: 500 },
    (_, index) => `REQ-${index},${'It shall hold. '.repeat(20)},Do thing ${index},See thing ${index}\n,,,`,
  );
  const file = given('big.csv', `ID,Description,Steps,Expected\n${rows.join('x\n')}x`);
  for (const [tool, args] of [
    ['import_requirements', file],
    ['import_tests', file],
    ['read_sources'],
    ['coverage_matrix'],
    ['export_gherkin', { procedure: 'big' }],
    ['select_regression', { since: 0 }],
  ]) {
    const result = await call(tool, args);
    expect([tool, result.isError ?? false, JSON.stringify(result).length < 10_000]).toEqual([tool, false, true]);
  }
});
