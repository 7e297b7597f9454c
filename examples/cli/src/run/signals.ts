const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Until the work has ended, a signal stops it instead of the process, and a second one does not cut the safe state
 * short. So does an error that nothing catches, as from a driver's event handler.
 */
export function stopOnSignals(
  work: { stop(reason: string): void; finished: Promise<unknown> },
  onSignal?: (signal: string) => void,
): void {
  const stop = (signal: string): void => {
    onSignal?.(signal);
    work.stop(`its process got ${signal}`);
  };
  const crash = (error: unknown): void => {
    console.error(error);
    onSignal?.('uncaughtException');
    // Its text may hold a secret, so it stays out of the record.
    work.stop('its process met an error that nothing caught');
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  process.on('uncaughtException', crash);
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    process.off('uncaughtException', crash);
  };
  work.finished.then(release, release);
}
