import * as fs from 'node:fs';
import { join } from 'node:path';
import { type FileRole, MODEL_FOLDERS, Model, roleOf, unreadableDocument } from '@benchchain/chain';
import { LIMITS, messageOf, SETTINGS_FILE, sameData } from '@benchchain/schema';
import { ifPresent } from './folder.js';

/** A file written again within this time may show the same size and time stamp. */
const STAMP_GRAIN_MS = 2_000;

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Keeps a model equal to the files in a folder, reading only those that changed. */
export class Loader {
  readonly model = new Model();
  /** For each file, what its status was when it was read; empty where that cannot be trusted yet. */
  readonly #stamps = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** Looks at every file. `onFolder` is told of each folder before it is read. */
  scan(onFolder?: (folder: string) => void): void {
    const gone = new Set(this.#stamps.keys());
    const visit = (path: string, stats: Pick<fs.Stats, 'isDirectory'> | undefined): void => {
      if (stats?.isDirectory()) {
        onFolder?.(path);
        for (const entry of ifPresent(() => fs.readdirSync(join(this.root, path), { withFileTypes: true })) ?? []) {
          if (!entry.name.startsWith('.')) visit(`${path}/${entry.name}`, entry);
        }
      } else if (stats) {
        gone.delete(path);
        this.load(path);
      }
    };
    for (const folder of ['', 'local']) onFolder?.(folder);
    for (const path of [SETTINGS_FILE, ...MODEL_FOLDERS]) visit(path, this.#status(path));
    for (const path of gone) this.load(path);
  }

  /** Looks at one file. False where the path is a folder, which takes a scan. */
  load(path: string): boolean {
    const stats = this.#status(path);
    const role = stats?.isSymbolicLink() ? linkRole(path) : roleOf(path);
    if (!role || !stats || stats.isDirectory()) {
      if (this.#stamps.delete(path)) this.model.setDocument(path, undefined);
      return !stats?.isDirectory();
    }
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (this.#stamps.get(path) === stamp) return true;
    this.#stamps.set(path, Date.now() - stats.ctimeMs > STAMP_GRAIN_MS ? stamp : '');
    const content = this.#read(path, stats);
    if (typeof content === 'string') this.model.setFile(path, content);
    else {
      const document = content && unreadableDocument(path, role, content.cause, content.fix);
      if (!sameData(document, this.model.document(path))) this.model.setDocument(path, document);
    }
    return true;
  }

  /** Notes a file that this process has written, and has already put into the model. */
  wrote(path: string): void {
    if (roleOf(path)) this.#stamps.set(path, '');
  }

  #status(path: string): fs.Stats | undefined {
    return ifPresent(() => fs.lstatSync(join(this.root, path), { throwIfNoEntry: false }));
  }

  #read(path: string, stats: fs.Stats): string | { cause: string; fix: string } | undefined {
    if (!stats.isFile())
      return {
        cause: 'it is a symbolic link or a special file, and those are not followed',
        fix: 'Put the file itself there.',
      };
    if (stats.size > LIMITS.fileBytes)
      return { cause: `it is too large: ${stats.size} bytes, over the limit of ${LIMITS.fileBytes}`, fix: 'Split it.' };
    try {
      return ifPresent(() => utf8.decode(fs.readFileSync(join(this.root, path))));
    } catch (error) {
      return error instanceof TypeError
        ? { cause: 'it is not UTF-8 text', fix: 'Save it as UTF-8.' }
        : { cause: messageOf(error), fix: 'Make it readable.' };
    }
  }
}

/** A link may stand for a folder of definitions, so one without a file ending is reported too. */
function linkRole(path: string): FileRole | undefined {
  return roleOf(path) ?? (/\.\w+$/.test(path) ? undefined : roleOf(`${path}/any.yaml`));
}
