import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Gives the program's output. Where it fails, the error holds all that it printed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 }).catch(
    ({ message, stdout }) => Promise.reject(new Error(`${message}\n${stdout}`)),
  );
  return stdout;
}

/** A new project, with these tarballs or addresses installed as a user would install them. */
export async function projectWith(folder: string, ...sources: string[]): Promise<string> {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...sources);
  return folder;
}

/** The name of every package in a project, at any depth. */
export function installedIn(project: string): string[] {
  const { packages } = JSON.parse(readFileSync(join(project, 'node_modules/.package-lock.json'), 'utf8'));
  return Object.keys(packages).map((path) => path.replace(/.*node_modules\//, ''));
}

export function runModule(project: string, source: string): Promise<string> {
  return run(project, process.execPath, '--input-type=module', '--eval', source);
}
