import { realpathSync } from 'node:fs';
import { messageOf } from '@benchchain/schema';
import { Command } from 'commander';
import envPaths from 'env-paths';
import { findBrowser } from './browser.js';
import { Desktop } from './desktop.js';
import { installLauncher } from './launcher.js';
import { serveFolder } from './served-folder.js';
import { UserData } from './user-data.js';
import { openWindow } from './window.js';

interface Options {
  browser?: string;
  installLauncher?: boolean;
}

function addToMenu({ browser }: Options): void {
  // Started from a menu, the app would have nowhere to say that there is no browser.
  if (!browser) findBrowser();
  // A menu starts programs with a bare PATH, so the paths are absolute.
  const command = [
    process.execPath,
    realpathSync(process.argv[1] as string),
    ...(browser ? ['--browser', browser] : []),
  ];
  console.log(`Wrote ${installLauncher(command)}.`);
}

async function run(folder: string | undefined, { browser = findBrowser() }: Options): Promise<void> {
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const userData = new UserData(envPaths('benchchain', { suffix: '' }).data);
  let desktop: Desktop | undefined;
  const served = folder === undefined ? undefined : await serveFolder(folder, { onWanted: () => desktop?.raise() });
  if (folder !== undefined && !served) return console.log(`${folder} is open already; its window is now in front.`);
  const profile = userData.claimProfile();
  const window = await openWindow(browser, profile).catch(async (error: unknown) => {
    await served?.close();
    throw error;
  });
  desktop = new Desktop(window, userData);
  desktop.start(served);
  await Promise.race([window.closed, signalled]);
  await desktop.close(() => openWindow(browser, profile));
}

await new Command('benchchain-desktop')
  .description('The Benchchain workbench in a window of its own.')
  .argument('[folder]', 'the workspace (default: choose one in the window)')
  .option('--browser <program>', 'a Chromium-family browser (default: the first one found)')
  .option('--install-launcher', "add Benchchain to the system's menu of applications")
  .action((folder: string | undefined, options: Options) =>
    options.installLauncher ? addToMenu(options) : run(folder, options),
  )
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
