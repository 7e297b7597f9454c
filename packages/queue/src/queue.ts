import { type Clock, isoTime, parseOrRefuse, quote, refuse, systemClock } from '@benchchain/schema';
import { NewRequest, type OpenRequest, type QueuedRequest, type RequestSubject } from './request.js';
import type { QueueStorage, Rows } from './storage.js';

const RECENT_MS = 7 * 24 * 3_600_000;

export interface QueueOptions {
  clock?: Clock;
  /** Identifies a subject's content, so that a later change to it can be told. */
  fingerprint?(subject: RequestSubject): string | undefined;
  /** Told of each request that is added or ended. */
  changed?(request: QueuedRequest): void;
}

/** Requests, oldest first. Whoever writes to it holds the lock of its storage. */
export class Queue {
  readonly #all: Rows<QueuedRequest>;
  /** Ids, by the order in which they were made and in which they ended. */
  readonly #open: Rows<string>;
  readonly #ended: Rows<string>;
  readonly #counters: Rows<number>;
  readonly #clock: Clock;

  constructor(
    storage: QueueStorage,
    private readonly options: QueueOptions = {},
  ) {
    this.#all = storage.collection('requests');
    this.#open = storage.collection('requests-open');
    this.#ended = storage.collection('requests-ended');
    this.#counters = storage.collection('requests-counters');
    this.#clock = options.clock ?? systemClock;
  }

  add(input: NewRequest, by: string): QueuedRequest {
    const given = parseOrRefuse(NewRequest, input);
    const serial = (this.#counters.get('last') ?? 0) + 1;
    const seen = given.about && this.options.fingerprint?.(given.about);
    const id = `q${serial}`;
    this.#counters.put('last', serial);
    this.#open.put(orderOf(id), id);
    return this.#save({ id, ...given, by, at: isoTime(this.#clock), state: 'open', seen });
  }

  get(id: string): QueuedRequest | undefined {
    return this.#all.get(id);
  }

  require(id: string): QueuedRequest {
    const fix = 'Give its id, such as q7: its number changes as others are closed.';
    return this.get(id) ?? refuse('not-found', `There is no request ${quote(id)}.`, fix);
  }

  count(): number {
    return this.#open.count();
  }

  /** Lazy, so that taking the first few is cheap. */
  *open(): Generator<OpenRequest> {
    let number = 0;
    for (const [, id] of this.#open.scan()) yield { number: ++number, ...this.require(id) };
  }

  /** What was closed or withdrawn in the last seven days, newest first. */
  *recent(): Generator<QueuedRequest> {
    const oldest = new Date(this.#clock.now() - RECENT_MS).toISOString();
    for (const [key, id] of this.#ended.scan({ reverse: true })) {
      if (key < oldest) return;
      yield this.require(id);
    }
  }

  /** A request that was withdrawn in the meantime stays withdrawn. */
  close(id: string, answer: string, by: string): QueuedRequest {
    const request = this.require(id);
    return request.state === 'withdrawn' ? request : this.#end(request, 'done', answer, by);
  }

  withdraw(id: string, reason: string, by: string): QueuedRequest {
    return this.#end(this.require(id), 'withdrawn', reason, by);
  }

  #end(request: QueuedRequest, state: 'done' | 'withdrawn', text: string, by: string): QueuedRequest {
    const { id, ended } = request;
    if (ended) refuse('conflict', `Request ${id} is already ${request.state}, by ${ended.by} at ${ended.at}.`);
    const at = isoTime(this.#clock);
    this.#open.delete(orderOf(id));
    this.#ended.put(`${at} ${orderOf(id)}`, id);
    return this.#save({ ...request, state, ended: { by, at, text } });
  }

  #save(request: QueuedRequest): QueuedRequest {
    this.#all.put(request.id, request);
    this.options.changed?.(request);
    return request;
  }
}

function orderOf(id: string): string {
  return id.slice(1).padStart(12, '0');
}
