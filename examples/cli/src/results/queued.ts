import { stopOwnedRuns } from '@benchchain/operations';
import { runWhenDue } from '@benchchain/results';
import { openApp } from '../app.js';
import type { GlobalOptions } from '../output.js';
import { stopOnSignals } from '../run/signals.js';

/** The other end of `waitDetached`. */
export async function ownQueuedRun(id: string, options: GlobalOptions): Promise<void> {
  const { workbench } = await openApp(options);
  const finished = runWhenDue(workbench, id);
  stopOnSignals({ finished, stop: (reason) => void stopOwnedRuns(workbench, reason) });
  await finished;
}
