import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { FileContent, FileWrite } from '@benchchain/chain';
import { applyStateWrites, type Commit, type State, type StateWrite } from '@benchchain/operations';
import { listed, messageOf, refuse } from '@benchchain/schema';
import { type Folder, ifPresent } from './folder.js';

const INTENT = 'intent.json';
const LAST_COMMIT = 'last-commit';
const RENAME_TRIES = 12;

/** Once this is on disk the commit has happened, and whoever opens the workspace next finishes it. */
interface Intent {
  files: { path: string; before: string | null; after: string | null }[];
  state: StateWrite[];
}

export type Rename = (from: string, to: string) => void;

function hash(content: FileContent | undefined): string | null {
  return content === undefined ? null : createHash('sha256').update(content).digest('hex');
}

/** Writes several files and the state as one. Every method but `generation` and `unfinished` needs the write lock. */
export class Committer {
  constructor(
    private readonly folder: Folder,
    private readonly state: State,
    private readonly rename: Rename = fs.renameSync,
  ) {}

  /** Changes with each commit of any process. */
  generation(): string {
    return ifPresent(() => fs.readFileSync(this.folder.localPath(LAST_COMMIT), 'utf8')) ?? '';
  }

  /** A commit is under way, or its process died. */
  unfinished(): boolean {
    return fs.existsSync(this.folder.localPath(INTENT));
  }

  commit({ writes, state }: Commit): void {
    if (writes.length === 0) {
      if (state.length > 0) applyStateWrites(this.state, state);
      return;
    }
    const intent: Intent = {
      files: writes.map(({ path, before, after }) => ({ path, before: hash(before), after: hash(after) })),
      state,
    };
    try {
      writes.forEach(({ path, after }, index) => void (after !== undefined && this.#stage(index, path, after)));
      writeDurably(this.#staged('intent'), JSON.stringify(intent));
      const edited = intent.files.filter(({ path, before }) => hash(this.folder.read(path)) !== before);
      if (edited.length > 0) {
        refuse(
          'busy',
          `${listed(edited.map(({ path }) => path))} changed on disk just now, so nothing was written.`,
          'Ask again.',
        );
      }
      syncFolder(dirname(this.#staged('intent')));
      fs.renameSync(this.#staged('intent'), this.folder.local(INTENT));
      syncFolder(this.folder.localPath(''));
    } catch (error) {
      fs.rmSync(this.folder.localPath(INTENT), { force: true });
      this.#clear();
      throw error;
    }
    let applied = 0;
    try {
      for (const [index, file] of intent.files.entries()) {
        this.#apply(index, file);
        applied++;
      }
      this.#record(intent);
    } catch (error) {
      this.#takeBack(writes.slice(0, applied));
      refuse(
        'unavailable',
        `${writes[applied]?.path ?? 'The history'} could not be written, so nothing was changed: ${messageOf(error)}`,
      );
    }
    this.#clear();
  }

  /** Finishes a commit whose process died. Stops at a file that someone has changed since. */
  recover(): void {
    const text = ifPresent(() => fs.readFileSync(this.folder.localPath(INTENT), 'utf8'));
    if (text === undefined) return;
    const intent: Intent = JSON.parse(text);
    const open = [...intent.files.entries()].filter(([, { path, after }]) => hash(this.folder.read(path)) !== after);
    // A staged file that is gone was moved into place, so what differs there is a later edit, and stands.
    const pending = open.filter(([index, { after }]) => after === null || fs.existsSync(this.#staged(index)));
    const foreign = pending.filter(([, { path, before }]) => hash(this.folder.read(path)) !== before);
    if (foreign.length > 0) {
      const places = foreign.map(
        ([index, { path, after }]) =>
          `${path} (${after ? `the change is in ${this.#staged(index)}` : 'to be deleted'})`,
      );
      refuse(
        'conflict',
        `A change was cut short, and these files were edited since: ${places.join(', ')}.`,
        'Move them aside and restore their earlier content, or merge by hand and delete the staged file.',
      );
    }
    for (const [index, file] of pending) this.#apply(index, file);
    this.#record(intent);
    this.#clear();
  }

  #staged(name: number | string): string {
    return this.folder.localPath(`staged/${name}`);
  }

  #stage(name: number | string, path: string, content: FileContent): void {
    fs.mkdirSync(this.folder.local('staged'), { recursive: true });
    writeDurably(
      this.#staged(name),
      content,
      ifPresent(() => fs.statSync(this.folder.absolute(path)).mode),
    );
  }

  #apply(name: number | string, { path, after }: Pick<Intent['files'][number], 'path' | 'after'>): void {
    const target = this.folder.absolute(path);
    if (after === null) {
      retrying(() => fs.rmSync(target, { force: true }));
      this.#prune(dirname(target));
    } else {
      fs.mkdirSync(dirname(target), { recursive: true });
      retrying(() => this.rename(this.#staged(name), target));
    }
  }

  #prune(folder: string): void {
    if (folder === this.folder.root || ifPresent(() => fs.readdirSync(folder))?.length !== 0) return;
    fs.rmdirSync(folder);
    this.#prune(dirname(folder));
  }

  #record({ files, state }: Intent): void {
    for (const folder of new Set(files.map(({ path }) => dirname(this.folder.absolute(path)))))
      ifPresent(() => syncFolder(folder));
    applyStateWrites(this.state, state);
  }

  /** Each file is staged again first, so that a kill in the middle of this still leaves a commit that can be finished. */
  #takeBack(applied: readonly FileWrite[]): void {
    applied.forEach(({ path, before, after }, index) => {
      if (after !== undefined) this.#stage(index, path, after);
      if (before !== undefined) this.#stage('undo', path, before);
      this.#apply('undo', { path, after: hash(before) });
    });
    this.#clear();
  }

  #clear(): void {
    // Readers compare this before and after they read, so it changes before the intent goes.
    fs.writeFileSync(this.folder.localPath(LAST_COMMIT), crypto.randomUUID());
    fs.rmSync(this.folder.localPath(INTENT), { force: true });
    for (const name of ifPresent(() => fs.readdirSync(this.#staged(''))) ?? []) fs.rmSync(this.#staged(name));
  }
}

function writeDurably(file: string, content: FileContent, mode?: number): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { flush: true });
  if (mode !== undefined) fs.chmodSync(file, mode);
}

export function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its renames itself.
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** On Windows a virus scanner or an indexer holds a file for a moment. */
function retrying(operation: () => void): void {
  for (let attempt = 1; ; attempt++) {
    try {
      operation();
      return;
    } catch (error) {
      const passing = ['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (!passing || attempt === RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 15);
    }
  }
}
