import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { converter, filesOf } from '../support/workspaces.js';
import { button, field, link, open, shown } from './browser.js';

test('test cases are previewed and imported, and a step gets a picture and loses it', async (context) => {
  const folder = converter();
  const { page } = await open(context, folder, '/onboarding');
  await button(page, 'Import test cases').click();
  await field(page, 'File').setInputFiles({
    name: 'label.feature',
    mimeType: 'text/plain',
    buffer: Buffer.from('Feature: Label\n  Scenario: It reads 5 µA\n    Then the label is straight\n'),
  });
  await shown(page, 'It reads 5 µA');
  expect(filesOf(folder)).toEqual(filesOf());
  await button(page.getByRole('dialog'), 'Import 1 test case').click();
  await shown(page, 'Imported: 1 new');

  await link(page, 'Steps').click();
  await link(page.getByRole('table'), 'the label is straight').click();
  const choose = (buffer) =>
    field(page, 'Choose a picture').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
  await choose(Buffer.from('no picture'));
  await shown(page.locator('.toasts'), 'PNG');
  await choose(await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } }));
  const picture = page.getByRole('img', { name: "The step's picture" });
  expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(40);
  await button(page, 'Remove').click();
  await picture.waitFor({ state: 'detached' });
});

test("a run's files download as the command exports them, and other limits are tried on it", async (context) => {
  const folder = converter();
  const { json: run } = await cli(
    folder,
    'run --all --bench simulated --serial BK000001 --unattended --json'.split(' '),
  );
  const { page } = await open(context, folder, `/runs?id=${run.id}`);
  for (const [label, format, ending] of [
    ['JUnit', 'junit', 'xml'],
    ['CSV', 'csv', 'csv'],
  ]) {
    const [download, exported] = await Promise.all([
      page.waitForEvent('download'),
      cli(folder, ['export', run.id, '--format', format]),
      button(page, label).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(new RegExp(`${run.id}.*\\.${ending}$`));
    expect(readFileSync(await download.path(), 'utf8').trim()).toBe(exported.stdout.trim());
  }

  await link(page, 'Measurements').click();
  await link(page, 'Look at simulated runs').click();
  await link(page, 'output_voltage').first().click();
  await page.getByText('Try other limits').click();
  await field(page, 'Upper limit in V').fill('3300 mV');
  await shown(page.getByRole('row', { name: 'BK000001' }), 'failed');
});
