import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { converter, workspaceOf } from '../support/workspaces.js';
import { button, casePath, field, link, open, serve, shown } from './browser.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const DETAILS = [
  '/procedures?name=End+of+line',
  casePath('Output holds under load'),
  '/steps?name=the+fault+log+holds+code+{code}',
  '/types?name=FaultDetail',
  '/benches?name=line-1',
  '/measurements?mode=simulated',
  '/runs?tab=yield&mode=simulated',
  '/runs?tab=maintenance',
];

async function violations(page) {
  await page.locator('main h1').waitFor();
  await page.locator('[aria-busy]').first().waitFor({ state: 'detached' });
  const found = await page.evaluate(async () => {
    const scope = document.querySelector('dialog') ?? (location.pathname === '/' ? document : 'main');
    document.documentElement.dataset.theme = 'light';
    const light = await axe.run(scope, { resultTypes: ['violations'] });
    document.documentElement.dataset.theme = 'dark';
    const dark = await axe.run(scope, { runOnly: ['color-contrast'], resultTypes: ['violations'] });
    return [...light.violations, ...dark.violations];
  });
  return found
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`);
}

test('axe finds nothing serious on any page, light or dark', { timeout: 240_000 }, async (context) => {
  const folder = converter();
  const run = await cli(folder, [
    'run',
    '--all',
    '--bench',
    'simulated',
    '--serial',
    'BK000001',
    '--unattended',
    '--json',
  ]);
  const [{ page }, assistant] = await Promise.all([open(context, folder), connect(folder)]);
  await assistant.ok('update_test_case', {
    procedure: 'End of line',
    name: 'Output holds under load',
    variants: [{ load: '1 A', tolerance: '9%' }],
  });
  await page.evaluate(AXE);
  await link(page, 'Review · 1').waitFor();
  const pages = await page
    .getByRole('navigation', { name: 'Pages' })
    .getByRole('link')
    .evaluateAll((links) => links.map(({ pathname }) => pathname));
  expect(pages).toHaveLength(20);

  const found = [];
  for (const path of [...pages, `/runs?id=${run.json.id}`, ...DETAILS]) {
    await page.evaluate((to) => {
      history.pushState(null, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }, path);
    found.push(...(await violations(page)));
    expect(await page.getByRole('alert').allTextContents(), path).toEqual([]);
  }
  await assistant.ok('start_dry_run', { procedure: 'End of line', answered_by: 'operator' });
  await field(page, 'Serial number').waitFor();
  expect([...found, ...(await violations(page))]).toEqual([]);
});

test('of 10,000 cases only those in view are drawn, and the last can be reached and searched', async (context) => {
  const files = Array.from({ length: 20 }, (_, file) => {
    const cases = Array.from(
      { length: 500 },
      (_, index) => `  - { name: Case ${file * 500 + index + 1}, steps: [{ check: power good is signalled }] }`,
    );
    return [`procedures/many/${file + 10}.yaml`, `name: Many ${file + 10}\ncases:\n${cases.join('\n')}\n`];
  });
  const { page } = await open(context, converter(Object.fromEntries(files)), '/procedures?name=Many+29');
  const table = page.getByRole('region', { name: 'Test cases' });
  await link(table, 'Case 9501').waitFor();
  await table.evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
  await link(table, 'Case 10000').waitFor();

  await field(page, 'Search procedures').fill('many case');
  await page.getByRole('treeitem', { name: 'Case 1', exact: true }).waitFor();
  for (const key of ['ArrowDown', 'End', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('heading', { name: 'Case 10000' }).waitFor();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);
});

test('a tab says when the server is gone, and carries on once another tab has the new secret', async (context) => {
  const folder = workspaceOf();
  const { page, server, tab } = await open(context, folder, '/tokens');
  await button(page, 'New token').click();
  await page.keyboard.type('nightly\n');
  await shown(page, 'it is not shown again');
  expect(page.url()).toBe(`${server.address}/tokens`);

  server.child.kill('SIGKILL');
  await shown(page, 'The connection to Benchchain is lost');
  const { secret } = await serve(folder, { port: new URL(server.address).port });
  await shown(page, 'Open the address that benchchain serve printed');
  await tab(`/#secret=${secret}`);
  await page.getByRole('cell', { name: 'nightly' }).waitFor();
});
