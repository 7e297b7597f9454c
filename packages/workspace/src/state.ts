import { type Collection, Notifier, type ScanOptions, type State } from '@benchchain/operations';
import { messageOf, refuse } from '@benchchain/schema';
import { type Database, isBusy, openDatabase } from './sqlite.js';

/** Transactions here last a moment, so waiting for one in place is harmless. */
const BUSY_MS = 30_000;
const FIRST_BATCH = 4;
const LARGEST_BATCH = 1024;

type Statement = ReturnType<Database['prepare']>;

/** Machine-local state in SQLite. The file is opened on first use. */
export class SqliteState implements State {
  #database: Database | undefined;
  readonly #statements = new Map<string, Statement>();
  readonly #notifier = new Notifier();

  constructor(private readonly file: () => string) {}

  collection<T>(name: string): Collection<T> {
    const write = (sql: string, ...values: string[]): void => {
      this.#statement(sql).run(name, ...values);
      this.#notifier.notify();
    };
    return {
      get: (key) => {
        const row = this.#statement('SELECT value FROM items WHERE collection = ? AND key = ?').get(name, key);
        return row && JSON.parse(row.value);
      },
      put: (key, value) => write('INSERT OR REPLACE INTO items VALUES (?, ?, ?)', key, JSON.stringify(value)),
      delete: (key) => write('DELETE FROM items WHERE collection = ? AND key = ?', key),
      count: () => this.#statement('SELECT count(*) AS n FROM items WHERE collection = ?').get(name).n,
      scan: (options) => this.#scan<T>(name, options),
    };
  }

  transaction<T>(work: () => T): T {
    const database = this.#open();
    if (database.isTransaction) return work();
    database.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      database.exec('COMMIT');
      return result;
    } finally {
      if (database.isTransaction) database.exec('ROLLBACK');
    }
  }

  nextChange(ms: number): Promise<void> {
    return this.#notifier.next(ms);
  }

  /** Changes whenever any process has written, so that a watcher can tell cheaply. */
  revision(): string {
    const others = this.#statement('PRAGMA data_version').get().data_version;
    return `${others}.${this.#statement('SELECT total_changes() AS n').get().n}`;
  }

  close(): void {
    this.#statements.clear();
    this.#database?.close();
    this.#database = undefined;
  }

  /** Reads in growing batches, so that no statement stays open while the caller writes. */
  *#scan<T>(name: string, { after, reverse }: ScanOptions = {}): Generator<[string, T]> {
    let from = after ?? (reverse ? '\u{10ffff}' : '');
    const order = reverse ? 'key < ? ORDER BY key DESC' : 'key > ? ORDER BY key';
    const select = this.#statement(`SELECT key, value FROM items WHERE collection = ? AND ${order} LIMIT ?`);
    for (let size = FIRST_BATCH; ; size = Math.min(size * 4, LARGEST_BATCH)) {
      const rows: { key: string; value: string }[] = select.all(name, from, size);
      for (const { key, value } of rows) {
        yield [key, JSON.parse(value)];
        from = key;
      }
      if (rows.length < size) return;
    }
  }

  #statement(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#open().prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #open(): Database {
    if (this.#database) return this.#database;
    const file = this.file();
    const deadline = performance.now() + BUSY_MS;
    const database = openDatabase(file, BUSY_MS);
    for (;;) {
      try {
        database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
          CREATE TABLE IF NOT EXISTS items (collection TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (collection, key))`);
        this.#database = database;
        return database;
      } catch (error) {
        // Switching a new file to WAL does not wait for others that do the same.
        if (isBusy(error) && performance.now() < deadline) continue;
        database.close();
        refuse(
          'unavailable',
          `${file} cannot be opened: ${messageOf(error)}.`,
          'It holds the history, the queue and tokens, and no definition or run. If it is damaged, move it away.',
        );
      }
    }
  }
}
