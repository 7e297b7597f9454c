import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Collection } from '@benchchain/operations';
import { SETTINGS_FILE } from '@benchchain/schema';
import { Lock, SqliteState } from '@benchchain/workspace';

export interface Recent {
  root: string;
  name: string;
}

const MOST_RECENT = 10;

/** What all of one user's windows share. */
export class UserData {
  readonly #recent: Collection<Recent & { opened: number }>;
  #profileLock: Lock | undefined;

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#recent = new SqliteState(() => join(folder, 'state.sqlite')).collection('recent');
  }

  /** Newest first. One on a drive that is not attached is left out, and comes back with it. */
  recent(): Recent[] {
    return Array.from(this.#recent.scan(), ([, entry]) => entry)
      .filter(({ root }) => existsSync(join(root, SETTINGS_FILE)))
      .sort((a, b) => b.opened - a.opened)
      .slice(0, MOST_RECENT);
  }

  remember({ root, name }: Recent): void {
    this.#recent.put(root, { root, name, opened: Date.now() });
  }

  forget(root: string): void {
    this.#recent.delete(root);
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
