import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/cli.js';
import { converter, filesOf } from '../support/workspaces.js';
import { button, casePath, field, link, open, shown } from './browser.js';

const inDialog = (page, name) => button(page.getByRole('dialog'), name);

test('requirements are previewed and imported, coverage is scheduled, and a proposal is approved', async (context) => {
  const folder = converter();
  const [{ page }, assistant] = await Promise.all([open(context, folder, '/requirements'), connect(folder)]);
  await button(page, 'Import requirements').click();
  await field(page, 'File').setInputFiles({
    name: 'spec.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('id,text\nREQ-1,It holds 3.3 V\nREQ-2,It starts in 5 ms\n'),
  });
  await shown(page, 'It starts in 5 ms');
  expect(filesOf(folder)).toEqual(filesOf());
  await inDialog(page, 'Import 2 requirements').click();
  await shown(page.getByRole('row', { name: 'REQ-1' }), 'Output holds under load');
  await shown(page.getByRole('row', { name: 'REQ-2' }), 'uncovered');

  await button(page, 'Schedule coverage').click();
  await inDialog(page, 'Leave the request').click();
  await link(page, 'Assistant · 1').waitFor();
  const proposals = [{ type: 'test_case', procedure: 'End of line', name: 'Start-up', why: 'Nothing times it' }];
  await assistant.ok('save_agent_run', {
    kind: 'coverage',
    requirements: [{ id: 'REQ-2', checkpoints: [{ text: 'Within 5 ms', proposals }] }],
  });
  await link(page, 'Proposals · 1').click();
  await button(page, 'Approve').click();
  await inDialog(page, 'Approve').click();
  await link(page, 'Assistant · 2').click();
  await button(page, 'Withdraw approval').waitFor();
});

test('a bench is made, bound, tried and commissioned', async (context) => {
  const answers = { '*IDN?': 'Example,Meter,1,1', 'SYST:ERR?': '0,"No error"', 'MEAS:VOLT?': '3.301' };
  const meter = createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', (data) => {
        for (const line of String(data).split('\n'))
          if (answers[line.trim()]) socket.write(`${answers[line.trim()]}\n`);
      }),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => void meter.close());
  await once(meter, 'listening');
  const { page } = await open(context, converter(), '/benches?new=bench');
  const set = async (title, key, value) => {
    await button(page, `Edit: ${title}`).click();
    await button(page, 'Add setting').click();
    await field(page, 'Setting of setting 1').fill(key);
    await field(page, 'Value of setting 1').fill(value);
    await button(page, 'Apply').click();
  };
  await field(page, 'Name').fill('desk');
  await button(page, 'Add device').click();
  await field(page, 'Device of device 1').fill('meter');
  await field(page, 'Driver of device 1').selectOption('scpi');
  await set('Settings of device 1', 'tcp', `127.0.0.1:${meter.address().port}`);
  await field(page, 'Who serves output_voltage').selectOption('meter');
  await set('output_voltage on meter', 'query', 'MEAS:VOLT?');
  await button(page, 'Create').click();

  await link(page, 'Try a reading').click();
  await button(page, 'Read output_voltage').click();
  await shown(page, '3.301 V');
  await button(page, 'Commission').click();
  await page.getByLabel('I have checked the wiring').check();
  await inDialog(page, 'Probe the devices and sign').click();
  await shown(page, 'tester commissioned it');
});

test('a suite and a plan are made, a cycle shows what has not run, and the plan follows a new name', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, '/suites?new=suite');
  await field(page, 'Name').fill('Faults');
  await button(page, 'Add selection').click();
  await field(page, 'Procedure of selection 1').selectOption('End of line');
  await field(page, 'Test case of selection 1').selectOption('Undervoltage is logged');
  await button(page, 'Create').click();
  await shown(page, 'Saved.');
  await link(page, 'Plans').click();
  await link(page, 'New plan').click();
  await field(page, 'Name').fill('Rev B');
  await field(page, 'Faults').check();
  await button(page, 'Create').click();
  await button(page, 'Start a cycle').click();
  await inDialog(page, 'Start').click();
  await shown(page, 'Cycle 1, from');
  await shown(page, 'Not complete: 0 of 1');
  await shown(page.getByRole('row', { name: 'Undervoltage is logged' }), 'not run');

  await link(page, 'Suites').click();
  await link(page.getByRole('table'), 'Faults').click();
  await field(page, 'Name').fill('Protection');
  await page.keyboard.press('Control+s');
  await page.getByRole('heading', { name: 'Protection' }).waitFor();
  expect(filesOf(folder)['plans/rev-b.yaml']).toContain('Protection');
});

test('in the chat, an edit that drops a check waits for a yes and can be reverted', async (context) => {
  const folder = converter();
  const edit = ['update_case', { steps: [{ check: 'no fault is reported for 50 ms' }] }];
  const env = {
    NODE_OPTIONS: `--import=${new URL('../mcp/chat/preload.mjs', import.meta.url)}`,
    REPLIES: JSON.stringify([
      { text: 'I would drop a <b>check</b>.', tools: [['read_case'], edit] },
      { text: 'Dropped.' },
    ]),
    BENCHCHAIN_CHAT_MODEL: 'anthropic/test-model',
    BENCHCHAIN_CHAT_URL: '',
    BENCHCHAIN_CHAT_KEY: 'key',
  };
  const { page } = await open(context, folder, `${casePath('High line raises no fault')}&tab=chat`, { env });
  await page.getByRole('button', { name: /passing/ }).click();
  await field(page, 'Message').fill('Mend it');
  await page.keyboard.press('Enter');
  await shown(page, 'I would drop a <b>check</b>.');
  await shown(page, 'This edit would loosen the test');
  expect(filesOf(folder)).toEqual(filesOf());
  await button(page, 'Allow').click();
  await shown(page, 'Dropped.');
  await link(page, 'Review · 1').waitFor();
  await button(page, 'Revert').click();
  await shown(page, 'Reverted');
  expect(filesOf(folder)['procedures/end-of-line.yaml']).toBe(filesOf()['procedures/end-of-line.yaml']);
});
