import { latestRun, type Store } from '@benchchain/operations';
import { hashOf, messageOf } from '@benchchain/schema';

export type Topic = 'definitions' | 'state' | 'run';
type Marks = Record<Topic, string>;
type Listener = (changed: Topic[]) => void;

const TOPICS: readonly Topic[] = ['definitions', 'state', 'run'];
const LOOK_EVERY_MS = 100;
/** Where a look is slow, as in a large workspace without a watcher, looks take at most a tenth of the time. */
const IDLE_FACTOR = 9;

/** Notices what any process changes. One loop serves every listener, and none runs while nobody listens. */
export class ChangeFeed {
  readonly #listeners = new Set<Listener>();
  #started: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly revision: () => string,
  ) {}

  /** Every change after this resolves is told. Gives the function that ends the subscription. */
  async subscribe(listener: Listener): Promise<() => void> {
    this.#listeners.add(listener);
    this.#started ??= this.#look().then((marks) => void this.#follow(marks));
    await this.#started;
    return () => void this.#listeners.delete(listener);
  }

  async #follow(first: Marks): Promise<void> {
    let [before, pause] = [first, LOOK_EVERY_MS];
    while (this.#listeners.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, pause).unref());
      if (this.#listeners.size === 0) break;
      const start = performance.now();
      const now = await this.#look();
      pause = Math.min(Math.max(LOOK_EVERY_MS, (performance.now() - start) * IDLE_FACTOR), 2000);
      const changed = TOPICS.filter((topic) => now[topic] !== before[topic]);
      if (changed.length > 0) for (const listener of this.#listeners) listener(changed);
      before = now;
    }
    this.#started = undefined;
  }

  async #look(): Promise<Marks> {
    try {
      const { version } = await this.store.model();
      return {
        definitions: String(version),
        state: this.revision(),
        run: hashOf(JSON.stringify(latestRun(this.store) ?? null)),
      };
    } catch (error) {
      // A store that cannot be read has changed too: listeners ask again, and are told the cause.
      const cause = messageOf(error);
      return { definitions: cause, state: cause, run: cause };
    }
  }
}
