import type { FileContent, FileReader, FileWrite, Model } from '@benchchain/chain';
import type { RunEvent } from '@benchchain/schema';

// What a host provides. `@benchchain/workspace` does it with a folder, and `memoryStore` in memory.

export interface ScanOptions {
  /** Starts just past this key. */
  after?: string;
  reverse?: boolean;
}

/** JSON values, ordered by key. */
export interface Collection<T> {
  get(key: string): T | undefined;
  put(key: string, value: T): void;
  delete(key: string): void;
  /** Lazy, so taking the first few costs the same however many there are. */
  scan(options?: ScanOptions): Iterable<[key: string, value: T]>;
  count(): number;
}

/** What the processes on one machine share, and git does not track. */
export interface State {
  collection<T>(name: string): Collection<T>;
  /** No other process writes between the reads and writes of `work`. If it throws, nothing is written. */
  transaction<T>(work: () => T): T;
  /** Resolves when this process writes, and after `ms` at the latest, by when another may have. */
  nextChange(ms: number): Promise<void>;
}

/** A write to the state that belongs to a commit. A value of undefined deletes. */
export interface StateWrite {
  collection: string;
  key: string;
  value: unknown;
}

/** Happens wholly or not at all. */
export interface Commit {
  writes: FileWrite[];
  state: StateWrite[];
}

export interface RunWriter {
  /** SHA-256 of the snapshot. */
  snapshotHash: string;
  /** A reading is handed to the system before this returns; so is every event of a real run. */
  append(event: RunEvent): void;
  /** Hands all events so far to the system. */
  flush(): void;
  /** Writes a derived file. */
  writeFile(name: string, content: FileContent): void;
  /** Frees the workspace for the next run. */
  close(): void;
}

export interface RunStore {
  /** The run that is going, in this process or another. */
  active(): string | undefined;
  /** Takes the run lock and stores the snapshot. Call it within `Store.transact`, when no run is active. */
  begin(id: string, files: { snapshot: string; pictures: Record<string, Uint8Array> }): RunWriter;
  /** Oldest first. */
  ids(): string[];
  /** The whole lines of a run's journal. */
  events(id: string): Iterable<RunEvent>;
  /** The next events of a journal that may still be growing. `from` is 0, or the `next` of an earlier call. */
  tail(id: string, from: number): { events: RunEvent[]; next: number };
  /** A file of a run, such as `run.json` or `snapshot.json`. */
  read(id: string, name: string): Uint8Array | undefined;
}

export interface Store {
  /** The definitions as they are stored now, hand edits included, and never half a commit. */
  model(): Promise<Model>;
  /**
   * Runs `work` on the current model while no one else can write. `commit` makes a change durable and updates the
   * model; it refuses where a file no longer holds what the plan saw.
   */
  transact<T>(work: (model: Model, commit: (commit: Commit) => void) => T): Promise<T>;
  readonly files: FileReader;
  readonly state: State;
  readonly runs: RunStore;
}
