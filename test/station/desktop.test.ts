import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../support/programs.js';
import { converter, ROOT, scratch, writeFiles } from '../support/workspaces.js';
import { exampleArgs, restOf } from './support.js';

const PATIENTLY = { timeout: 40_000 };
const MAIN = exampleArgs('desktop');

const needLinux = (context) =>
  context.skip(process.platform !== 'linux', 'it needs X11 and the folders of a Linux desktop');

/** A user with a screen, an empty home folder, and a Chromium that the test can look into. */
async function desk(context) {
  needLinux(context);
  const browser = needProgram(context, 'chromium');
  const screen = spawn(needProgram(context, 'Xvfb'), ['-displayfd', '1', '-screen', '0', '1400x900x24']);
  const display = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const home = writeFiles(scratch(), {
    '.bin/chromium': `#!/bin/sh\nexec ${browser} --no-sandbox --disable-gpu --remote-debugging-port=0 "$@"\n`,
    'projects/<i>notes/todo.txt': '',
  });
  chmodSync(join(home, '.bin/chromium'), 0o755);
  const env = { HOME: home, DISPLAY: display, PATH: `${home}/.bin:${process.env.PATH}` };
  const portFile = join(home, '.local/share/benchchain/profile-1/DevToolsActivePort');
  const launched = [];
  onTestFinished(async () => {
    for (const { child } of launched) child.kill();
    await Promise.all(launched.map(({ ended }) => ended));
    screen.kill();
  });
  return {
    home,
    launch(...args) {
      const child = spawn(process.execPath, [...MAIN, ...args], { cwd: ROOT, env });
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
      launched.push({ child, ended: once(child, 'exit').then(([code]) => ({ code, output })) });
      return launched.at(-1);
    },
    /** The next window that opens. */
    async window() {
      await expect.poll(() => existsSync(portFile) && readFileSync(portFile, 'utf8'), PATIENTLY).toMatch(/^\d+\n/);
      const port = Number.parseInt(readFileSync(portFile, 'utf8'), 10);
      rmSync(portFile);
      const [profile] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
      return profile.pages()[0] ?? (await profile.waitForEvent('page'));
    },
  };
}

function serversOf(workspace) {
  const local = join(workspace, '.benchchain');
  const files = existsSync(local) ? readdirSync(local).filter((name) => name.startsWith('window-')) : [];
  return files.map((name) => JSON.parse(readFileSync(join(local, name), 'utf8')));
}

async function shown(page, workspace) {
  await expect
    .poll(() => serversOf(workspace).some(({ address }) => page.url().startsWith(address)), PATIENTLY)
    .toBe(true);
  await page.waitForLoadState();
  return serversOf(workspace)[0];
}

test('a folder is chosen, made, switched to and remembered, and has one window', async (context) => {
  const { home, launch, window } = await desk(context);
  const existing = converter();
  const app = launch();
  const page = await window();
  const goTo = async (typed) => {
    await page.getByLabel('Folder').fill(typed);
    await page.getByLabel('Folder').press('Enter');
  };

  await goTo('~/nowhere');
  expect(await page.getByRole('alert').textContent()).toBe(`${home}/nowhere does not exist.`);
  await page.getByRole('button', { name: 'projects' }).click();
  await page.getByRole('button', { name: '<i>notes' }).waitFor();
  await page.getByLabel('Name of a new workspace').fill('Line 2');
  await page.getByRole('button', { name: 'Create it here' }).click();
  const made = join(home, 'projects/Line 2');
  await shown(page, made);

  await page.keyboard.press('Control+o');
  await page.getByRole('button', { name: 'Back to Line 2' }).waitFor();
  await goTo(`"${existing}" `);
  await page.getByRole('button', { name: 'Open this workspace' }).click();
  await shown(page, existing);
  expect(serversOf(made)).toEqual([]);

  expect(await launch(existing).ended).toEqual({ code: 0, output: expect.stringContaining('is open already') });
  expect(serversOf(existing)).toHaveLength(1);

  await page.getByRole('button', { name: 'Switch workspace' }).click();
  await page.getByRole('button', { name: 'Forget Line 2' }).waitFor();
  expect(await page.locator('li:has(.quiet) small').allTextContents()).toEqual([existing, made]);
  await page.getByRole('button', { name: 'Forget Line 2' }).click();
  await page.getByRole('button', { name: 'Forget Line 2' }).waitFor({ state: 'detached' });

  await page.close();
  expect((await app.ended).code).toBe(0);
  expect(serversOf(existing)).toEqual([]);
}, 120_000);

test('closing the window during a run cleans up first, and brings it back for the operator', async (context) => {
  const { launch, window } = await desk(context);
  const workspace = converter();
  const app = launch(workspace);
  const page = await window();
  const { address, secret } = await shown(page, workspace);
  const person = restOf(address, secret);
  const question = async () => (await person.ok('watch_run', { wait_seconds: 20 })).run.question;
  const { run_id } = await person.ok('start_run', { serial: 'BK000001' });
  expect((await question()).text).toContain('Clamp');

  await page.evaluate("benchchainDesktop('choose')");
  await page.getByLabel('Name of a new workspace').fill('other');
  await page.getByRole('button', { name: 'Create it here' }).click();
  expect(await page.getByRole('alert').textContent()).toContain('A run is going');

  await page.close();
  await shown(await window(), workspace);
  for (const point of ['load_current', 'input_voltage']) {
    const asked = await question();
    expect(asked.point).toBe(point);
    await person.ok('respond', { question_id: asked.id, value: 'confirm' });
  }
  expect((await app.ended).code).toBe(0);
  expect(JSON.parse(readFileSync(join(workspace, 'runs', run_id, 'run.json'), 'utf8')).outcome).toBe('aborted');
}, 120_000);

test('a folder that is no workspace and a browser that is not there are named', async (context) => {
  const { home, launch } = await desk(context);
  const workspace = converter();
  const [noWorkspace, noBrowser] = await Promise.all([
    launch(home).ended,
    launch(workspace, '--browser', join(home, 'none')).ended,
  ]);
  expect(noWorkspace).toEqual({ code: 1, output: expect.stringContaining('is no workspace') });
  expect(noBrowser).toEqual({ code: 1, output: `${home}/none cannot be started (ENOENT).\n` });
  expect(serversOf(workspace)).toEqual([]);
});

test('the launcher entry starts the app by absolute paths', (context) => {
  needLinux(context);
  const home = scratch();
  execFileSync(process.execPath, [...MAIN, '--install-launcher', '--browser', '/opt/50% $off/chrome'], {
    cwd: ROOT,
    env: { HOME: home },
  });
  const entry = readFileSync(join(home, '.local/share/applications/benchchain.desktop'), 'utf8');
  expect(entry).toContain(`Exec="${process.execPath}" "${MAIN.at(-1)}" "--browser" "/opt/50%% \\\\$off/chrome" %f\n`);
  expect(existsSync(/^Icon=(.*)$/m.exec(entry)[1])).toBe(true);
});
