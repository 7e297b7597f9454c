import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** Chromium's DevTools protocol over a pair of pipes, which no other process can reach. Emits its events by name. */
export class DevTools extends EventEmitter {
  readonly #waiting = new Map<number, (reply: Message) => void>();
  #lastId = 0;
  #closed = false;

  constructor(
    private readonly commands: Writable,
    replies: Readable,
  ) {
    super();
    let rest = '';
    replies.setEncoding('utf8').on('data', (chunk: string) => {
      const messages = (rest + chunk).split('\0');
      rest = messages.pop() ?? '';
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    replies.on('close', () => {
      this.#closed = true;
      for (const id of this.#waiting.keys()) this.#receive({ id, error: { message: 'The window was closed.' } });
    });
    // A broken pipe is followed by `close`.
    for (const pipe of [commands, replies]) pipe.on('error', () => {});
  }

  send<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    if (this.#closed) return Promise.reject(new Error('The window was closed.'));
    const id = ++this.#lastId;
    this.commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Result),
      );
    });
  }

  #receive(message: Message): void {
    if (message.method) this.emit(message.method, message.params);
    if (message.id === undefined) return;
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
  }
}
