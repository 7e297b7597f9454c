import { folderOf } from '@benchchain/chain';
import { groupBy } from '@benchchain/schema';
import { Folder } from 'lucide-react';
import type { TreeRow } from '../ui/tree.js';

/** A definition in a tree of folders. */
export interface Leaf extends Omit<TreeRow, 'depth' | 'expanded'> {
  file: string;
  /** Further text that a search looks at. */
  keywords?: string;
  children?: readonly Omit<Leaf, 'file' | 'children'>[];
}

interface Outline {
  /** The root first. */
  folders: readonly string[];
  leaves: readonly Leaf[];
  linkToFolder(path: string): string;
  isOpen(key: string, folder: boolean): boolean;
  /** While searching, what matches is shown with what leads to it. */
  matches?(text: string): boolean;
}

/** The rows of a tree, as it is opened and searched. */
export function outlineRows({ folders, leaves, linkToFolder, isOpen, matches }: Outline): TreeRow[] {
  const subfolders = groupBy(folders, folderOf);
  const held = groupBy(leaves, ({ file }) => folderOf(file));
  const leafRows = ({ children, ...leaf }: Leaf, depth: number): TreeRow[] => {
    const own = `${leaf.label} ${leaf.keywords ?? ''}`;
    const shown = matches
      ? children?.filter(({ label, keywords = '' }) => matches(`${own} ${label} ${keywords}`))
      : children;
    if (matches && !shown?.length && !matches(own)) return [];
    const expanded = children && (matches !== undefined || isOpen(leaf.key, false));
    return [
      { ...leaf, depth, expanded },
      ...(expanded && shown ? shown.map((child) => ({ ...child, depth: depth + 2 })) : []),
    ];
  };
  const rowsIn = (folder: string, depth: number): TreeRow[] => [
    ...(subfolders.get(folder) ?? []).flatMap((path): TreeRow[] => {
      const key = `folder\n${path}`;
      const expanded = matches !== undefined || isOpen(key, true);
      const inner = expanded ? rowsIn(path, depth + 1) : [];
      return matches && inner.length === 0
        ? []
        : [
            { key, label: path.slice(folder.length + 1), depth, icon: Folder, to: linkToFolder(path), expanded },
            ...inner,
          ];
    }),
    ...(held.get(folder) ?? []).flatMap((leaf) => leafRows(leaf, depth)),
  ];
  return rowsIn(folders[0] ?? '', 0);
}
