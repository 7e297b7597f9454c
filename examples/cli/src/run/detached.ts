import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type RunRequest, startRun, type Workbench } from '@benchchain/operations';
import { type Actor, isRefusal, messageOf, type Reason, Refusal } from '@benchchain/schema';
import { openApp } from '../app.js';
import type { GlobalOptions } from '../output.js';
import { stopOnSignals } from './signals.js';

type Order = { request: RunRequest; actor: Actor };
type Receipt = { id: string } | { reasons: readonly Reason[] };

/** Starts runs in a process that outlives this one. */
export function launchDetached(root: string): NonNullable<Workbench['launch']> {
  return async (request, actor) => {
    const child = fork(process.argv[1] as string, ['own-run', '-w', root], {
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.send({ request, actor } satisfies Order);
    const [receipt] = (await Promise.race([once(child, 'message'), once(child, 'disconnect')])) as [Receipt?];
    if (child.connected) child.disconnect();
    child.unref();
    if (!receipt) throw new Error('The process for the run ended before the run started.');
    if ('reasons' in receipt) throw new Refusal(receipt.reasons);
    return receipt.id;
  };
}

/** The other end of `launchDetached`. */
export async function ownRun(options: GlobalOptions): Promise<void> {
  if (!process.send) return;
  const [{ request, actor }] = (await once(process, 'message')) as [Order];
  const { workbench } = await openApp(options);
  const send = (receipt: Receipt): unknown => process.connected && process.send?.(receipt);
  try {
    const handle = await startRun({ ...workbench, actor }, request);
    stopOnSignals(handle);
    send({ id: handle.id });
    await handle.finished;
  } catch (error) {
    send({ reasons: isRefusal(error) ? error.reasons : [{ code: 'unavailable', message: messageOf(error) }] });
  }
}
