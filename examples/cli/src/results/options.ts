import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ResultsOptions } from '@benchchain/results';

export const fleetOptions: ResultsOptions = { fleetUrl: process.env.BENCHCHAIN_FLEET_URL };

/** Leaves a queued run with a process that outlives this one. */
export async function waitDetached(root: string, ticketId: string): Promise<void> {
  const args = [process.argv[1] as string, 'own-queued-run', ticketId, '-w', root];
  const child = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true });
  await once(child, 'spawn');
  child.unref();
}
