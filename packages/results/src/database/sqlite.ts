import { type Database, openDatabase } from '@benchchain/workspace';
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import { CREATE_TABLES, type ResultsDatabase } from './tables.js';

/** SQLite's own wait for a lock stops the whole process, so it covers only a brief one. `LocalIndex` polls after that. */
const BUSY_MS = 50;

/** Kysely speaks the API of better-sqlite3, and ours is that of `node:sqlite`. */
function prepare(database: Database, sql: string): SqliteStatement {
  const statement = database.prepare(sql);
  return {
    reader: statement.columns().length > 0,
    all: (values) => statement.all(...values),
    run: (values) => statement.run(...values),
    iterate: (values) => statement.iterate(...values),
  };
}

/** Opens an index. One that was made under another `stamp` is emptied. */
export function openSqlite(file: string, stamp: number): { database: ResultsDatabase; raw: Database } {
  const raw = openDatabase(file, BUSY_MS);
  const current = (): boolean => stampOf(raw) === stamp;
  try {
    raw.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000; PRAGMA foreign_keys = OFF');
    if (!current()) {
      // What has since been marked sensitive must not stay behind in free pages.
      raw.exec('PRAGMA secure_delete = ON; BEGIN IMMEDIATE');
      const tables: { name: string }[] = raw.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
      if (!current()) for (const { name } of tables) raw.exec(`DROP TABLE "${name.replaceAll('"', '""')}"`);
      raw.exec(`${CREATE_TABLES} PRAGMA user_version = ${stamp}; COMMIT; PRAGMA secure_delete = OFF`);
    }
    raw.exec('PRAGMA foreign_keys = ON');
  } catch (error) {
    raw.close();
    throw error;
  }
  const dialect = new SqliteDialect({ database: { prepare: (sql) => prepare(raw, sql), close: () => raw.close() } });
  return { database: new Kysely({ dialect }), raw };
}

export function stampOf(raw: Database): number {
  return raw.prepare('PRAGMA user_version').get().user_version;
}

export function isDamage(error: unknown): boolean {
  return /malformed|not a database|no such (table|column)|unsupported file format|readonly database/.test(
    String(error),
  );
}
