import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { navigate } from './location.js';

export interface TreeRow {
  key: string;
  label: string;
  depth: number;
  icon?: LucideIcon;
  to?: string;
  /** Absent on a leaf. */
  expanded?: boolean;
  aside?: ReactNode;
}

interface TreeProps {
  label: string;
  rows: readonly TreeRow[];
  selected?: string;
  onToggle(key: string, expanded: boolean): void;
}

/** Only the rows in view exist, so the tree keeps the focus and the arrow keys move a cursor. */
export function Tree({ label, rows, selected, onToggle }: TreeProps): ReactNode {
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const view = useVirtualizer({
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => 28,
    overscan: 15,
  });
  const [cursor, setCursor] = useState<string>();
  const active = Math.max(
    0,
    rows.findIndex(({ key }) => key === (cursor ?? selected)),
  );
  const selectedIndex = rows.findIndex(({ key }) => key === selected);
  const found = selectedIndex >= 0;
  // It follows a new selection, and not rows that shift around the old one.
  useEffect(() => {
    setCursor(undefined);
    if (found) view.scrollToIndex(selectedIndex);
  }, [selected, found]);

  const open = ({ key, to, expanded }: TreeRow): void => {
    setCursor(key);
    if (expanded !== undefined) onToggle(key, to && key !== selected ? true : !expanded);
    if (to) navigate(to);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[active];
    const moves: Record<string, number> = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      PageDown: active + 20,
      PageUp: active - 20,
      Home: 0,
      End: rows.length,
    };
    const wanted = moves[event.key];
    if (wanted !== undefined) {
      const index = Math.max(0, Math.min(rows.length - 1, wanted));
      setCursor(rows[index]?.key);
      view.scrollToIndex(index);
    } else if (row && event.key === 'Enter') open(row);
    else if (row?.expanded !== undefined && /^Arrow(Left|Right)$/.test(event.key))
      onToggle(row.key, event.key === 'ArrowRight');
    else return;
    event.preventDefault();
  };

  const items = view.getVirtualItems();
  const cursorShown = items.some(({ index }) => index === active);
  return (
    <div
      ref={frame}
      className="tree"
      role="tree"
      aria-label={label}
      aria-activedescendant={cursorShown ? `${id}${active}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: view.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index] as TreeRow;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree takes the keys
            <div
              key={row.key}
              id={`${id}${index}`}
              className="tree-row"
              role="treeitem"
              aria-level={row.depth + 1}
              aria-selected={row.key === selected}
              aria-expanded={row.expanded}
              data-active={index === active}
              title={row.label}
              style={{ top: start, paddingLeft: 8 + row.depth * 14 }}
              onClick={() => open(row)}
            >
              {row.expanded !== undefined && (row.expanded ? <ChevronDown /> : <ChevronRight />)}
              {row.icon && <row.icon />}
              <span className="grow clip">{row.label}</span>
              {row.aside}
            </div>
          );
        })}
      </div>
    </div>
  );
}
