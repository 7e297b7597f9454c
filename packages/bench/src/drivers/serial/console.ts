import { compilePattern } from '@benchchain/chain';
import { quote } from '@benchchain/schema';
import type { DriverCall } from '../../driver.js';
import { Line } from '../../line/line.js';
import { LATE_MS } from '../../line/waiter.js';
import type { SerialDevice } from './schema.js';

interface Expected {
  command: string;
  pattern: string;
  line?: string;
}

/** Patterns are anchored at both ends, so that a number in a log line is never taken for a reading. */
export function fits(pattern: string | undefined, line: string): boolean {
  return pattern !== undefined && compilePattern(pattern).matches(line);
}

/** Sorts a device's lines into replies, late replies and unprompted lines. */
export class Console {
  readonly line: Line;
  readonly listeners = new Set<(line: string) => void>();
  /** Commands without a reply so far, oldest first. The device answers in order, so a line goes to the first that it fits. */
  #owed: Expected[] = [];
  /** The line that is coming in began before the last command went out. */
  #begunBefore = false;

  constructor(private readonly device: SerialDevice) {
    this.line = new Line(device);
    this.line.onData = () => this.#split();
  }

  /** Opening a port may restart a board, which then hears nothing until it has printed its banner. */
  async open(call: DriverCall): Promise<void> {
    const { ready, ready_timeout } = this.device;
    let started: true | undefined;
    const watch = (line: string): void => {
      if (fits(ready, line)) started = true;
    };
    this.listeners.add(watch);
    await this.line.open(call);
    if (ready !== undefined && !(await this.line.until(() => started, call, ready_timeout))) {
      throw new Error(`No line matched ready (/${ready}/) within ${ready_timeout} ms.`);
    }
    this.listeners.delete(watch);
    await this.ping(call);
  }

  close(): Promise<void> {
    return this.line.close();
  }

  async ping(call: DriverCall): Promise<void> {
    const { ping } = this.device;
    if (ping) await this.ask(ping.query, ping.reply, call);
  }

  async send(command: string, call: DriverCall): Promise<void> {
    this.#begunBefore = this.#text(this.line.unread.toString()) !== '';
    await this.line.send(command + this.device.terminator, call);
  }

  async ask(command: string, pattern: string, call: DriverCall): Promise<string> {
    if (this.#owed.length > 0) await this.#catchUp(call);
    const line = (await this.#exchange({ command, pattern }, call)) as string;
    if (fits(this.device.error, line)) throw new Error(`It answered ${quote(command)} with ${quote(line)}.`);
    return line;
  }

  async #exchange(expected: Expected, call: DriverCall, patienceMs?: number): Promise<string | undefined> {
    this.#owed.push(expected);
    await this.send(expected.command, call);
    return this.line.until(() => expected.line, call, patienceMs);
  }

  async #catchUp(call: DriverCall): Promise<void> {
    const { ping } = this.device;
    const done = await this.line.until(
      () => this.#owed.length === 0 || undefined,
      call,
      Math.max(LATE_MS, call.timeoutMs),
    );
    if (!done && ping) await this.#exchange({ command: ping.query, pattern: ping.reply }, call, call.timeoutMs);
  }

  #split(): void {
    const { line, device } = this;
    for (;;) {
      const end = device.reply_end
        ? line.unread.indexOf(device.reply_end)
        : line.unread.findIndex((byte) => byte === 10 || byte === 13);
      if (end < 0) return;
      const text = this.#text(line.drop(end + Buffer.byteLength(device.reply_end ?? '\n')).toString('utf8', 0, end));
      if (text !== '' && (this.#begunBefore || !this.#answers(text)))
        for (const listener of this.listeners) listener(text);
      this.#begunBefore = false;
    }
  }

  #text(raw: string): string {
    const prompt = this.device.prompt?.trim();
    let text = raw.trim();
    while (prompt && text.startsWith(prompt)) text = text.slice(prompt.length).trim();
    return text;
  }

  /** Whether the line belongs to an exchange. */
  #answers(text: string): boolean {
    // A console may echo what it was sent.
    if (this.#owed.some(({ command }) => command === text)) return true;
    if (fits(this.device.ready, text)) return false;
    const index = this.#owed.findIndex(({ pattern }) => fits(pattern, text) || fits(this.device.error, text));
    if (index < 0) return false;
    (this.#owed[index] as Expected).line = text;
    // What was asked before it will get no reply any more.
    this.#owed = this.#owed.slice(index + 1);
    return true;
  }
}
