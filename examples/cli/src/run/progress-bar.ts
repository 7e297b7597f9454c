import type { Progress } from '@benchchain/dryrun';
import { type Context, readSnapshot } from '@benchchain/operations';
import { hasSensitive, Sensitivity } from '@benchchain/runner';
import type { Terminal } from './terminal.js';

/** Shows a run's progress, without the values that its definitions mark as sensitive. */
export function progressBar({ store }: Context, id: string, terminal: Terminal): (progress: Progress) => void {
  if (!process.stderr.isTTY) return () => {};
  const snapshot = readSnapshot(store.runs, id);
  const sensitivity = hasSensitive(snapshot) ? new Sensitivity(snapshot) : undefined;
  return ({ step, ...counts }) =>
    terminal.progress({ ...counts, step: (step && sensitivity?.lineInProgress(step)) ?? step });
}
