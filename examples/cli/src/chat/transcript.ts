import { type ChatEntry, entryText } from '@benchchain/chat';
import { printable } from '../output.js';

/** Prints a conversation as it grows. The assistant's last entry may still get longer. */
export class Transcript {
  /** The first entry that is not wholly printed. */
  next = 0;
  #printed = 0;

  constructor(private readonly stream: NodeJS.WritableStream) {}

  /** `entries` start at `next`. What the person has just typed is not printed again. */
  print(entries: readonly ChatEntry[], { growing = false, echo = false } = {}): void {
    for (const entry of entries) {
      const text = printable(entryText(entry));
      const open = growing && entry.kind === 'assistant' && entry === entries.at(-1);
      if (echo || entry.kind !== 'person') this.stream.write(text.slice(this.#printed) + (open ? '' : '\n'));
      this.#printed = open ? text.length : 0;
      if (!open) this.next++;
    }
  }
}
