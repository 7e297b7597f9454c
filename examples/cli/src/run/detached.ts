import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { type RunRequest, startRun, type Workbench } from '@benchchain/operations';
import { type Actor, type Reason, Refusal, reasonsOf, refuse } from '@benchchain/schema';
import { openWorkspace } from '../open-workspace.js';
import type { GlobalOptions } from '../output.js';
import { workbenchForRuns } from '../workbench.js';
import { stopOnSignals } from './signals.js';

/** A `tied` run stops when its parent sends a reason, or dies. */
type Order = { request: RunRequest; actor: Actor; tied?: boolean };
type Receipt = { id: string } | { reasons: readonly Reason[] };

/** Gives a run to a new process. It is in a group of its own, so that what kills this one leaves it to clean up. */
export function forkRun(root: string, order: Order): { child: ChildProcess; id: Promise<string> } {
  const child = fork(process.argv[1] as string, ['own-run', '-w', root], {
    detached: true,
    stdio: ['ignore', 'ignore', order.tied ? 'pipe' : 'ignore', 'ipc'],
  });
  child.send(order);
  const id = Promise.race([once(child, 'message'), once(child, 'disconnect')]).then(([receipt]: Receipt[]) => {
    if (!receipt) throw new Error('The process for the run ended before the run started.');
    if ('reasons' in receipt) throw new Refusal(receipt.reasons);
    return receipt.id;
  });
  return { child, id };
}

/** Starts runs in a process that outlives this one. */
export function launchDetached(root: string): NonNullable<Workbench['launch']> {
  return (request, actor) => {
    const { child, id } = forkRun(root, { request, actor });
    return id.finally(() => {
      if (child.connected) child.disconnect();
      child.unref();
    });
  };
}

/** The other end of `forkRun`. */
export async function ownRun(options: GlobalOptions): Promise<void> {
  if (!process.connected) return;
  const stopping = new AbortController();
  const { signal } = stopping;
  // One listener for both, since a reason can arrive in the same turn as the order.
  const { request, actor, tied } = await new Promise<Order>((resolve) =>
    process.on('message', (sent: Order | string) => (typeof sent === 'string' ? stopping.abort(sent) : resolve(sent))),
  );
  const orphaned = (): void => stopping.abort('the server that started it died');
  if (tied && process.connected) process.on('disconnect', orphaned);
  else if (tied) orphaned();
  const send = (receipt: Receipt): Promise<unknown> => new Promise((sent) => process.send?.(receipt, sent));
  try {
    const workbench = workbenchForRuns(await openWorkspace(options));
    if (signal.aborted) refuse('unavailable', `The run did not start: ${signal.reason}.`);
    const handle = await startRun({ ...workbench, actor }, request);
    stopOnSignals(handle);
    if (signal.aborted) handle.stop(signal.reason);
    signal.addEventListener('abort', () => handle.stop(signal.reason));
    await Promise.all([send({ id: handle.id }), handle.finished.catch(console.error)]);
  } catch (error) {
    await send({ reasons: reasonsOf(error) });
  }
  process.exit();
}
