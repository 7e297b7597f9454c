import { refuse, systemClock } from '@benchchain/schema';
import { type Database, isBusy, openDatabase } from './sqlite.js';

const LONGEST_WAIT_MS = 120_000;

/**
 * A lock between processes: a write transaction on an SQLite file kept for that alone. The system frees it when its
 * holder dies, and a holder that is only paused keeps it. Opening that file through `fs` would drop the lock.
 */
export class Lock {
  #database: Database | undefined;
  #held = false;

  constructor(private readonly file: () => string) {}

  get held(): boolean {
    return this.#held;
  }

  /** `patienceMs` blocks the event loop, so it is only for outlasting another process's brief look at the lock. */
  tryAcquire(patienceMs = 0): boolean {
    if (this.#held) return false;
    this.#database ??= openDatabase(this.file(), 0);
    try {
      this.#database.exec(`PRAGMA busy_timeout = ${patienceMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
      this.#held = true;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
    return this.#held;
  }

  /** Polls, because SQLite's own waiting would freeze the event loop. */
  async acquire(): Promise<void> {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    while (!this.tryAcquire()) {
      if (performance.now() > deadline)
        refuse('busy', 'Another process has held the workspace for two minutes.', 'End it, or try again.');
      await systemClock.sleep(1 + Math.random() * 8);
    }
  }

  /** Whether anyone holds it. Looks do not get in each other's way, as each takes only a shared lock. */
  isTaken(): boolean {
    if (this.#held) return true;
    this.#database ??= openDatabase(this.file(), 0);
    try {
      this.#database.exec('PRAGMA busy_timeout = 0; SELECT count(*) FROM sqlite_master');
      return false;
    } catch (error) {
      if (isBusy(error)) return true;
      throw error;
    }
  }

  release(): void {
    if (this.#held) this.#database?.exec('ROLLBACK');
    this.#held = false;
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
    this.#held = false;
  }
}
