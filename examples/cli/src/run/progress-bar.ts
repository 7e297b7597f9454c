import type { Snapshot } from '@benchchain/chain';
import type { Progress } from '@benchchain/dryrun';
import { hasSensitive, Sensitivity } from '@benchchain/runner';
import type { Terminal } from './terminal.js';

/** Shows a run's progress, without the values that its definitions mark as sensitive. */
export function progressBar(snapshot: Snapshot, terminal: Terminal): (progress: Progress) => void {
  if (!process.stderr.isTTY) return () => {};
  const sensitivity = hasSensitive(snapshot) ? new Sensitivity(snapshot) : undefined;
  return ({ step, ...counts }) =>
    terminal.progress({ ...counts, step: (step && sensitivity?.lineInProgress(step)) ?? step });
}
