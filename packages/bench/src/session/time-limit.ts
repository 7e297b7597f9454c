import type { DriverCall } from '../driver.js';

export type Caller = Pick<DriverCall, 'signal' | 'clock'>;

/** Gives `work` a signal that aborts with the caller's or at the time limit, and then stops waiting for it. */
export function withinTime<T>(
  timeoutMs: number,
  { signal, clock }: Caller,
  work: (call: DriverCall) => Promise<T>,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    const limit = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    let ended = false;
    const end = (): void => {
      ended = true;
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    };
    const abandon = (reason: unknown): void => {
      end();
      reject(reason);
      limit.abort(reason);
    };
    const stop = (): void => abandon(signal.reason);
    const allow = (ms = timeoutMs): void => {
      clearTimeout(timer);
      if (!ended) timer = setTimeout(() => abandon(new Error(`No answer within ${ms} ms.`)), ms);
    };
    signal.addEventListener('abort', stop);
    allow();
    const attempt = async (): Promise<void> => {
      try {
        resolve(await work({ signal: limit.signal, clock, timeoutMs, allow }));
      } catch (error) {
        reject(error);
      }
      end();
    };
    void attempt();
  });
}
