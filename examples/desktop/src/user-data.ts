import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_FILE } from '@benchchain/schema';
import { type Database, Lock, openDatabase } from '@benchchain/workspace';

export interface Recent {
  root: string;
  name: string;
}

const MOST_RECENT = 10;
const BUSY_MS = 5_000;

/** What all of one user's windows share. */
export class UserData {
  readonly #database: Database;
  #profileLock: Lock | undefined;

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#database = openDatabase(join(folder, 'recent.sqlite'), BUSY_MS);
    this.#database.exec('CREATE TABLE IF NOT EXISTS recent (root TEXT PRIMARY KEY, name TEXT, opened INTEGER)');
  }

  /** Newest first. One on a drive that is not attached is left out, and comes back with it. */
  recent(): Recent[] {
    const all: Recent[] = this.#database.prepare('SELECT root, name FROM recent ORDER BY opened DESC').all();
    return all.filter(({ root }) => existsSync(join(root, SETTINGS_FILE))).slice(0, MOST_RECENT);
  }

  remember({ root, name }: Recent): void {
    this.#database.prepare('INSERT OR REPLACE INTO recent VALUES (?, ?, ?)').run(root, name, Date.now());
  }

  forget(root: string): void {
    this.#database.prepare('DELETE FROM recent WHERE root = ?').run(root);
  }

  /** A browser profile that no other window uses, until this process ends. Two that shared one would share a browser. */
  claimProfile(): string {
    for (let slot = 1; ; slot++) {
      const profile = join(this.folder, `profile-${slot}`);
      this.#profileLock = new Lock(() => `${profile}.lock`);
      if (this.#profileLock.tryAcquire()) return profile;
      this.#profileLock.close();
    }
  }
}
