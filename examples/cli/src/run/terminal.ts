import { createInterface, type Interface } from 'node:readline';
import { describeProgress, type Progress } from '@benchchain/dryrun';
import { systemClock } from '@benchchain/schema';
import { printable } from '../output.js';

const BAR_WIDTH = 20;
const POLL_MS = 20;

/** The person's side of a run: a progress bar and prompts on standard error, and lines from standard input. */
export class Terminal {
  #reader: Interface | undefined;
  readonly #lines: string[] = [];
  #closed = false;
  #barShown = false;

  get interactive(): boolean {
    return process.stdin.isTTY === true;
  }

  /** Standard input has ended, and every line of it was taken. */
  get exhausted(): boolean {
    return this.#closed && this.#lines.length === 0;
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

  #listen(): Interface {
    // What a terminal hands over at once was typed before the first prompt.
    const from = this.interactive ? performance.now() + POLL_MS * 2 : 0;
    return createInterface({ input: process.stdin, terminal: false })
      .on('line', (line) => performance.now() >= from && this.#lines.push(line))
      .on('close', () => {
        this.#closed = true;
      });
  }
}
