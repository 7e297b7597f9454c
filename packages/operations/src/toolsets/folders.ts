import { foldersOf, makeFolder, moveFolder, removeFolder } from '@benchchain/chain';
import { ALL_KINDS, plural } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';

const toolset = 'folders';

const FolderPath = z.string().transform((path) => path.replace(/\/$/, ''));

export const listFolders = defineOperation({
  name: 'list_folders',
  toolset,
  description: 'List the folders of definitions, with how many each holds.',
  effect: 'read',
  input: z.strictObject(pagingKeys),
  async run(paging, { store }) {
    const [folders, info] = page(
      await readDraft(store, (draft) => ALL_KINDS.flatMap((kind) => foldersOf(draft, kind))),
      paging,
    );
    return { folders, ...info };
  },
  text: (list) =>
    pageText(
      `${plural(list.total, 'folder')}.`,
      list.folders.map(({ path, definitions }) => `${path}: ${definitions}`),
      list,
    ),
});

export const createFolder = defineChange({
  name: 'create_folder',
  toolset,
  description: 'Create an empty folder, such as procedures/power or steps/power.',
  effect: 'write',
  input: z.strictObject({ path: FolderPath, description: z.string().optional() }),
  plan: (draft, { path, description }) => void makeFolder(draft, path, description),
});

export const renameFolder = defineChange({
  name: 'rename_folder',
  toolset,
  description: 'Rename or move a folder with all it holds.',
  effect: 'change',
  input: z.strictObject({ path: FolderPath, new_path: FolderPath }),
  plan: (draft, { path, new_path }) => void moveFolder(draft, path, new_path),
});

export const deleteFolder = defineChange({
  name: 'delete_folder',
  toolset,
  description: 'Delete a folder. Refused, with its content, unless it is empty.',
  effect: 'change',
  input: z.strictObject({ path: FolderPath }),
  plan: (draft, { path }) => void removeFolder(draft, path),
});

export const folderToolset = [listFolders, createFolder, renameFolder, deleteFolder];
