import { expect, test } from 'vitest';
import { converter, filesOf } from '../support/workspaces.js';
import { button, field, link, open, shown } from './browser.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

const BY_HAND = {
  'local/pictures/lamp.png': PIXEL,
  'steps/lamp.yaml': `- kind: check
  sentence: the lamp is lit
  picture: local/pictures/lamp.png
  does: { type: ask, text: Is the lamp lit?, answer: yes_no }
`,
  'procedures/by-hand.yaml': `name: By hand
before_procedure:
  - setup: the unit is identified
cases:
  - name: It regulates
    steps:
      - action: the load draws 1 A
      - check: the output is between 3.25 and 3.35 V
      - check: the lamp is lit
`,
};

const summaries = (folder) =>
  Object.entries(filesOf(folder)).flatMap(([path, text]) => (path.endsWith('/run.json') ? JSON.parse(text) : []));

test('an operator runs two units from the keyboard alone', async (context) => {
  const folder = converter(BY_HAND);
  const { page } = await open(context, folder, '/operator');
  await field(page, 'Run').selectOption('By hand');
  await field(page, 'Serial number').focus();
  const prompt = page.getByRole('form', { name: 'Prompt' });
  const verdict = page.getByRole('region', { name: 'Verdict' });
  const type = (text) => page.keyboard.type(`${text}\n`);
  const runUnit = async (serial, reading) => {
    await type(serial);
    await shown(prompt, 'Set load_current to 1 A');
    await type('');
    await shown(prompt, 'Read output_voltage');
    await type(reading);
    await shown(prompt, 'Is the lamp lit?');
    await shown(page.getByRole('region', { name: 'Latest steps' }), '3.25 V to 3.35 V');
    await expect
      .poll(() => prompt.getByRole('img').evaluate((image) => image.naturalWidth), { timeout: 30_000 })
      .toBe(1);
    // Enter gives no verdict, so the question is still there for F1.
    await type('');
    await page.keyboard.press('F1');
    await shown(verdict, serial);
  };

  await runUnit('BK000001', '3.3');
  expect(await verdict.locator('strong').textContent()).toBe('passed');
  expect(await verdict.getAttribute('data-tone')).toBe('good');
  await page.keyboard.type('B');
  await verdict.waitFor({ state: 'detached' });
  await page.keyboard.press('Backspace');

  await runUnit('BK000002', '3400 mV');
  expect(await verdict.locator('strong').textContent()).toBe('failed');
  await shown(page.getByRole('region', { name: 'Steps that did not pass' }), '3.4 V');
  expect(summaries(folder)).toMatchObject([
    { mode: 'real', serial: 'BK000001', outcome: 'passed' },
    { mode: 'real', serial: 'BK000002', outcome: 'failed' },
  ]);

  await link(page, 'Runs').click();
  await link(page, 'Yield and Pareto').click();
  await shown(page, '50 %');
  await link(page, 'Measurements').click();
  await page.getByRole('img', { name: 'Trend of output_voltage: 2 readings, 1 outside their limits' }).waitFor();
});

test('a simulated pass is not green, and Cancel ends a run', async (context) => {
  const { page } = await open(context, converter(), '/operator');
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await field(page, 'Bench').selectOption('simulated');
  await field(page, 'Serial number').fill('BK000003');
  await button(page, 'Start').click();
  await button(page, 'Continue').click();
  await shown(verdict, 'BK000003');
  expect(await verdict.locator('strong').textContent()).toBe('simulated runpassed');
  expect(await verdict.getAttribute('data-tone')).toBe('plain');

  await page.keyboard.type('BK000004\n');
  await shown(page, 'Clamp the unit');
  await button(page, 'Cancel the run').click();
  await shown(verdict, 'BK000004');
  expect(await verdict.locator('strong').textContent()).toBe('simulated runaborted');
});
