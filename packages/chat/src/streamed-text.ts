import type { Conversation } from './conversation.js';

const SHOW_MS = 50;

/** The model's words as they arrive: one entry that grows, written a few times a second. */
export class StreamedText {
  text = '';
  #index: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;

  constructor(private readonly conversation: Conversation) {}

  add(delta: string): void {
    if (this.#ended) return;
    this.text += delta;
    this.#timer ??= setTimeout(() => this.#flush(), SHOW_MS);
  }

  /** Words that come after this, from a request that was given up, are dropped. */
  end(): void {
    this.#ended = true;
    this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.text.trim()) this.#index = this.conversation.show({ kind: 'assistant', text: this.text }, this.#index);
  }
}
