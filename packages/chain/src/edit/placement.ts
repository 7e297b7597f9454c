import { KINDS, type Kind, quote, refuse } from '@benchchain/schema';
import { roleOf } from '../document.js';
import type { Model } from '../model.js';
import { requireSafePath, slug } from './paths.js';

export interface Placement {
  /** A folder below the kind's own, such as `power/rails`. */
  folder?: string;
  /** The whole path, such as `steps/power.yaml`. */
  file?: string;
}

/** Keeps default files short enough to read, and the cost of editing one flat. */
const ENTRIES_PER_DEFAULT_FILE = 200;

/** A folder's path in the workspace, whether or not it was given with the kind's own folder in front. */
export function folderPath(kind: Kind, folder = ''): string {
  const root = KINDS[kind].folder;
  const below = `${folder.replace(/\/$/, '')}/`.startsWith(`${root}/`) ? folder.slice(root.length + 1) : folder;
  return requireSafePath(`${root}/${below}`.replace(/\/$/, ''));
}

/** The file that a new or moved definition goes into. */
export function placeDefinition(model: Model, kind: Kind, name: string, { folder, file }: Placement): string {
  const { list, folder: root, noun } = KINDS[kind];
  const hasRoom = (path: string, room: number): boolean => {
    const document = model.document(path);
    if (document) return document.entries.length < room && document.findings.length === 0;
    // On a file system that ignores letter case, the name may be taken under another spelling.
    return !model.documents(kind).some((other) => other.path.toLowerCase() === path.toLowerCase());
  };
  if (file !== undefined) {
    if (roleOf(requireSafePath(file)) !== kind) {
      refuse('invalid', `${quote(file)} is no file for a ${noun}.`, `Name one such as ${root}/power.yaml.`);
    }
    if (!model.document(file)?.findings.length && !hasRoom(file, list ? Infinity : 1)) {
      refuse('exists', `${file} is taken.`, 'Choose another file.');
    }
    return file;
  }
  const stem = `${folderPath(kind, folder)}/${list ? 'general' : slug(name)}`;
  for (let number = 1; ; number++) {
    const path = number === 1 ? `${stem}.yaml` : `${stem}-${number}.yaml`;
    if (hasRoom(path, list ? ENTRIES_PER_DEFAULT_FILE : 1)) return path;
  }
}
