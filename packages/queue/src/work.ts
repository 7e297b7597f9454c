import { type Clock, systemClock } from '@benchchain/schema';
import type { QueueStorage, Rows } from './storage.js';

/** An assistant that has been silent for this long is no longer taken to be working. */
const SILENCE_MS = 10 * 60_000;
/** Spares most calls a write. */
const RENEW_MS = 30_000;

interface Claim {
  id: string;
  at: number;
}

/** Which request each assistant is making its calls under. */
export class Work {
  readonly #claims: Rows<Claim>;

  constructor(
    storage: QueueStorage,
    private readonly clock: Clock = systemClock,
  ) {
    this.#claims = storage.collection('requests-claims');
  }

  /** Puts an assistant on a request or, given none, takes it off. */
  take(assistant: string, id: string | undefined): void {
    if (id === undefined) this.#claims.delete(assistant);
    else this.#claims.put(assistant, { id, at: this.clock.now() });
  }

  /** Notes that the assistant made a call, and gives the request that it is on. */
  called(assistant: string): string | undefined {
    const claim = this.#claims.get(assistant);
    if (!claim) return undefined;
    const silent = this.clock.now() - claim.at;
    if (silent > RENEW_MS) this.take(assistant, silent > SILENCE_MS ? undefined : claim.id);
    return claim.id;
  }

  /** Assistants' names by the id of the request that they are on. */
  workers(): Map<string, string> {
    const live = [...this.#claims.scan()].filter(([, { at }]) => this.clock.now() - at <= SILENCE_MS);
    return new Map(live.map(([assistant, { id }]) => [id, assistant]));
  }
}
