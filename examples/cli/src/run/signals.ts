import type { RunHandle } from '@benchchain/operations';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Until the run has ended, a signal stops it instead of the process. A second one does not cut clean-up short. */
export function stopOnSignals(handle: RunHandle): void {
  const stop = (signal: string): void => handle.stop(`its process got ${signal}`);
  for (const signal of SIGNALS) process.on(signal, stop);
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
  };
  handle.finished.then(release, release);
}
