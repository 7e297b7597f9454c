import { fstatSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline';
import { describeProgress, type Progress } from '@benchchain/dryrun';
import { systemClock } from '@benchchain/schema';
import { printable } from '../output.js';

const BAR_WIDTH = 20;
const POLL_MS = 20;
/** An end of input that follows a line this closely only says that it was the last answer. */
const LAST_LINE_MS = 500;

/** The person's side of a run: a progress bar and prompts on standard error, and lines from standard input. */
export class Terminal {
  #reader: Interface | undefined;
  readonly #lines: string[] = [];
  #closed = false;
  #barShown = false;
  /** The input has stayed open with nothing to say, so someone is holding it. */
  #held = false;
  #holding: NodeJS.Timeout | undefined;

  get interactive(): boolean {
    return process.stdin.isTTY === true;
  }

  /** Standard input has ended, and every line of it was taken. */
  get exhausted(): boolean {
    return this.#closed && this.#lines.length === 0;
  }

  /** Whoever held standard input open has gone. An input that ended with its answers, or was empty, was never held. */
  get hungUp(): boolean {
    return this.#held && this.exhausted;
  }

  /**
   * Listens before any prompt, where the input is a socket to the program that started this one. A shell's pipe is
   * left alone until then, since it may hold the lines of a loop around this command.
   */
  watchInput(): void {
    if (this.#reader || !fstatSync(0).isSocket()) return;
    this.#reader = this.#listen();
    this.#heldAfter(0);
  }

  progress(progress: Progress): void {
    const filled = Math.round((BAR_WIDTH * progress.done) / progress.total);
    const line = printable(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${describeProgress(progress)}`);
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    this.#barShown = true;
  }

  say(text: string): void {
    this.clearBar();
    process.stderr.write(`${printable(text)}\n`);
  }

  /** Shows a prompt. In a terminal, what was typed before it is dropped: a stray Enter must not confirm it. */
  prompt(text: string): void {
    this.#reader ??= this.#listen();
    if (this.interactive) this.#lines.length = 0;
    this.clearBar();
    process.stderr.write(`${printable(text)}${this.interactive ? ' ' : '\n'}`);
  }

  /** Undefined once the input has ended. */
  async ask(text: string): Promise<string | undefined> {
    this.prompt(text);
    while (this.#lines.length === 0 && !this.#closed) await systemClock.sleep(POLL_MS);
    return this.takeLine();
  }

  async confirm(question: string): Promise<boolean> {
    return /^y(es)?$/i.test((await this.ask(`${question} [y/N] >`))?.trim() ?? '');
  }

  takeLine(): string | undefined {
    return this.#lines.shift();
  }

  close(): void {
    this.clearBar();
    this.#reader?.close();
  }

  clearBar(): void {
    if (this.#barShown) process.stderr.write('\r\x1b[K');
    this.#barShown = false;
  }

  #heldAfter(ms: number): void {
    this.#held = false;
    clearTimeout(this.#holding);
    // An end that is already there is read before the immediate runs, however busy the process has been.
    const holding = setTimeout(() => setImmediate(settle), ms).unref();
    const settle = (): void => {
      if (this.#holding === holding) this.#held = !this.#closed;
    };
    this.#holding = holding;
  }

  #listen(): Interface {
    // What a terminal hands over at once was typed before the first prompt.
    const from = this.interactive ? performance.now() + POLL_MS * 2 : 0;
    return createInterface({ input: process.stdin, terminal: false })
      .on('line', (line) => {
        if (performance.now() >= from) this.#lines.push(line);
        this.#heldAfter(LAST_LINE_MS);
      })
      .on('close', () => {
        this.#closed = true;
      });
  }
}
