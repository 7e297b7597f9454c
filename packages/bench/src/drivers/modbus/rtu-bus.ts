import { EventEmitter } from 'node:events';
import type ModbusRTU from 'modbus-serial';
import type { DriverCall } from '../../driver.js';
import { Line } from '../../line/line.js';
import { LATE_MS } from '../../line/waiter.js';
import { type Bus, isException } from './bus.js';
import type { ModbusDevice } from './schema.js';

const SINGLE_WRITES = [5, 6];
const WRITES = [5, 6, 15, 16];
const SERVER_ID = 17;
const EXCEPTION = 0x80;

/** Stands where the library expects a serial port, and hands over the frame that it would send. */
class FrameTap extends EventEmitter {
  readonly isOpen = true;
  frame: Buffer = Buffer.alloc(0);

  open(done: () => void): void {
    done();
  }

  write(frame: Buffer): void {
    this.frame = frame;
  }
}

/** RTU frames have no ids: only unit and function tell a late reply from the right one. */
export class RtuBus implements Bus {
  readonly #line: Line;
  readonly #tap = new FrameTap();
  readonly #client: ModbusRTU;
  /** The functions whose replies each unit may still send. */
  readonly #owed = new Map<number, number[]>();
  #echoes: boolean | undefined;

  constructor(
    private readonly device: ModbusDevice,
    Client: typeof ModbusRTU,
  ) {
    this.#line = new Line(device);
    this.#echoes = device.echo;
    this.#client = new Client(this.#tap);
    this.#client.open();
  }

  get lost(): Error | undefined {
    return this.#line.lost;
  }

  open(call: DriverCall): Promise<void> {
    return this.#line.open(call);
  }

  async ask<T>(unit: number, request: (client: ModbusRTU) => Promise<T>, call: DriverCall): Promise<T> {
    if (this.#owed.has(unit)) await this.#catchUp(unit, call);
    this.#client.setID(unit);
    const parsed = request(this.#client);
    const { frame } = this.#tap;
    const code = frame[1] as number;
    const owed = this.#owed.get(unit) ?? [];
    const doubt =
      owed.includes(code) && new Error('It still owes the reply to an earlier request, so no reply can be trusted.');
    // A write may be the one that turns an output off, so it goes out even where it cannot be confirmed.
    if (doubt && !WRITES.includes(code)) throw doubt;
    this.#owed.set(unit, [...owed, code]);
    this.#tap.emit('data', await this.#exchange(frame, call));
    const replied = await parsed.then(() => true, isException);
    if (doubt) throw doubt;
    if (replied) this.#owed.delete(unit);
    return parsed;
  }

  close(): Promise<void> {
    return this.#line.close();
  }

  /** A unit answers in order, and answers any function, if only with an exception. So a harmless one marks the end. */
  async #catchUp(unit: number, call: DriverCall): Promise<void> {
    const [first, ...others] = this.#owed.get(unit) ?? [];
    // A unit that is busy, or about to send, must not be talked over.
    const late = await this.#line.until(
      () => this.#reply(unit, first as number),
      call,
      Math.max(LATE_MS, call.timeoutMs),
    );
    if (late && others.length === 0) return void this.#owed.delete(unit);
    this.#client.setID(unit);
    void this.#client.reportServerID(0);
    if (await this.#exchange(this.#tap.frame, call, call.timeoutMs)) this.#owed.delete(unit);
  }

  async #exchange(request: Buffer, call: DriverCall, patienceMs?: number): Promise<Buffer | undefined> {
    const line = this.#line;
    const [unit = 0, code = 0] = request;
    // Frames are divided by 3.5 characters of silence.
    if (this.device.serial) await call.clock.sleep(Math.max(2, 38_500 / this.device.serial.baud), call.signal);
    line.drop();
    await line.send(request, call);
    // The reply to a single write is the same bytes as its request, so only knowledge tells it from an echo.
    let echoDue = this.#echoes ?? !SINGLE_WRITES.includes(code);
    const find = (): Buffer | undefined => {
      const at = echoDue ? line.unread.indexOf(request) : -1;
      if (at >= 0) {
        line.drop(at + request.length);
        [echoDue, this.#echoes] = [false, true];
      }
      if (echoDue && (this.#echoes || line.unread.equals(request.subarray(0, line.unread.length)))) return undefined;
      return this.#reply(unit, code);
    };
    return line.until(find, call, patienceMs);
  }

  /** The next whole frame of this unit and function. Other frames, and noise, are dropped. */
  #reply(unit: number, code: number): Buffer | undefined {
    const line = this.#line;
    while (line.unread.length >= 5) {
      const [from = 0, replied = 0, count = 0] = line.unread;
      const asked = replied & ~EXCEPTION;
      const expected =
        (from === unit && asked === code) || asked === SERVER_ID || this.#owed.get(from)?.includes(asked);
      const length = !expected ? 1 : replied & EXCEPTION ? 5 : WRITES.includes(asked) ? 8 : 5 + count;
      if (line.unread.length < length) return undefined;
      const frame = line.drop(length);
      if (from === unit && asked === code) return frame;
    }
    return undefined;
  }
}
