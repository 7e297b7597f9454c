import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type Browser, chromium, type Page } from 'playwright-core';
import { CLI, type Row, times as ratioOf, scratch, time } from './measure.js';
import { workload, writeWorkspace } from './workload.js';

const BROWSER = process.env.CHROMIUM ?? '/usr/bin/chromium';
const [FEW, CASES_PER_FILE] = [100, 20];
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

/** The pages in Chromium with this many cases, in many files and in one, against a small workspace. */
export async function* inBrowser(cases: number): AsyncGenerator<Row> {
  if (!existsSync(BROWSER)) {
    console.error(`The pages were not timed: ${BROWSER} is not there. CHROMIUM names the browser's path.`);
    return;
  }
  const args = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath: BROWSER, args });
  try {
    const few = await measure(browser, FEW, CASES_PER_FILE);
    for (const [layout, perFile] of [
      ['', CASES_PER_FILE],
      [' in one file', cases],
    ] as const) {
      for (const [what, ms] of Object.entries(await measure(browser, cases, perFile))) {
        const small = few[what] ?? Number.NaN;
        yield {
          what: `${what}, ${cases} cases${layout}`,
          ours: time(ms),
          against: `${time(small)} with ${FEW}`,
          ratio: ratioOf(ms / small),
          target: what.startsWith('Scrolling') ? 'no stall' : '',
        };
      }
    }
  } finally {
    await browser.close();
  }
}
