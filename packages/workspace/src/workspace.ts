import * as fs from 'node:fs';
import { join } from 'node:path';
import { type Model, textOf } from '@benchchain/chain';
import type { Commit, Store } from '@benchchain/operations';
import { refuse, SETTINGS_FILE } from '@benchchain/schema';
import { Committer, type Rename } from './committer.js';
import { Folder } from './folder.js';
import { Loader } from './loader.js';
import { Lock } from './lock.js';
import { RunFolders } from './runs.js';
import { SqliteState } from './state.js';
import { Watcher } from './watcher.js';

export interface WorkspaceOptions {
  /** For a process that stays: calls then look only at the files that changed. */
  watch?: boolean;
  /** Replaces `fs.renameSync` in commits, to inject faults. */
  rename?: Rename;
}

/** A store in a folder. Any number of processes may have one open; none leads, and none holds a lock while idle. */
export class Workspace implements Store {
  readonly root: string;
  readonly files: Folder;
  readonly state: SqliteState;
  readonly runs: RunFolders;
  readonly #loader: Loader;
  readonly #watcher: Watcher | undefined;
  readonly #lock: Lock;
  readonly #committer: Committer;

  /** Reads nothing until it is asked. */
  constructor(root: string, { watch, rename }: WorkspaceOptions = {}) {
    if (!fs.existsSync(join(root, SETTINGS_FILE))) {
      refuse('not-found', `${root} is no workspace: it has no ${SETTINGS_FILE}.`, 'Make one with `benchchain init`.');
    }
    this.root = fs.realpathSync(root);
    this.files = new Folder(this.root);
    this.state = new SqliteState(() => this.files.local('state.sqlite'));
    this.runs = new RunFolders(this.files);
    this.#loader = new Loader(this.root);
    this.#watcher = watch && process.platform === 'linux' ? new Watcher(this.root, this.#loader) : undefined;
    this.#lock = new Lock(() => this.files.local('write.lock'));
    this.#committer = new Committer(this.files, this.state, rename);
  }

  async model(): Promise<Model> {
    const generation = this.#committer.generation();
    await this.#watcher?.drain();
    this.#refresh();
    if (!this.#committer.unfinished() && this.#committer.generation() === generation) return this.#loader.model;
    // A commit ran meanwhile, or was cut short. Under the lock there is none.
    return this.transact((model) => model);
  }

  async transact<T>(work: (model: Model, commit: (commit: Commit) => void) => T): Promise<T> {
    await this.#lock.acquire();
    try {
      this.#committer.recover();
      await this.#watcher?.drain();
      this.#refresh();
      return work(this.#loader.model, (commit) => this.#commit(commit));
    } finally {
      this.#lock.release();
    }
  }

  /** Changes with every commit and every write to the state, by any process. Hand edits show in `Model.version`. */
  revision(): string {
    return `${this.#committer.generation()} ${this.state.revision()}`;
  }

  close(): void {
    this.#watcher?.close();
    this.#lock.close();
    this.runs.close();
    this.state.close();
  }

  #refresh(): void {
    if (this.#watcher) this.#watcher.update();
    else this.#loader.scan();
  }

  #commit(commit: Commit): void {
    this.#committer.commit(commit);
    const { model } = this.#loader;
    for (const { path, after, document } of commit.writes) {
      if (document) model.setDocument(path, document);
      else if (model.document(path)) model.setFile(path, after === undefined ? undefined : textOf(after));
      this.#loader.wrote(path);
    }
  }
}
