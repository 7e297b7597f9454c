import { type Clock, onAbort } from '@benchchain/schema';
import type { DriverCall } from '../driver.js';

export type Caller = Pick<DriverCall, 'signal' | 'clock'>;

/** Gives `work` a signal that aborts with the caller's or at the time limit, and then stops waiting for it. */
export function withinTime<T>(timeoutMs: number, caller: Caller, work: (call: DriverCall) => Promise<T>): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    caller.signal.throwIfAborted();
    const call = new TimedCall(timeoutMs, caller, reject);
    const fail = (error: unknown): void => {
      call.end();
      reject(error);
    };
    try {
      Promise.resolve(work(call)).then((result) => {
        call.end();
        resolve(result);
      }, fail);
    } catch (error) {
      fail(error);
    }
  });
}

class TimedCall implements DriverCall {
  readonly clock: Clock;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #limitMs = 0;
  #ended = false;
  #abandoned: { reason: unknown } | undefined;
  readonly #forgetCaller: () => void;

  constructor(
    readonly timeoutMs: number,
    { clock, signal }: Caller,
    private readonly reject: (reason: unknown) => void,
  ) {
    this.clock = clock;
    this.#forgetCaller = onAbort(signal, () => this.#abandon(signal.reason));
    this.allow();
  }

  /** Made on demand, as it costs more than the rest of a call. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abandoned) this.#controller.abort(this.#abandoned.reason);
    return this.#controller.signal;
  }

  throwIfAborted(): void {
    if (this.#abandoned) throw this.#abandoned.reason;
  }

  allow(ms = this.timeoutMs): void {
    this.throwIfAborted();
    if (this.#ended) return;
    if (ms === this.#limitMs) this.#timer?.refresh();
    else {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#abandon(new Error(`No answer within ${ms} ms.`)), ms);
    }
    this.#limitMs = ms;
  }

  end(): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#forgetCaller();
  }

  #abandon(reason: unknown): void {
    this.end();
    this.#abandoned = { reason };
    this.reject(reason);
    this.#controller?.abort(reason);
  }
}
