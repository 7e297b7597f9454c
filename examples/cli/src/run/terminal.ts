import { createInterface, type Interface } from 'node:readline';
import { describeProgress, type Progress } from '@benchchain/dryrun';
import { printable } from '../output.js';

const BAR_WIDTH = 20;

/** The person's side of a run: a progress bar and prompts on standard error, and lines from standard input. */
export class Terminal {
  #reader: Interface | undefined;
  readonly #lines: string[] = [];
  #closed = false;
  #barShown = false;

  /** Standard input has ended, and every line of it was taken. */
  get exhausted(): boolean {
    return this.#closed && this.#lines.length === 0;
  }

  progress(progress: Progress): void {
    if (!process.stderr.isTTY) return;
    const filled = Math.round((BAR_WIDTH * progress.done) / progress.total);
    const line = printable(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${describeProgress(progress)}`);
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    this.#barShown = true;
  }

  say(text: string): void {
    this.#clearBar();
    process.stderr.write(`${printable(text)}\n`);
  }

  /** Shows a prompt. In a terminal, what was typed before it is dropped: a stray Enter must not confirm it. */
  prompt(text: string): void {
    this.#reader ??= createInterface({ input: process.stdin, terminal: false })
      .on('line', (line) => this.#lines.push(line))
      .on('close', () => {
        this.#closed = true;
      });
    if (process.stdin.isTTY) this.#lines.length = 0;
    this.#clearBar();
    process.stderr.write(`${printable(text)}${process.stdin.isTTY ? ' ' : '\n'}`);
  }

  takeLine(): string | undefined {
    return this.#lines.shift();
  }

  close(): void {
    this.#clearBar();
    this.#reader?.close();
  }

  #clearBar(): void {
    if (this.#barShown) process.stderr.write('\r\x1b[K');
    this.#barShown = false;
  }
}
