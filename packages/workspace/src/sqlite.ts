import { createRequire } from 'node:module';
import type * as Sqlite from '@photostructure/sqlite';

export type Database = InstanceType<typeof Sqlite.DatabaseSync>;

/** The addon is loaded on first use, so that commands which only read definitions do not pay for it. */
export function openDatabase(file: string, busyMs: number): Database {
  const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof Sqlite;
  const database = new DatabaseSync(file);
  database.exec(`PRAGMA busy_timeout = ${busyMs}`);
  return database;
}

export function isBusy(error: unknown): boolean {
  return /database is locked|database table is locked|SQLITE_BUSY/.test(String(error));
}
