import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { refuse, SETTINGS_FILE } from '@benchchain/schema';

export interface ListedFolder {
  path: string;
  name: string;
  isWorkspace: boolean;
}

export interface FolderListing extends ListedFolder {
  parent?: string;
  folders: ListedFolder[];
}

const CAUSES: Record<string, string> = { ENOENT: 'does not exist', ENOTDIR: 'is a file', EACCES: 'may not be read' };

/** A path as people type or paste it: in quotes, from `~`, or relative to the folder on show. */
export function resolveTyped(typed: string, from: string): string {
  const path = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  return resolve(from, path.replace(/^~(?=$|[\\/])/, homedir));
}

export function listFolder(path: string): FolderListing {
  const describe = (folder: string, name: string): ListedFolder => ({
    path: folder,
    name,
    isWorkspace: existsSync(join(folder, SETTINGS_FILE)),
  });
  try {
    const folders = readdirSync(path, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.'))
      .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && existsSync(`${join(path, entry.name)}/`)))
      .map(({ name }) => describe(join(path, name), name))
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    return { ...describe(path, path), parent: dirname(path) === path ? undefined : dirname(path), folders };
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    return refuse('not-found', `${path} ${CAUSES[code] ?? `cannot be listed (${code})`}.`);
  }
}
