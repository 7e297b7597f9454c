import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { assetPath } from './assets.js';

/** Text by path. The first is the entry itself. */
type Files = [path: string, text: string][];

/** Escaped once for the Exec key's quoting, and again as a value of the file. */
function execWord(word: string): string {
  return `"${word.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%');
}

function freedesktop(command: readonly string[]): Files {
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Benchchain',
    'Comment=Write, review and run hardware tests',
    `Exec=${command.map(execWord).join(' ')} %f`,
    `Icon=${assetPath('icon.svg')}`,
    'Categories=Development;Electronics;',
    'StartupWMClass=benchchain',
  ];
  const data = process.env.XDG_DATA_HOME || join(homedir(), '.local/share');
  return [[join(data, 'applications/benchchain.desktop'), `${entry.join('\n')}\n`]];
}

function macOs(command: readonly string[]): Files {
  const contents = join(homedir(), 'Applications/Benchchain.app/Contents');
  const words = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const keys = '<key>CFBundleExecutable</key><string>Benchchain</string><key>LSUIElement</key><true/>';
  return [
    [join(contents, 'MacOS/Benchchain'), `#!/bin/sh\nexec ${words.join(' ')}\n`],
    [join(contents, 'Info.plist'), `<?xml version="1.0"?>\n<plist version="1.0"><dict>${keys}</dict></plist>\n`],
  ];
}

function windows(command: readonly string[]): Files {
  const programs = join(process.env.APPDATA ?? homedir(), 'Microsoft/Windows/Start Menu/Programs');
  const words = command.map((word) => `"${word.replaceAll('%', '%%')}"`);
  return [[join(programs, 'Benchchain.cmd'), `@chcp 65001 >nul\r\n@start "Benchchain" /min ${words.join(' ')} %*\r\n`]];
}

/** Adds the command to the system's menu of applications, for this user. Gives the entry's path. */
export function installLauncher(command: readonly string[], platform: NodeJS.Platform = process.platform): string {
  const files = (platform === 'win32' ? windows : platform === 'darwin' ? macOs : freedesktop)(command);
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: 0o755 });
  }
  return files[0]?.[0] as string;
}
