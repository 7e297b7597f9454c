import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { refuse } from '@benchchain/schema';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge', 'brave-browser'];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/** A Chromium-family browser, which can show a page as a window without tabs or an address bar. */
export function findBrowser(): string {
  const { env } = process;
  const programFolders = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA];
  const candidates = [
    ...ON_PATH.flatMap((name) => (env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))),
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...ON_WINDOWS.flatMap((path) => programFolders.flatMap((folder) => (folder ? [join(folder, path)] : []))),
  ];
  return (
    candidates.find((path) => existsSync(path)) ??
    refuse(
      'not-found',
      'The window needs Chrome, Chromium, Edge or Brave, and none was found.',
      'Install one, name one with --browser, or use `benchchain serve` with any browser.',
    )
  );
}
