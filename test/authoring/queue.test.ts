import { applyChange, queueNotice } from '@benchchain/operations';
import { refuse, virtualClock } from '@benchchain/schema';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { ASSISTANT, PERSON } from '../support/memory.js';
import { converter } from '../support/workspaces.js';
import { EOL, HIGH, refusal, workspace } from './workspace.js';

const DAY = 24 * 3_600_000;

function queued(parts = {}) {
  const clock = virtualClock(Date.UTC(2027, 0, 1));
  const space = workspace({}, { clock, interceptors: [queueNotice], ...parts });
  const open = async (key) => (await space.person('open_requests')).requests.map((request) => request[key]);
  return { ...space, clock, open };
}

test('a person leaves and withdraws requests on the command line, and an assistant works through them', async () => {
  const folder = converter();
  const queue = (...args) => cli(folder, ['queue', ...args]);
  const { ok, call, refused } = await connect(folder);
  expect(await ok('list_tags')).not.toHaveProperty('notices');
  await queue('add', 'Test', 'ripple', '--note', 'at full load', '--operator', 'Kim', '--kind', 'write_case');
  await queue('add', 'Add a soak', '--procedure', EOL, '--case', HIGH);
  const { content, structuredContent } = await call('list_tags');
  expect(content[0].text).toMatch(/^2 requests wait for you: 1. \[q1\] "Test ripple"; 2. \[q2\]/);
  expect(structuredContent.notices).toHaveLength(1);
  expect(await refused('close_request', { id: '1', answer: 'Done' })).toMatch(/^2 requests wait[\s\S]*no request "1"/);
  expect((await ok('open_requests')).requests[0]).toMatchObject({
    number: 1,
    id: 'q1',
    label: 'write case',
    by: 'Kim',
    note: 'at full load',
  });
  expect(await refused('open_requests', { take: 'q9' })).toContain('no request "q9"');
  expect((await queue()).stdout).toMatch(/1 of 2 \[q1\][\s\S]*test-assistant is working on this\n2 of 2 \[q2\]/);
  expect((await queue('withdraw', 'q1', '--reason', 'No scope')).stdout).toContain('test-assistant was on it');
  expect((await ok('list_tags')).notices[0]).toMatch(/^STOP work on request q1: .* "No scope"/);
  expect((await ok('close_request', { id: 'q1', answer: 'Wrote it' })).done).toBe(false);
  expect((await ok('close_request', { id: 'q2', answer: 'Added' })).done).toBe(true);
  expect(await refused('close_request', { id: 'q2', answer: 'Again' })).toContain('already done');
  expect((await queue('list', '--done', '--json')).json.requests).toMatchObject([
    { id: 'q2', state: 'done', ended: { by: 'test-assistant', text: 'Added' } },
    { id: 'q1', state: 'withdrawn', ended: { text: 'No scope' } },
  ]);
  expect((await ok('history')).entries[1].changes).toEqual(['withdrew request q1 "Test ripple": "No scope"']);
});

test('numbers follow the order of asking and close up, while ids stay', async () => {
  const { person, assistant, open } = queued();
  for (let count = 1; count <= 11; count++) await person('add_request', { task: `Task ${count}` });
  await assistant('close_request', { id: 'q1', answer: 'Done' });
  expect(await open('id')).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((serial) => `q${serial}`));
  expect(await open('number')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect((await assistant('about')).notices[0]).toMatch(/^10 requests wait for you: 1. \[q2\].*3. \[q4\] "Task 4"; …/);
  expect(await person('about')).not.toHaveProperty('notices');
  expect(await refusal(assistant('add_request', { task: 'Mine' }))).toContain('person only');
  expect(await refusal(assistant('withdraw_request', { id: 'q2', reason: 'Hard' }))).toContain('person only');
});

