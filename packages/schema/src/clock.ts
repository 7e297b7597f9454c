export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Rejects with the signal's reason once that aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** The time of day. */
export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => {
    let timer: ReturnType<typeof setTimeout>;
    const elapsed = new Promise<void>((resolve) => {
      timer = setTimeout(resolve, ms);
    });
    return abortable(elapsed, signal).finally(() => clearTimeout(timer));
  },
};

/** For measuring: finer than the time of day, and never set back. */
export const monotonicClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  sleep: systemClock.sleep,
};

/** A clock that moves only when it is slept on, so that waits take no real time. */
export function virtualClock(start = 0): Clock {
  let now = start;
  return {
    now: () => now,
    async sleep(ms, signal) {
      signal?.throwIfAborted();
      now += ms;
    },
  };
}

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** As a listener for `abort`, at a fraction of the cost where one signal outlasts many calls. Gives what removes it. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = watchers.get(signal) ?? watch(signal);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function watch(signal: AbortSignal): Set<() => void> {
  const listeners = new Set<() => void>();
  watchers.set(signal, listeners);
  signal.addEventListener('abort', () => {
    for (const listener of listeners) listener();
  });
  return listeners;
}

/** Stops waiting for `work` once the signal aborts, even where the work ignores it. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise<T>((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    const forget = onAbort(signal, abort);
    work.then(forget, forget);
    work.then(resolve, reject);
  });
}

export function isoTime(clock: Clock): string {
  return new Date(clock.now()).toISOString();
}

let lastStamp = 0;

/** A unique id that sorts by time, such as `20270102-123456-789-1f3a`. */
export function timeOrderedId(clock: Clock): string {
  const now = Math.floor(clock.now());
  // Ids made within one millisecond keep their order.
  lastStamp = now <= lastStamp && lastStamp - now < 1000 ? lastStamp + 1 : now;
  const digits = new Date(lastStamp).toISOString().replace(/\D/g, '');
  const random = crypto.getRandomValues(new Uint16Array(1))[0]?.toString(16).padStart(4, '0');
  return `${digits.slice(0, 8)}-${digits.slice(8, 14)}-${digits.slice(14)}-${random}`;
}
