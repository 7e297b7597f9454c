import { type ChildProcess, spawn } from 'node:child_process';
import type { ScriptHost, ScriptJob } from '@benchchain/operations';
import { abortable } from '@benchchain/schema';

/** What the script's process runs. It is text, so that it needs no file of its own in a bundle. */
const GUEST = `
const waiting = [];
let returned = false;
// A check behind a call or a timer that nobody awaited must not be lost, so the script ends when it has nothing left to do.
const hold = () => (returned && waiting.length === 0 ? process.channel.unref() : process.channel.ref());
const end = (error) => {
  process.channel.ref();
  process.send({ ended: true, error });
};
const fail = (error) => end({ message: String(error?.message ?? error), stack: String(error?.stack) });
const call = (method) => (...args) => new Promise((resolve) => {
  process.send({ method, args });
  waiting.push(resolve);
  hold();
});
process.on('uncaughtException', fail).on('beforeExit', () => end()).on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and it is for the run to decide what stops.
process.on('SIGINT', () => {});
process.on('message', async ({ job, result }) => {
  if (!job) {
    waiting.shift()(result);
    return hold();
  }
  const methods = ['set', 'read', 'request', 'listen', 'collect', 'wait', 'ask', 'record', 'check'];
  const bench = { mode: job.mode, ...Object.fromEntries(methods.map((method) => [method, call(method)])) };
  try {
    const text = job.source + '\\n//# sourceURL=benchchain-script';
    const script = await import('data:text/javascript;base64,' + Buffer.from(text).toString('base64'));
    await script.default(bench, job.inputs);
    returned = true;
    hold();
  } catch (error) {
    fail(error);
  }
});`;

type Message = { method: string; args: unknown[] } | { ended: true; error?: { message: string; stack: string } };

/**
 * Runs each script in a process of its own, with `folder` as its working directory. So a script that hangs or exits
 * cannot keep clean-up from running, and whatever it prints goes to standard error, never into a protocol.
 */
export function nodeScriptHost(folder: string): ScriptHost {
  return async (job) => {
    const child = spawn(process.execPath, ['--input-type=module', '--eval', GUEST], {
      cwd: folder,
      stdio: ['ignore', 2, 2, 'ipc'],
      // JSON would turn NaN into null and drop a limit that is undefined.
      serialization: 'advanced',
      windowsHide: true,
    });
    try {
      await abortable(converse(child, job), job.signal);
    } finally {
      child.kill('SIGKILL');
    }
  };
}

function converse(child: ChildProcess, { source, inputs, mode, timeoutMs, call }: ScriptJob): Promise<void> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    let turn = Promise.resolve();
    // One thing at a time and in order, and nothing more after the first that fails.
    const inTurn = (work: () => void | Promise<void>): void => {
      clearTimeout(timer);
      turn = turn.then(work);
      turn.catch(reject);
    };
    const fail = (message: string): void =>
      inTurn(() => {
        throw new Error(message);
      });
    const send = (message: object): void => {
      child.send(message, () => {});
      timer = setTimeout(fail, timeoutMs, `The script went on for ${timeoutMs / 1000} s without a call to the bench.`);
    };
    child.on('error', reject);
    child.on('close', (code, signal) => fail(`The script ended its process (${signal ?? `exit code ${code}`}).`));
    child.on('message', (message: Message) => {
      if ('method' in message) {
        return inTurn(async () => {
          clearTimeout(timer);
          const result = await call(message.method, message.args);
          if (child.connected) send({ result });
        });
      }
      if (!message.error) return inTurn(resolve);
      const line = /benchchain-script:(\d+)/.exec(message.error.stack)?.[1];
      fail(`${line ? `Line ${line}` : 'The script'} threw: ${message.error.message}`);
    });
    send({ job: { source, inputs, mode } });
  });
}