test('a request warns once it no longer fits, and follows a rename', async () => {
  const { person, open } = queued();
  const about = { kind: 'case', procedure: EOL, name: HIGH };
  await person('add_request', { task: 'Add it', about, adds_line: 'power good is signalled' });
  await person('add_request', { task: 'Mend it', about });
  await person('add_request', { task: 'Create it', creates: { kind: 'point', name: 'heat' } });
  expect(await refusal(person('add_request', { task: 'x', about: { ...about, name: 'None' } }))).toContain(
    'There is no test case',
  );
  await person('update_test_case', { procedure: EOL, name: HIGH, new_name: 'High' });
  expect(await open('warning')).toEqual([undefined, undefined, undefined]);
  await person('update_test_case', { procedure: EOL, name: 'High', steps: [{ check: 'power good is signalled' }] });
  await person('create_data_point', { name: 'heat', access: 'read', type: 'number' });
  expect((await open('warning')).join('\n')).toMatch(
    /already in the test case "High".*\n.*has changed.*\n.*exists already/,
  );
  await person('delete_test_case', { procedure: EOL, name: 'High' });
  expect((await open('warning'))[1]).toContain('is gone');
});

test('two assistants take different requests, and one that falls silent is no longer shown', async () => {
  const { person, assistant, as, open, clock } = queued();
  for (const task of ['One', 'Two', 'Three']) await person('add_request', { task });
  expect(await open('worked_on_by')).toEqual([undefined, undefined, undefined]);
  await assistant('open_requests');
  await as({ ...ASSISTANT, name: 'other' })('open_requests');
  expect(await open('worked_on_by')).toEqual(['test-assistant', 'other', undefined]);
  await assistant('open_requests', { take: 'q3' });
  await clock.sleep(8 * 60_000);
  await assistant('about');
  await clock.sleep(8 * 60_000);
  expect(await open('worked_on_by')).toEqual([undefined, undefined, 'test-assistant']);
});

test('what is done shows for seven days', async () => {
  const { person, assistant, clock } = queued();
  await person('add_request', { task: 'One' });
  await clock.sleep(30 * DAY);
  await assistant('close_request', { id: 'q1', answer: 'Done' });
  await clock.sleep(7 * DAY);
  expect((await person('recent_requests')).total).toBe(1);
  await clock.sleep(1);
  expect((await person('recent_requests')).total).toBe(0);
});

test('a kind has its own warning, may refuse to be closed, and acts in the commit that withdraws it', async () => {
  const kind = {
    name: 'approved',
    approval: true,
    warning: ({ data }) => `Look at ${data.where}.`,
    closing: () => refuse('forbidden', 'Only a run closes this.'),
    withdrawn: ({ ended }, draft) => draft.writeFile('decisions.txt', ended.text),
  };
  const { person, assistant, files } = queued({ requestKinds: [kind] });
  await person('add_request', { kind: 'approved', task: 'Adapt', data: { where: 'step 2' } });
  expect((await person('open_requests')).requests).toMatchObject([{ approval: true, warning: 'Look at step 2.' }]);
  expect(await refusal(assistant('close_request', { id: 'q1', answer: 'Done' }))).toContain('Only a run');
  await person('withdraw_request', { id: 'q1', reason: 'Too soon' });
  expect(files()['decisions.txt']).toBe('Too soon');
});

test('requests are part of their commit, and can be withdrawn while a run is going', async () => {
  const { workbench, store, person, open } = queued();
  const add = (fail) =>
    applyChange({ ...workbench, actor: PERSON }, { operation: 'schedule' }, (_, { queue }) => {
      for (const task of ['One', 'Two']) queue.add({ task }, 'engineer');
      if (fail) refuse('invalid', 'No.');
    });
  await refusal(add(true));
  await add(false);
  expect(await open('id')).toEqual(['q1', 'q2']);
  store.runs.begin('going', { snapshot: '{}', pictures: {} });
  await person('withdraw_request', { id: 'q1', reason: 'Stop' });
  expect(await open('id')).toEqual(['q2']);
  expect(await refusal(person('create_procedure', { name: 'New' }))).toContain('Run going is going');
});
