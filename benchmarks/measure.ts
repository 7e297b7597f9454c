import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const CLI = fileURLToPath(new URL('../examples/cli/bin/benchchain.js', import.meta.url));
const REPORT_MEMORY = fileURLToPath(new URL('./report-memory.cjs', import.meta.url));

/** One line of the printed table. */
export interface Row {
  what: string;
  ours: string;
  against: string;
  ratio: string;
  target: string;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function time(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toPrecision(ms >= 100 ? 3 : 2)} ms`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio >= 10 ? 0 : ratio >= 2 ? 1 : 2)}×`;
}

let root: string | undefined;

/** A new folder, removed when the process ends. */
export function scratch(): string {
  if (!root) {
    const made = mkdtempSync(join(tmpdir(), 'benchchain-bench-'));
    process.on('exit', () => rmSync(made, { recursive: true, force: true }));
    root = made;
  }
  return mkdtempSync(join(root, 'w'));
}

export interface Usage {
  ms: number;
  mebibytes: number;
}

/** Runs a Node program as a whole process. A run that does not succeed is no measurement, so it throws. */
export function runProcess(args: readonly string[], cwd: string, input?: string): Usage {
  const started = performance.now();
  const result = spawnSync(process.execPath, ['--require', REPORT_MEMORY, ...args], {
    cwd,
    input,
    stdio: 'pipe',
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - started;
  if (result.status !== 0)
    throw new Error(
      `${args.join(' ')} ended with ${result.status}:\n${result.stdout.slice(-800)}${result.stderr.slice(-800)}`,
    );
  return { ms, mebibytes: Number(/peak-kib=(\d+)/.exec(result.stderr)?.[1]) / 1024 };
}

/** Runs the programs in turn, so that a drift in the machine's speed hits them alike, and gives each one's median. */
export function inTurn<const T extends readonly (() => Usage)[]>(
  rounds: number,
  programs: T,
): { [K in keyof T]: Usage } {
  const results = Array.from({ length: rounds }, () => programs.map((program) => program()));
  return programs.map((_, index) => {
    const own = results.map((round) => round[index] as Usage);
    return { ms: median(own.map(({ ms }) => ms)), mebibytes: median(own.map(({ mebibytes }) => mebibytes)) };
  }) as { [K in keyof T]: Usage };
}

export async function connect(args: string[]): Promise<Client> {
  const client = new Client({ name: 'benchmark', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  return client;
}

export async function callTool<T = Record<string, unknown>>(
  client: Client,
  name: string,
  args: object = {},
): Promise<T> {
  const result = await client.callTool({ name, arguments: { ...args } }, undefined, { timeout: 600_000 });
  if (result.isError) throw new Error(`${name}: ${JSON.stringify(result.content)}`);
  return result.structuredContent as T;
}

/** The median time of `rounds` calls, after `warmUp` that are not counted. */
export async function timeCalls(
  rounds: number,
  call: (round: number) => Promise<unknown>,
  warmUp = Math.ceil(rounds / 4),
): Promise<number> {
  const durations: number[] = [];
  for (let round = 0; round < warmUp + rounds; round++) {
    const started = performance.now();
    await call(round);
    durations.push(performance.now() - started);
  }
  return median(durations.slice(warmUp));
}
