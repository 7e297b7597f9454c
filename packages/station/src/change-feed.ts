import { latestRun, type Store } from '@benchchain/operations';
import { messageOf } from '@benchchain/schema';

export type Topic = 'definitions' | 'state' | 'run';
type Marks = Record<Topic, string>;
type Listener = (changed: Topic[]) => void;

/** Cheap values that change with what they stand for, whichever process wrote. */
export interface Revisions {
  /** Every write to the store, as with `Workspace.revision`. */
  state?(): string;
  /** Every line added to a run's journal. */
  journal?(runId: string): number | undefined;
}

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
    private readonly revisions: Revisions = {},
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
      const live = latestRun(this.store);
      return {
        definitions: String(version),
        state: this.revisions.state?.() ?? '',
        run: JSON.stringify([live, live && this.revisions.journal?.(live.id)]),
      };
    } catch (error) {
      // A store that cannot be read has changed too: listeners ask again, and are told the cause.
      const cause = messageOf(error);
      return { definitions: cause, state: cause, run: cause };
    }
  }
}
