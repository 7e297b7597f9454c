import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type FileReader, requireSafePath } from '@benchchain/chain';
import { LIMITS, messageOf, refuse, SETTINGS_FILE } from '@benchchain/schema';

/** Machine-local, and ignored by git. */
export const LOCAL_FOLDER = '.benchchain';

/** The nearest folder, from `start` upward, that holds a workspace. */
export function findWorkspace(start: string): string | undefined {
  const folder = resolve(start);
  if (fs.existsSync(join(folder, SETTINGS_FILE))) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}

/** Runs a file operation for which a missing file is an answer. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** A workspace's files, by their paths with `/`. No path leads out of it, through a symbolic link or otherwise. */
export class Folder implements FileReader {
  constructor(readonly root: string) {}

  absolute(path: string): string {
    let at = this.root;
    for (const segment of requireSafePath(path).split('/')) {
      at = join(at, segment);
      if (ifPresent(() => fs.lstatSync(at, { throwIfNoEntry: false }))?.isSymbolicLink()) {
        refuse(
          'forbidden',
          `${path} leads through a symbolic link, which is not followed.`,
          'Put the file itself there.',
        );
      }
    }
    return at;
  }

  read(path: string, most: number = LIMITS.fileBytes * 4): Uint8Array | undefined {
    const file = this.absolute(path);
    const stats = ifPresent(() => fs.statSync(file, { throwIfNoEntry: false }));
    if (!stats?.isFile()) return undefined;
    if (stats.size > most) refuse('too-large', `${path} is larger than the limit of ${most} bytes.`);
    return ifPresent(() => fs.readFileSync(file));
  }

  list(folder: string): string[] {
    const entries = ifPresent(() => fs.readdirSync(this.absolute(folder), { withFileTypes: true })) ?? [];
    return entries
      .filter((entry) => !entry.name.startsWith('.'))
      .flatMap((entry) =>
        entry.isDirectory() ? this.list(`${folder}/${entry.name}`) : entry.isFile() ? [`${folder}/${entry.name}`] : [],
      )
      .sort();
  }

  /** Where a machine-local file is, whether or not its folder exists yet. */
  localPath(name: string): string {
    return join(this.root, LOCAL_FOLDER, name);
  }

  /** As `localPath`, for writing: the folder is made, private to its owner and ignored by git. */
  local(name: string): string {
    const folder = this.localPath('');
    try {
      if (fs.mkdirSync(folder, { recursive: true, mode: 0o700 })) fs.writeFileSync(join(folder, '.gitignore'), '*\n');
      fs.accessSync(folder, fs.constants.W_OK);
    } catch (error) {
      refuse(
        'unavailable',
        `${this.root} is not writable: ${messageOf(error)}.`,
        'Work in a copy that you may write to.',
      );
    }
    return this.localPath(name);
  }
}
