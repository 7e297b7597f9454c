import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { type Reason, Refusal, refuse } from '@benchchain/schema';

export interface RunningCommand<Fields> {
  fields: Fields;
  exited: Promise<unknown>;
  /** Asks it to end, and waits for that. */
  end(): Promise<void>;
}

/** Starts `benchchain` and gives what it prints first. Its refusal is thrown. */
export async function startCommand<Fields extends object>(args: readonly string[]): Promise<RunningCommand<Fields>> {
  const script = createRequire(import.meta.url).resolve('@benchchain/cli/bin/benchchain.js');
  const child: ChildProcess = fork(script, ['--json', ...args], {
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const exited = once(child, 'exit');
  const lines = createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
  const { value: line } = await lines.next();
  const fields: Fields | { reasons: Reason[] } | undefined = line && JSON.parse(line);
  // A refusal comes as fields too, and is the caller's to show.
  if (fields && 'reasons' in fields) throw new Refusal(fields.reasons);
  child.stderr?.pipe(process.stderr);
  if (!fields) refuse('unavailable', `\`benchchain ${args[0]}\` ended without an answer.`);
  return {
    fields,
    exited,
    async end() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
