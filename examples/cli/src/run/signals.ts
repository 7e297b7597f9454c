const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Until the work has ended, a signal stops it instead of the process. A second one does not cut the safe state short. */
export function stopOnSignals(
  work: { stop(reason: string): void; finished: Promise<unknown> },
  onSignal?: (signal: string) => void,
): void {
  const stop = (signal: string): void => {
    onSignal?.(signal);
    work.stop(`its process got ${signal}`);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
  };
  work.finished.then(release, release);
}
