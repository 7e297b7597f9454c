import { messageOf } from '@benchchain/schema';
import type { Channel, Connection, DriverCall } from '../driver.js';
import type { WiredDevice } from '../wiring/wiring.js';
import { Secrets } from './secrets.js';
import { type Caller, withinTime } from './time-limit.js';

const LEAST_CLOSING_MS = 5000;
const ignore = (): void => {};

/** A connection and what every driver gets for free: one call at a time, each with a time limit, and no secret out. */
export class Link {
  readonly secrets = new Secrets();
  connection: Connection | undefined;
  #calls = 0;
  #last: Promise<unknown> | undefined;

  constructor(
    private readonly device: WiredDevice,
    private readonly channels: readonly Channel[],
  ) {}

  async open(caller: Caller): Promise<void> {
    const { driver, settings, timeout } = this.device;
    this.connection = await withinTime(timeout, caller, async (call) => {
      const secret = this.secrets.read.bind(this.secrets);
      const blank = this.secrets.blank.bind(this.secrets);
      const connection = await driver.open(settings, Object.assign(call, { channels: this.channels, secret, blank }));
      // Nobody is waiting for it any more.
      if (call.signal.aborted) await connection.close();
      return connection;
    }).catch((error) => this.#fail(`${this.device.name} did not open`, error));
  }

  /** `device` is the one of those on this connection that the call is for. */
  call<T>(
    device: WiredDevice,
    caller: Caller,
    work: (connection: Connection, call: DriverCall) => Promise<T>,
  ): Promise<T> {
    if (device.driver.simulated && this.connection) {
      const { signal, clock } = caller;
      return work(this.connection, { signal, clock, timeoutMs: device.timeout, allow: ignore, throwIfAborted: ignore });
    }
    const turn = this.#takeTurn(this.#calls++ > 0 ? this.#last : undefined, device, caller, work);
    this.#last = turn;
    return turn;
  }

  async close(clock: Caller['clock']): Promise<void> {
    const { connection, device } = this;
    this.connection = undefined;
    if (!connection) return;
    const caller = { signal: new AbortController().signal, clock };
    await withinTime(Math.max(device.timeout, LEAST_CLOSING_MS), caller, () => connection.close()).catch((error) =>
      this.#fail(`${device.name} did not close`, error),
    );
  }

  async #takeTurn<T>(
    previous: Promise<unknown> | undefined,
    device: WiredDevice,
    caller: Caller,
    work: (connection: Connection, call: DriverCall) => Promise<T>,
  ): Promise<T> {
    if (previous) await previous.catch(ignore);
    try {
      const { connection } = this;
      if (!connection) throw new Error('It is not open.');
      if (connection.lost) throw connection.lost;
      return this.secrets.blank(await withinTime(device.timeout, caller, (call) => work(connection, call)));
    } catch (error) {
      return this.#fail(device.name, error);
    } finally {
      this.#calls--;
    }
  }

  #fail(subject: string, error: unknown): never {
    throw new Error(`${subject}: ${this.secrets.blank(messageOf(error))}`);
  }
}
