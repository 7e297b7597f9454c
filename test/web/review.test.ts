import { expect, test } from 'vitest';
import { connect } from '../support/cli.js';
import { converter, filesOf } from '../support/workspaces.js';
import { button, link, open, panel, shown } from './browser.js';

const FILE = 'procedures/end-of-line.yaml';

test('a change is reviewed, a loosened limit comes first and is reverted, and the history takes one back', async (context) => {
  const folder = converter();
  const [{ page }, assistant] = await Promise.all([open(context, folder, '/review'), connect(folder)]);
  await shown(page, 'Nothing awaits review');
  await assistant.ok('create_data_point', { name: 'ripple', access: 'read', type: 'number', unit: 'mV' });
  const name = 'High line raises no fault';
  const { steps } = await assistant.ok('read_test_case', { procedure: 'End of line', name });
  await assistant.ok('update_test_case', {
    procedure: 'End of line',
    name,
    steps: steps.with(2, { check: 'the output is between 3.0 and 3.6 V' }),
  });

  const loosened = panel(page, name);
  await shown(loosened, '3.25 V to 3.35 V');
  await shown(loosened, 'No real run has a comparable reading');
  expect(await page.locator('main h2').allTextContents()).toEqual([name, 'ripple']);

  await button(panel(page, 'ripple'), 'Accept').click();
  await link(page, 'Review · 1').waitFor();
  await button(loosened, 'Revert').click();
  await shown(page, 'Nothing awaits review');
  expect(filesOf(folder)[FILE]).toBe(filesOf()[FILE]);
  expect(filesOf(folder)['points/general.yaml']).toContain('ripple');
  expect(filesOf(folder)['points/general.yaml']).not.toContain('ai-generated');

  await link(page, 'History').click();
  await link(page, 'Created data point "ripple"').click();
  await shown(page, '+ unit: mV');
  await button(page, 'Revert').click();
  await button(page.getByRole('dialog'), 'Revert').click();
  await shown(page, 'Reverted, as a new entry');
  expect(filesOf(folder)['points/general.yaml'] ?? '').not.toContain('ripple');
});
