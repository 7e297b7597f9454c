import { KINDS, type Kind } from '@benchchain/schema';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SearchInput } from '../forms/inputs.js';
import { IconButton } from '../ui/button.js';
import { PATHS } from '../ui/links.js';
import { href, Link, navigate, useLocation } from '../ui/location.js';
import { searchFor } from '../ui/search.js';
import { Tree } from '../ui/tree.js';
import { useFolders } from './actions.js';
import { type Leaf, outlineRows } from './outline.js';

interface PaneProps {
  kind: Kind;
  title: string;
  leaves: readonly Leaf[];
  selected?: string;
  /** The leaf that holds the selection, which is open unless it was closed. */
  holder?: string;
}

/** The folders and definitions of one kind, with a search. */
export function Pane({ kind, title, leaves, selected, holder }: PaneProps): ReactNode {
  const { folder } = useLocation().params;
  const [search, setSearch] = useState('');
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const rows = outlineRows({
    folders: useFolders(kind),
    leaves,
    linkToFolder: (path) => href(PATHS[kind], { folder: path }),
    isOpen: (key, isFolder) => toggled.get(key) ?? (isFolder || key === holder || leaves.length === 1),
    matches: search.trim() ? searchFor(search) : undefined,
  });
  return (
    <section className="pane" aria-label={title}>
      <div className="pane-head">
        <div className="row">
          <h2 className="grow">
            <Link to={PATHS[kind]} style={{ color: 'inherit' }}>
              {title}
            </Link>
          </h2>
          <IconButton
            icon={Plus}
            label={`New ${KINDS[kind].noun}`}
            onClick={() => navigate(href(PATHS[kind], { new: kind, folder }))}
          />
        </div>
        <SearchInput
          label={`Search ${title.toLowerCase()}`}
          value={search}
          onChange={setSearch}
          onKeyDown={({ key, currentTarget }) =>
            key === 'ArrowDown' && currentTarget.closest('.pane')?.querySelector<HTMLElement>('.tree')?.focus()
          }
        />
      </div>
      {rows.length > 0 ? (
        <Tree
          label={title}
          rows={rows}
          selected={folder ? `folder\n${folder}` : selected}
          onToggle={(key, open) => setToggled(new Map(toggled).set(key, open))}
        />
      ) : (
        search && <p className="muted">Nothing matches.</p>
      )}
    </section>
  );
}
