import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** What decides where a client keeps its settings. */
export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: Record<string, string | undefined>;
}

export function thisMachine(): Machine {
  return { platform: process.platform, home: homedir(), env: process.env };
}

/** The folder in which desktop apps keep a user's settings. */
export function appData({ platform, home, env }: Machine): string {
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

/** A packaged (MSIX) Claude Desktop on Windows reads its own copy of the folder, and ignores the documented one. */
export function claudeDesktopFolder(machine: Machine): string {
  const packages = join(machine.env.LOCALAPPDATA || join(machine.home, 'AppData', 'Local'), 'Packages');
  const packaged = existsSync(packages) && readdirSync(packages).find((name) => name.startsWith('Claude_'));
  return join(packaged ? join(packages, packaged, 'LocalCache', 'Roaming') : appData(machine), 'Claude');
}
