import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { FileContent, FileWrite } from '@benchchain/chain';
import { applyStateWrites, type Commit, type State, type StateWrite } from '@benchchain/operations';
import { isRefusal, listed, messageOf, refuse } from '@benchchain/schema';
import { retrying, syncFolder, writeDurably } from './durable.js';
import { type Folder, ifPresent } from './folder.js';

const INTENT = 'intent.json';
const LAST_COMMIT = 'last-commit';

/** A file's hashes, which are null where there is no file. */
interface Replacement {
  path: string;
  before: string | null;
  after: string | null;
}

/** Once this is on disk the commit has happened, and whoever opens the workspace next finishes it. */
interface Intent {
  files: Replacement[];
  state: StateWrite[];
}

export type Rename = (from: string, to: string) => void;

function hash(content: FileContent | undefined): string | null {
  return content === undefined ? null : createHash('sha256').update(content).digest('hex');
}

function editedMeanwhile(paths: string[]): never {
  return refuse('busy', `${listed(paths)} changed on disk just now, so nothing was written.`, 'Ask again.');
}

/** Writes several files and the state as one. `commit` and `recover` need the write lock. */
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
    const files = writes.map(({ path, before, after }) => ({ path, before: hash(before), after: hash(after) }));
    const applied: FileWrite[] = [];
    try {
      this.#declare(writes, { files, state });
      for (const [index, write] of writes.entries()) {
        const lateEdit = this.#replace(index, files[index] as Replacement);
        applied.push({ ...write, before: lateEdit ?? write.before });
        if (lateEdit) editedMeanwhile([write.path]);
      }
      this.#record({ files, state });
    } catch (error) {
      const failed = this.unfinished() ? (writes[applied.length]?.path ?? 'The history') : 'The change';
      this.#takeBack(applied);
      if (isRefusal(error)) throw error;
      refuse('unavailable', `${failed} could not be written, so nothing was changed: ${messageOf(error)}`);
    }
    this.#clear();
  }

  /** Finishes a commit whose process died. Stops at a file that someone has changed since. */
  recover(): void {
    const text = ifPresent(() => fs.readFileSync(this.folder.localPath(INTENT), 'utf8'));
    if (text === undefined) return;
    const intent: Intent = JSON.parse(text);
    const open = [...intent.files.entries()].filter(([, { path, after }]) => this.#hashOf(path) !== after);
    // A staged file that is gone was moved into place, so what differs there is a later edit, and stands.
    const pending = open.filter(([index, { after }]) => after === null || fs.existsSync(this.#staged(index)));
    const foreign = pending.filter(([, { path, before }]) => this.#hashOf(path) !== before);
    if (foreign.length > 0) {
      const places = foreign.map(([index, { path, after }]) =>
        after ? `${path} (the change is in ${this.#staged(index)})` : `${path} (the change deletes it)`,
      );
      const fix = 'Undo that edit, or merge the two by hand and delete the file that the brackets speak of.';
      refuse('conflict', `A change was cut short, and since then someone has edited ${places.join(' and ')}.`, fix);
    }
    for (const [index, file] of pending) this.#replace(index, file);
    this.#record(intent);
    this.#clear();
  }

  #declare(writes: readonly FileWrite[], intent: Intent): void {
    this.folder.local(INTENT);
    for (const [index, { path, after }] of writes.entries()) this.#stage(index, path, after);
    writeDurably(this.#staged(INTENT), JSON.stringify(intent));
    syncFolder(this.#staged(''));
    const edited = intent.files.filter(({ path, before }) => this.#hashOf(path) !== before);
    if (edited.length > 0) editedMeanwhile(edited.map(({ path }) => path));
    fs.renameSync(this.#staged(INTENT), this.folder.localPath(INTENT));
    syncFolder(this.folder.localPath(''));
  }

  #hashOf(path: string): string | null {
    return hash(this.folder.read(path));
  }

  #staged(name: number | string): string {
    return this.folder.localPath(`staged/${name}`);
  }

  #stage(name: number | string, path: string, content: FileContent | undefined): void {
    const mode = ifPresent(() => fs.statSync(this.folder.absolute(path), { throwIfNoEntry: false })?.mode);
    if (content !== undefined) writeDurably(this.#staged(name), content, mode);
  }

  /**
   * Editors take no lock, so the file is compared once more right before it is replaced, and the replaced file right
   * after. Returns that file's content if an editor wrote to it in between.
   */
  #replace(name: number | string, { path, before, after }: Replacement): Uint8Array | undefined {
    const target = this.folder.absolute(path);
    if (after !== null) fs.mkdirSync(dirname(target), { recursive: true });
    // Windows cannot replace a file that is open.
    const replaced = process.platform === 'win32' ? undefined : ifPresent(() => fs.openSync(target, 'r'));
    try {
      retrying(() => {
        if (hash(ifPresent(() => fs.readFileSync(target))) !== before) editedMeanwhile([path]);
        if (after === null) fs.rmSync(target, { force: true });
        else this.rename(this.#staged(name), target);
      });
      if (after === null) this.#prune(dirname(target));
      const last = replaced === undefined ? undefined : fs.readFileSync(replaced);
      return last && hash(last) !== before ? last : undefined;
    } finally {
      if (replaced !== undefined) fs.closeSync(replaced);
    }
  }

  #prune(folder: string): void {
    if (folder === this.folder.root || ifPresent(() => fs.readdirSync(folder))?.length !== 0) return;
    fs.rmdirSync(folder);
    this.#prune(dirname(folder));
  }

  #record({ files, state }: Intent): void {
    const folders = new Set(files.map(({ path }) => dirname(this.folder.absolute(path))));
    for (const folder of folders) ifPresent(() => syncFolder(folder));
    applyStateWrites(this.state, state);
  }

  /** Each file is staged again first, so that a kill in the middle of this still leaves a commit that can be finished. */
  #takeBack(applied: readonly FileWrite[]): void {
    for (const [index, { path, before, after }] of applied.entries()) {
      this.#stage(index, path, after);
      this.#stage('undo', path, before);
      // What an editor has already saved over the new content stands.
      if (this.#hashOf(path) === hash(after)) this.#replace('undo', { path, before: hash(after), after: hash(before) });
    }
    this.#clear();
  }

  #clear(): void {
    // Readers compare this before and after they read, so it changes before the intent goes. It is overwritten in
    // place, which needs no room on a full disk.
    if (this.unfinished())
      fs.writeFileSync(this.folder.localPath(LAST_COMMIT), crypto.randomUUID(), {
        flag: this.generation() ? 'r+' : 'w',
      });
    fs.rmSync(this.folder.localPath(INTENT), { force: true });
    for (const name of ifPresent(() => fs.readdirSync(this.#staged(''))) ?? []) fs.rmSync(this.#staged(name));
  }
}
