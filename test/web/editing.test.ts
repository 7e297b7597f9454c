import { readYaml } from '@benchchain/chain';
import { expect, test } from 'vitest';
import { converter, filesOf, writeFiles } from '../support/workspaces.js';
import { button, casePath, field, gone, link, open, shown } from './browser.js';

const FILE = 'procedures/end-of-line.yaml';
const stored = (folder, path) => readYaml(filesOf(folder)[path]).value;

test('a case is written with completion, findings in place and a variants table', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, '/procedures?name=End+of+line&new=case');
  await field(page, 'Name').fill('Light load');
  await button(page, 'Add a line to Steps').click();
  await page.keyboard.type('draws');
  await page.getByRole('option', { name: 'the load draws {current}' }).waitFor();
  await page.keyboard.type('\n<load>\nbetween\n3.2');
  await page.keyboard.press('Tab');
  await page.keyboard.type('3,4');
  const second = page.getByRole('list', { name: 'Steps' }).getByRole('listitem').nth(1);

  await button(page, 'Add row').click();
  await field(page, 'load of row 1').evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '10 mA\r\n0.020 A\r\n');
    input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await shown(second, 'has a comma');
  await field(page, 'Steps, line 2').fill('the output is between 3.2 and 3.4 V');
  await gone(second, 'has a comma');
  await page.keyboard.press('Control+s');
  await page.getByRole('heading', { name: 'Light load' }).waitFor();
  expect(stored(folder, FILE).cases.at(-1)).toEqual({
    name: 'Light load',
    steps: [{ action: 'the load draws <load>' }, { check: 'the output is between 3.2 and 3.4 V' }],
    variants: [{ load: '10 mA' }, { load: '0.020 A' }],
  });
  expect(filesOf(folder)[FILE]).toContain('# Full load is allowed more droop.');
});

test('an edit outlives a visit elsewhere, and does not overwrite a change made meanwhile unasked', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, casePath('Firmware is the released one'));
  await field(page, 'Description').fill('Mine');
  await link(page, 'Steps').click();
  await page.goBack();
  writeFiles(folder, { [FILE]: filesOf()[FILE].replace('version 1.10', 'version 1.11') });
  await shown(page, 'This was changed elsewhere');
  await shown(page, /\+.*version 1\.11/);
  expect(await button(page, 'Save').isDisabled()).toBe(true);

  await button(page, 'Keep my version').click();
  await button(page, 'Save').click();
  await shown(page, 'Saved.');
  expect(stored(folder, FILE).cases[1]).toMatchObject({
    description: 'Mine',
    steps: [{ check: 'firmware slot 0 holds version 1.10' }],
  });
});

test('a record type, a point and a step are made in forms, and a rename follows into the step', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, '/types?new=type');
  const create = async (name) => {
    await button(page, 'Create').click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
  };
  await field(page, 'Name').fill('Status');
  await button(page, 'Add field').click();
  await field(page, 'Field of field 1').fill('temperature');
  await field(page, 'Unit of field 1').fill('°C');
  await create('Status');

  await link(page, 'Data points').click();
  await link(page, 'New data point').click();
  await field(page, 'Name').fill('status');
  await field(page, 'Type').selectOption('Status');
  await create('status');

  await link(page, 'Steps').click();
  await link(page, 'New step').click();
  await field(page, 'Sentence').fill('it is below {limit}');
  await field(page, 'Data point').selectOption('status');
  await field(page, 'Add a criterion').selectOption('Fields');
  await button(page, 'Add field').click();
  await field(page, 'Field of field 1').selectOption('temperature');
  await field(page, 'Add a criterion').first().selectOption('Below');
  await field(page, 'Below').fill('{limit}');
  await create('it is below {limit}');

  await link(page, 'Data points').click();
  await link(page, 'status').click();
  await field(page, 'Name').fill('unit_status');
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'unit_status' }).waitFor();
  await link(page, 'What uses this').click();
  await link(page, 'it is below {limit}').waitFor();
  expect(stored(folder, 'steps/general.yaml')).toEqual([
    {
      kind: 'check',
      sentence: 'it is below {limit}',
      does: { type: 'read', point: 'unit_status', fields: { temperature: { below: '{limit}' } } },
    },
  ]);

  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await shown(page.getByRole('dialog').getByRole('alert'), 'it is below');
});

test('blocks are built and approved, and an edit takes the approval away', async (context) => {
  const { page } = await open(context, converter(), '/blocks');
  await button(page, 'New block file').click();
  await page.keyboard.type('idle\n');
  await field(page, 'Source').fill('set load_curent to 0');
  await button(page, 'Create').click();
  await shown(page.getByRole('alert'), 'Did you mean "load_current"?');
  await field(page, 'Source').fill('set load_current to 0');
  await button(page, 'Create').click();
  await button(page, 'Approve').click();
  await button(page, 'Approve for real runs').click();
  await button(page, 'Withdraw approval').waitFor();
  await field(page, 'Source').fill('set load_current to 1 A');
  await button(page, 'Save').click();
  await shown(page, 'Changed since its approval');
});

test('markup in a name stays text, and any name survives in a link', async (context) => {
  const name = '<img src=x onerror="document.title=1"> ../50% & more?#';
  const folder = converter({
    'procedures/odd.yaml': JSON.stringify({
      name,
      tags: ['<b>tag</b>'],
      cases: [{ name, steps: [{ check: '<script>x</script>' }] }],
    }),
  });
  const { page } = await open(context, folder);
  await button(page, /Go to/).waitFor();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('case onerror');
  await page.getByRole('option', { name: 'Case in' }).waitFor();
  await page.keyboard.press('Enter');
  await page.reload();
  expect(await field(page, 'Name').inputValue()).toBe(name);
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(name);
  await link(page, 'Procedures').first().click();
  await shown(page, '<b>tag</b>');
  expect(await page.locator('main').locator('img, b, script').count()).toBe(0);
});

test('a procedure is copied, moved into a folder and rehearsed, and what a change reaches becomes a suite', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, '/procedures');
  const dialog = page.getByRole('dialog');
  const submit = async (name) => {
    await button(dialog, name).click();
    await dialog.waitFor({ state: 'detached' });
  };
  await button(page, 'New folder').click();
  await field(dialog, 'Name').fill('rev-b');
  await submit('Create');
  await link(page, 'End of line').click();
  await button(page, 'Copy').click();
  await submit('Copy');
  await button(page, 'Move').click();
  await field(dialog, 'Folder').selectOption('procedures/rev-b');
  await submit('Move');
  await shown(page, 'procedures/rev-b/end-of-line-copy.yaml');

  await button(page, 'Dry run').click();
  await field(dialog, 'Serial number').waitFor();
  await button(dialog, 'Cancel the run').click();
  await submit('Close');

  await link(page, 'Regression').click();
  await shown(page, '4 test cases to run again');
  await button(page, 'Save as a suite').click();
  await field(dialog, 'Name').fill('After the copy');
  await submit('Save');
  await page.getByRole('heading', { name: 'After the copy' }).waitFor();
  expect(filesOf(folder)['suites/after-the-copy.yaml']).toContain('End of line (copy)');
});
