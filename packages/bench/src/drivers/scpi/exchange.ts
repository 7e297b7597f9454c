import type { DriverCall } from '../../driver.js';
import { Line } from '../../line/line.js';
import { LATE_MS } from '../../line/waiter.js';
import type { ScpiDevice } from './schema.js';

/** Text, or the bytes of a binary block. */
export type Reply = string | Buffer;

const [LF, CR, HASH, ZERO] = [10, 13, 35, 48];

/** Pairs queries with their replies. SCPI has no ids, so a reply that is still owed is dealt with first. */
export class Exchange {
  readonly line: Line;
  /** The reply to `identity_query`. Once that has come, every earlier reply has come or never will. */
  identity: string | undefined;
  #owed = false;
  #identitiesOwed = 0;
  /** Only some instruments end a block with a terminator, and it may come late. */
  #afterBlock = false;

  constructor(private readonly device: ScpiDevice) {
    this.line = new Line(device);
  }

  async write(command: string, call: DriverCall): Promise<void> {
    if (this.#owed && this.device.tcp) await this.giveUp(call);
    await this.#send(command, call);
  }

  #send(command: string, call: DriverCall): Promise<void> | undefined {
    return this.line.send(command + this.device.terminator, call);
  }

  /** Undefined only where `patienceMs` is given and has passed. `fits` passes over other lines. */
  async query(
    command: string,
    call: DriverCall,
    patienceMs?: number,
    fits?: (reply: Reply) => boolean,
  ): Promise<Reply | undefined> {
    if (this.#owed) await this.#catchUp(call);
    // What came unasked is no reply.
    if (this.line.unread.length > 0) this.line.drop();
    this.#owed = true;
    this.#identitiesOwed = Number(command.toUpperCase() === this.device.identity_query?.toUpperCase());
    const sending = this.#send(command, call);
    if (sending) await sending;
    const reply = await this.line.until(() => this.#next(fits), call, patienceMs);
    if (reply !== undefined) this.#owed = false;
    return reply;
  }

  /** For a query that the instrument may not know, where the next reply cannot be mistaken for its reply. */
  async giveUp(call: DriverCall): Promise<void> {
    if (this.device.tcp) await this.line.open(call);
    this.#owed = false;
  }

  async #catchUp(call: DriverCall): Promise<void> {
    const { line, identity, device } = this;
    if (device.tcp) return this.giveUp(call);
    const isLast = (reply: Reply): boolean =>
      this.#identitiesOwed === 0 || (reply === identity && --this.#identitiesOwed === 0);
    let late = await line.until(() => this.#next(isLast), call, Math.max(LATE_MS, call.timeoutMs));
    if (late === undefined && identity !== undefined) {
      this.#identitiesOwed++;
      await this.#send(device.identity_query as string, call);
      late = await line.until(() => this.#next(isLast), call, call.timeoutMs);
    }
    if (late === undefined) throw new Error('It still owes the reply to an earlier query, so no reply can be trusted.');
    this.#owed = false;
  }

  #next(fits?: (reply: Reply) => boolean): Reply | undefined {
    let reply = this.#parse();
    while (reply !== undefined && fits && !fits(reply)) reply = this.#parse();
    return reply;
  }

  #parse(): Reply | undefined {
    const { line } = this;
    while (this.#afterBlock && line.unread.length > 0) {
      const byte = line.unread[0];
      if (byte === CR || byte === LF) line.drop(1);
      this.#afterBlock = byte === CR;
    }
    const { unread } = line;
    const digits = unread[0] === HASH ? (unread[1] ?? 0) - ZERO : 0;
    if (digits >= 1 && digits <= 9) return this.#block(2 + digits);
    const end = unread.indexOf(this.device.terminator === '\r' ? CR : LF);
    if (end < 0) return undefined;
    line.drop(end + 1);
    return unread.toString('utf8', 0, end).trim();
  }

  /** `#`, the number of digits, the length, and that many bytes, which may hold any terminator. */
  #block(header: number): Buffer | undefined {
    const { line } = this;
    if (line.unread.length < header) return undefined;
    const length = line.unread.toString('latin1', 2, header);
    if (!/^\d+$/.test(length)) throw new Error('It sent a binary block whose length is no number.');
    if (line.unread.length < header + Number(length)) return undefined;
    this.#afterBlock = true;
    return line.drop(header + Number(length)).subarray(header);
  }
}
