import type { DriverCall } from '../driver.js';

/** The least time for which a reply that missed its time limit is still expected. */
export const LATE_MS = 1000;

/** Lets the one call in flight on a connection wait for what it needs. */
export class Waiter {
  lost: Error | undefined;
  #look: (() => void) | undefined;

  /** Resolves once `find` gives something, or with undefined after `patienceMs`, which the time limit then allows for. */
  until<T>(find: () => T | undefined, call: DriverCall, patienceMs?: number): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      const end = (): void => {
        clearTimeout(timer);
        if (this.#look === look) this.#look = undefined;
      };
      // A call that was abandoned must not take the next call's reply. Nobody awaits it, so it need not wake at once.
      const look = (): void => {
        try {
          call.throwIfAborted();
          const found = find();
          if (found === undefined && this.lost) throw this.lost;
          if (found === undefined) return;
          resolve(found);
        } catch (error) {
          reject(error);
        }
        end();
      };
      if (patienceMs !== undefined) {
        call.allow(patienceMs + call.timeoutMs + LATE_MS);
        timer = setTimeout(() => {
          look();
          end();
          resolve(undefined);
        }, patienceMs);
        call.signal.addEventListener('abort', look, { once: true });
      }
      this.#look = look;
      look();
    });
  }

  wake(): void {
    this.#look?.();
  }

  lose(error: Error): void {
    this.lost ??= error;
    this.wake();
  }
}
