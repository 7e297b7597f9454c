// Times the pages in Chromium: `npm run build:app && npx tsx -C benchchain-source benchmarks/web.ts`.
// CHROMIUM names the browser's path.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Browser, chromium, type Page } from 'playwright-core';
import { CLI, scratch, time } from './measure.js';
import { workload, writeWorkspace } from './workload.js';

const SIZES = { '100 cases': [100, 20], '10,000 cases': [10_000, 20], '10,000 in one file': [10_000, 10_000] } as const;
const FRAMES = 120;

type Times = Record<string, number>;

/** Scrolls a list from end to end, a stretch each frame, and gives the times of the median and the longest frame. */
function scroll(page: Page, selector: string): Promise<number[]> {
  return page.locator(selector).evaluate(async (list, frames) => {
    const gaps: number[] = [];
    for (let frame = 1; frame <= frames; frame++) {
      const start = performance.now();
      list.scrollTop = (list.scrollHeight * frame) / frames;
      await new Promise(requestAnimationFrame);
      gaps.push(performance.now() - start);
    }
    gaps.sort((a, b) => a - b);
    return [gaps[frames / 2] ?? 0, gaps.at(-1) ?? 0];
  }, FRAMES);
}

async function measure(browser: Browser, cases: number, casesPerFile: number): Promise<Times> {
  const content = workload(cases, { casesPerFile });
  const folder = writeWorkspace(scratch(), content);
  const server = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json', '-w', folder]);
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const times: Times = {};
  const timed = async (what: string, work: () => Promise<unknown>): Promise<void> => {
    const start = performance.now();
    await work();
    times[what] = performance.now() - start;
  };
  const appears = (selector: string): Promise<unknown> =>
    page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  try {
    const { address, secret } = JSON.parse(String(await once(server.stdout, 'data')));
    const query = new URLSearchParams({ name: content.procedures[0]?.name ?? '' });
    const aCase = '[role=treeitem][aria-level="3"]';
    await timed('First open, the server cold', () =>
      page.goto(`${address}/procedures?${query}#secret=${secret}`).then(() => appears(aCase)),
    );
    await timed('Reload', () => page.reload().then(() => appears(aCase)));
    await timed('A search that finds every case', () => page.locator('input[type=search]').fill('e'));
    [times['Scrolling them: median frame'] = 0, times['Scrolling them: longest frame'] = 0] = await scroll(
      page,
      '.tree',
    );
    await timed('Opening a case', () =>
      page
        .locator(aCase)
        .last()
        .dispatchEvent('click')
        .then(() => appears('.line')),
    );
    await page.locator('textarea').fill('Changed');
    await timed('Saving it', () => page.keyboard.press('Control+s').then(() => appears('.toasts .notice')));
    return times;
  } finally {
    await page.close();
    server.kill();
    await once(server, 'close');
  }
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update'],
});
const table: Record<string, Record<string, string>> = {};
for (const [size, [cases, casesPerFile]] of Object.entries(SIZES)) {
  for (const [what, ms] of Object.entries(await measure(browser, cases, casesPerFile)))
    table[what] = { ...table[what], [size]: time(ms) };
}
await browser.close();
console.table(table);
