import { ALL_KINDS, KINDS, type Kind, listed, quote, refuse } from '@benchchain/schema';
import type { Draft } from '../edit/draft.js';
import { folderOf, requireSafePath } from '../edit/paths.js';

/** Git keeps no empty folder, so a new one holds this file. */
const FOLDER_NOTE = 'README.md';

export interface Folder {
  kind: Kind;
  path: string;
  /** How many definitions it holds, at any depth. */
  definitions: number;
}

export function foldersOf(draft: Draft, kind: Kind): Folder[] {
  const root = KINDS[kind].folder;
  const counts = new Map([[root, 0]]);
  for (const file of draft.listFiles(root)) {
    const held = draft.model.document(file)?.entries.length ?? 0;
    for (let path = folderOf(file); path; path = folderOf(path)) counts.set(path, (counts.get(path) ?? 0) + held);
  }
  return [...counts]
    .map(([path, definitions]) => ({ kind, path, definitions }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

function kindOfFolder(path: string): Kind {
  const kind = ALL_KINDS.find((candidate) => requireSafePath(path).startsWith(`${KINDS[candidate].folder}/`));
  const fix = `Give a path below ${listed(ALL_KINDS.map((item) => KINDS[item].folder))}, such as procedures/power.`;
  return kind ?? refuse('invalid', `${quote(path)} is no folder of definitions.`, fix);
}

function filesIn(draft: Draft, path: string): string[] {
  kindOfFolder(path);
  const files = draft.listFiles(path);
  return files.length > 0
    ? files
    : refuse('not-found', `There is no folder ${quote(path)}.`, 'list_folders names them.');
}

/** Some file systems ignore letter case, so a name is taken in every spelling. */
function requireFree(draft: Draft, path: string): void {
  const wanted = `${path.toLowerCase()}/`;
  const files = draft.listFiles(KINDS[kindOfFolder(path)].folder);
  const taken = files.find((file) => `${file.toLowerCase()}/`.startsWith(wanted));
  if (taken) refuse('exists', `${quote(taken.slice(0, path.length))} exists already.`, 'Choose another name.');
}

export function makeFolder(draft: Draft, path: string, description = ''): void {
  requireFree(draft, path);
  draft.writeFile(
    `${path}/${FOLDER_NOTE}`,
    `# ${path.slice(path.lastIndexOf('/') + 1)}\n${description && `\n${description}\n`}`,
  );
}

/** Every file keeps its bytes. Definitions are known by name, so no user changes. */
export function moveFolder(draft: Draft, path: string, to: string): void {
  const files = filesIn(draft, path);
  if (kindOfFolder(to) !== kindOfFolder(path) || to.startsWith(`${path}/`)) {
    const root = KINDS[kindOfFolder(path)].folder;
    refuse('invalid', `${quote(path)} cannot become ${quote(to)}.`, `Keep it below ${root}/, and outside itself.`);
  }
  requireFree(draft, to);
  for (const file of files) {
    const content = draft.model.document(file)?.text ?? draft.readFile(file);
    if (draft.model.document(file)?.findings.length) refuse('findings', `${file} does not load.`, 'Mend it first.');
    draft.writeFile(file, undefined);
    draft.writeFile(to + file.slice(path.length), content);
  }
}

export function removeFolder(draft: Draft, path: string): void {
  const files = filesIn(draft, path);
  const held = files.filter((file) => !file.endsWith(`/${FOLDER_NOTE}`));
  if (held.length > 0)
    refuse('in-use', `${quote(path)} still holds ${listed(held)}.`, 'Move or delete what is in it first.');
  for (const file of files) draft.writeFile(file, undefined);
}
