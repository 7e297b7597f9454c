import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

/** The script behind the `benchchain` command. */
export const CLI = createRequire(import.meta.url).resolve('@benchchain/cli/bin/benchchain.js');

/** Runs the command to its end and gives what it printed. Exit code 1 is a verdict, and no fault. */
export function benchchain(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  if (status !== 0 && status !== 1) throw new Error(`benchchain ${args.join(' ')}: ${stderr}`);
  return stdout;
}
