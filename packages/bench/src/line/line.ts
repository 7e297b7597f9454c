import type { DriverCall } from '../driver.js';
import type { LineAddress } from './address.js';
import { openPort, type Port } from './ports.js';
import { Waiter } from './waiter.js';

const MOST_BYTES = 64 * 1024 * 1024;
const NOTHING: Buffer = Buffer.alloc(0);

/** A socket or a serial port, and the bytes that have come on it and were not used yet. */
export class Line {
  unread: Buffer = NOTHING;
  /** Called as bytes come, before anyone who waits. */
  onData: (() => void) | undefined;
  readonly #waiter = new Waiter();
  #port: Port | undefined;
  /** Room behind `unread`, so that a long reply is not copied once for each piece. */
  #spare: Buffer = NOTHING;

  constructor(private readonly address: LineAddress) {}

  get lost(): Error | undefined {
    return this.#waiter.lost;
  }

  /** Opens the line or, where it is open, opens it afresh: nothing that was on its way can come any more. */
  async open(call: DriverCall): Promise<void> {
    await this.close();
    this.drop();
    call.allow();
    let port: Port | undefined;
    const current = (): boolean => port === undefined || port === this.#port;
    const events = {
      data: (chunk: Buffer) => current() && this.#receive(chunk),
      lost: (error: Error) => current() && this.#waiter.lose(error),
    };
    try {
      port = await openPort(this.address, events, call.signal);
      this.#port = port;
    } catch (error) {
      // Where the call was only stopped, the next one may try again.
      if (!call.signal.aborted) this.#waiter.lose(error as Error);
      throw error;
    }
  }

  /** Starts the call's time limit afresh. */
  send(bytes: Uint8Array | string, call: DriverCall): Promise<void> | undefined {
    call.allow();
    if (this.lost || !this.#port) throw this.lost ?? new Error('The line is closed.');
    return this.#port.write(bytes);
  }

  /** Resolves once `find` gives something, or with undefined after `patienceMs`. */
  until<T>(find: () => T | undefined, call: DriverCall, patienceMs?: number): Promise<T | undefined> {
    return this.#waiter.until(find, call, patienceMs);
  }

  /** Removes the first bytes, by default all, and gives them. */
  drop(count = this.unread.length): Buffer {
    const dropped = this.unread.subarray(0, count);
    this.unread = count < this.unread.length ? this.unread.subarray(count) : NOTHING;
    return dropped;
  }

  async close(): Promise<void> {
    const port = this.#port;
    this.#port = undefined;
    await port?.close();
  }

  #receive(chunk: Buffer): void {
    const { unread } = this;
    const length = unread.length + chunk.length;
    if (length > MOST_BYTES) {
      this.drop();
      this.#waiter.lose(new Error(`The device sent more than the limit of ${MOST_BYTES} bytes.`));
      return;
    }
    if (unread.length === 0) [this.unread, this.#spare] = [chunk, NOTHING];
    else {
      const fits = chunk.length <= this.#spare.length;
      const room = fits
        ? Buffer.from(unread.buffer, unread.byteOffset, unread.length + this.#spare.length)
        : Buffer.concat([unread], length * 2);
      chunk.copy(room, unread.length);
      [this.unread, this.#spare] = [room.subarray(0, length), room.subarray(length)];
    }
    this.onData?.();
    this.#waiter.wake();
  }
}
