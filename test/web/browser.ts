import { type Browser, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { start } from '../support/cli.js';
import { needProgram } from '../support/programs.js';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const PATIENCE_MS = 30_000;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export async function serve(folder, { port = '0', env = {} } = {}) {
  const server = start(folder, ['serve', '--port', port, '--json', '--operator', 'tester'], { env });
  await vi.waitFor(() => expect(server.output.stdout, server.output.stderr).toContain('\n'), PATIENCE_MS);
  return { ...server, ...JSON.parse(server.output.stdout) };
}

/** Serves a workspace and opens it in Chromium. The test fails if any of its tabs throws. */
export async function open(context, folder, path = '/', options = {}) {
  browser ??= chromium.launch({ executablePath: needProgram(context, 'chromium'), args: FLAGS });
  const [server, window] = await Promise.all([
    serve(folder, options),
    browser.then((ready) => ready.newContext({ viewport: { width: 1400, height: 900 }, locale: 'en-GB' })),
  ]);
  const faults = [];
  window.setDefaultTimeout(PATIENCE_MS);
  window.on('weberror', (fault) => faults.push(fault.error()));
  onTestFinished(async () => {
    await window.close();
    expect(faults).toEqual([]);
  });
  const tab = async (address) => {
    const page = await window.newPage();
    await page.goto(server.address + address);
    return page;
  };
  return { server, tab, page: await tab(`${path}#secret=${server.secret}`) };
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const link = (within, name) => within.getByRole('link', { name, exact: true });
export const field = (within, label) => within.getByLabel(label, { exact: true });
export const shown = (within, text) => within.getByText(text).first().waitFor();
export const gone = (within, text) => within.getByText(text).first().waitFor({ state: 'detached' });
export const panel = (within, title) =>
  within.locator('section.panel').filter({ has: within.getByRole('heading', { name: title, exact: true }) });

export const casePath = (name, procedure = 'End of line') =>
  `/procedures?${new URLSearchParams({ name: procedure, case: name })}`;
