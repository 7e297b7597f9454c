import { isProcessAlive } from '@benchchain/mcp-tools';
import type { Collection, Context, State } from '@benchchain/operations';
import { isoTime, quote, refuse } from '@benchchain/schema';
import type { ModelMessage } from 'ai';
import { renamesIn } from './bound-case.js';
import type { ChatEntry, ChatRecord, ChatSummary, ChatView } from './types.js';

/** A worker that has given no sign of life for this long has died, and its process id was used again. */
export const SILENT_MS = 120_000;

export function chatRecords(state: State): Collection<ChatRecord> {
  return state.collection('chats');
}

const keyOf = (index: number): string => String(index).padStart(8, '0');

/** A saved conversation. Only the process that has claimed it writes to it; any can read it or ask it to stop. */
export class Conversation {
  readonly record: ChatRecord;
  readonly #state: State;
  readonly #entries: Collection<ChatEntry>;
  readonly #messages: Collection<ModelMessage>;
  readonly #cancels: Collection<string>;

  constructor(
    private readonly context: Context,
    id: string,
  ) {
    this.#state = context.store.state;
    this.record =
      chatRecords(this.#state).get(id) ??
      refuse('not-found', `There is no conversation ${quote(id)}.`, 'List them to find its id.');
    this.#entries = this.#state.collection(`chat-entries/${id}`);
    this.#messages = this.#state.collection(`chat-messages/${id}`);
    this.#cancels = this.#state.collection('chat-cancels');
  }

  /** Takes the conversation for this process, unless `require` refuses. `release` gives it back. */
  static claim(context: Context, id: string, require: (conversation: Conversation) => void): Conversation {
    return context.store.state.transaction(() => {
      const conversation = new Conversation(context, id);
      if (conversation.summary().state === 'working')
        refuse('busy', 'The assistant is still working.', 'Wait for it, or cancel.');
      require(conversation);
      conversation.#cancels.delete(id);
      conversation.save({ worker: { pid: process.pid, at: context.clock.now() } });
      return conversation;
    });
  }

  release(): void {
    this.save({ worker: undefined });
  }

  save(changes: Partial<ChatRecord> = {}): void {
    const { clock } = this.context;
    const { record } = this;
    Object.assign(record, changes, { revision: record.revision + 1, updated_at: isoTime(clock) });
    if (record.worker) record.worker.at = clock.now();
    chatRecords(this.#state).put(record.id, record);
  }

  /** Adds an entry, or replaces the one at `index`, and gives its index. */
  show(entry: ChatEntry, index = this.record.entry_count): number {
    this.#state.transaction(() => {
      this.#entries.put(keyOf(index), entry);
      this.save({ entry_count: Math.max(this.record.entry_count, index + 1) });
    });
    return index;
  }

  /** Adds to what the model is sent. */
  tell(...messages: ModelMessage[]): void {
    this.#state.transaction(() => {
      for (const message of messages) this.#messages.put(keyOf(this.record.message_count++), message);
      this.save();
    });
  }

  messages(): ModelMessage[] {
    return Array.from(this.#messages.scan(), ([, message]) => message);
  }

  entries(from = 0): ChatEntry[] {
    return Array.from(this.#entries.scan({ after: from > 0 ? keyOf(from - 1) : undefined }), ([, entry]) => entry);
  }

  requestCancel(by: string): void {
    this.#cancels.put(this.record.id, by);
  }

  cancelledBy(): string | undefined {
    return this.#cancels.get(this.record.id);
  }

  summary(): ChatSummary {
    return summariser(this.context)(this.record);
  }

  view(from?: number): ChatView {
    const { revision, pending } = this.record;
    return { ...this.summary(), revision, pending, entries: this.entries(from) };
  }
}

export function summariser({ store, clock }: Context): (record: ChatRecord) => ChatSummary {
  const nameNow = renamesIn(store);
  return (record) => {
    const { id, mode, started_by, started_at, updated_at, title, usage, turns, worker, pending, done } = record;
    const working = worker && clock.now() - worker.at < SILENT_MS && isProcessAlive(worker.pid);
    const state = working ? 'working' : pending ? 'waiting' : done ? 'done' : 'idle';
    return { id, ...nameNow(record, started_at), mode, started_by, started_at, updated_at, title, state, usage, turns };
  };
}
