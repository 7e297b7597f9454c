import { expect, test } from 'vitest';
import { connect } from '../support/cli.js';
import { converter } from '../support/workspaces.js';
import { button, field, gone, link, open, panel, shown } from './browser.js';

test('a case that an assistant creates on stdio appears, and Disconnect refuses the next', async (context) => {
  const folder = converter();
  const [{ page }, assistant] = await Promise.all([open(context, folder, '/procedures'), connect(folder)]);
  await page.getByRole('treeitem', { name: 'Output holds under load' }).waitFor();
  const create = (name) => [
    'create_test_case',
    { procedure: 'End of line', name, steps: [{ check: 'power good is signalled' }] },
  ];

  // A tab in the background may get no timer for a minute.
  await page.evaluate(() => void Object.assign(window, { realTimeout: setTimeout, setTimeout: () => 0 }));
  await assistant.ok(...create('Power good rises'));
  await page.getByRole('treeitem', { name: 'Power good rises' }).click();
  await page.evaluate(() => void Object.assign(window, { setTimeout: window.realTimeout }));
  await shown(page, 'nobody has reviewed it yet');
  expect(await field(page, 'Steps, line 1').inputValue()).toBe('power good is signalled');
  await link(page, 'Review · 1').waitFor();

  await link(page, 'Assistant connected').click();
  await shown(panel(page, 'What the assistant did'), 'create_test_case');
  await button(page, 'Disconnect').click();
  await shown(page, 'Assistants disconnected');
  expect(await assistant.refused(...create('Another'))).toContain('tester disconnected');
  await button(page, 'Connect').click();
  await button(page, 'Disconnect').waitFor();
  await assistant.ok(...create('Another'));
});

test('the dry-run window says what is awaited, takes a prompt that is handed over, and cancels', async (context) => {
  const folder = converter({
    'procedures/faults.yaml': `name: Faults
cases:
  - name: Faults are read
    steps:
      - check: the last fault is a supply fault of severity critical
      - action: the input changes to 28 V
      - check: no fault is reported for 50 ms
      - check: power good is signalled
`,
  });
  const [{ page }, assistant] = await Promise.all([open(context, folder), connect(folder)]);
  await assistant.ok('start_dry_run', { procedure: 'Faults', answered_by: 'assistant' });
  const window = page.getByRole('dialog', { name: 'Dry run of Faults' });
  await shown(window, 'Waiting for test-assistant');
  await shown(window, 'Read last_fault');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');

  await assistant.ok('hand_to_operator');
  await field(window, 'code').fill('4,001');
  await field(window, 'severity').selectOption('critical');
  await field(window, 'latched').selectOption('true');
  await page.keyboard.press('Enter');
  await shown(window.getByRole('alert'), 'has a comma');
  await field(window, 'code').fill('4001');
  await page.keyboard.press('Enter');

  const { question } = await assistant.ok('pending_question');
  expect(question.point).toBe('input_voltage');
  await assistant.ok('answer_question', { question_id: question.id, value: 'confirm' });
  await assistant.ok('hand_to_operator');
  // Enter does not say that nothing came.
  await button(window, 'There was none').waitFor();
  await page.keyboard.press('Enter');
  await button(window, 'Add occurrence').click();
  await page.keyboard.type('12');
  await field(window, 'code of occurrence 1').fill('4002');
  await field(window, 'detail:severity of occurrence 1').selectOption('info');
  await field(window, 'detail:latched of occurrence 1').selectOption('false');
  await button(window, 'Continue').click();

  await shown(window, 'Read power_good');
  await button(window, 'Cancel the run').click();
  await shown(window, 'It ended as');
  expect(await assistant.ok('pending_question')).toMatchObject({ state: 'stopped' });
  const { steps } = (await assistant.ok('explain_run')).cases[0];
  expect(steps[0]).toMatchObject({
    outcome: 'passed',
    did: expect.arrayContaining([expect.stringMatching(/4001.*operator: tester/)]),
  });
  expect(steps[2]).toMatchObject({ outcome: 'failed', did: expect.arrayContaining([expect.stringContaining('4002')]) });
});

test("an assistant's queued run shows, and a person cancels it", async (context) => {
  const folder = converter({ 'suites/all.yaml': 'name: All\ncases: [{ procedure: End of line }]\n' });
  const [{ page }, assistant] = await Promise.all([open(context, folder, '/runs'), connect(folder)]);
  await assistant.ok('run_suite', { suite: 'All' });
  const { run_id } = await assistant.ok('run_suite', { suite: 'All', serial: 'BK000002' });
  await shown(page.getByRole('region', { name: 'Runs', exact: true }).getByTitle('An assistant'), 'test-assistant');
  await link(page, 'Running: 0 of 6').click();
  await shown(page, 'Waiting for an assistant');
  expect(await page.getByText('A run waits for you').count()).toBe(0);
  await button(page.getByRole('row', { name: 'BK000002' }), 'Cancel').click();
  await gone(page, 'BK000002');
  expect(await assistant.ok('get_result', { run_id })).toMatchObject({ state: 'cancelled' });
});

test('a request is left, closed and disappears in a second tab; another is withdrawn', async (context) => {
  const folder = converter();
  const [{ page, tab }, assistant] = await Promise.all([open(context, folder, '/assistant'), connect(folder)]);
  const second = await tab('/assistant');
  await page.bringToFront();
  const queue = second.getByRole('list', { name: 'Open requests' });
  for (const task of ['Add a ripple test', 'Add a thermal test']) {
    await button(page, 'Leave a request').click();
    await field(page, 'What is to be done').fill(task);
    await button(page, 'Leave it in the queue').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await shown(queue, task);
  }
  await link(second, 'Assistant · 2').waitFor();

  // The first tab listened for both, so the second now has to take over.
  await page.close();
  const { requests } = await assistant.ok('open_requests');
  await shown(queue, 'is working on this');
  await assistant.ok('close_request', { id: requests[0].id, answer: 'Written as Ripple' });
  await gone(queue, 'Add a ripple test');

  await button(queue, 'Withdraw').click();
  await field(second, 'Reason').fill('No chamber');
  await button(second.getByRole('dialog'), 'Withdraw').click();
  await shown(second, 'No request is waiting');
  await second.getByText('Recently done').click();
  const recent = second.getByRole('list', { name: 'Recently done' });
  await shown(recent, 'No chamber');
  await shown(recent, 'Written as Ripple');
  expect((await assistant.ok('open_requests')).total).toBe(0);
});
