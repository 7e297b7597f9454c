import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';

export interface Column<Row> {
  title: string;
  /** Shown in place of the title. `null` leaves the title to screen readers. */
  head?: ReactNode;
  cell(row: Row, index: number): ReactNode;
  width?: number | string;
  /** Aligned to the right, as numbers and buttons are. */
  end?: boolean;
}

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  empty?: ReactNode;
}

const MOST_UNWINDOWED = 100;

/** A long table scrolls in a frame, and only the rows in view exist. */
export function Table<Row>({ label, rows, columns, empty }: TableProps<Row>): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const windowed = rows.length > MOST_UNWINDOWED;
  const view = useVirtualizer({
    enabled: windowed,
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => 35,
    overscan: 12,
  });
  if (rows.length === 0 && empty !== undefined) return empty;
  const items = view.getVirtualItems();
  const indexes = windowed ? items.map(({ index }) => index) : rows.map((_, index) => index);
  const spacer = (height: number): ReactNode =>
    windowed && (
      <tr>
        <td className="spacer" colSpan={columns.length} style={{ height }} />
      </tr>
    );
  return (
    <section
      ref={frame}
      className={windowed ? 'table-frame windowed' : 'table-frame'}
      aria-label={label}
      tabIndex={windowed ? 0 : undefined}
    >
      <table aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {columns.map(({ title, head = title, width, end }, index) => (
              <th key={index} scope="col" className={end ? 'end' : undefined} style={{ width }}>
                {head ?? <span className="unseen">{title}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(items[0]?.start ?? 0)}
          {indexes.map((index) => (
            <tr
              key={index}
              data-index={index}
              aria-rowindex={index + 2}
              ref={windowed ? view.measureElement : undefined}
            >
              {columns.map(({ cell, end }, column) => (
                <td key={column} className={end ? 'end' : undefined}>
                  {cell(rows[index] as Row, index)}
                </td>
              ))}
            </tr>
          ))}
          {spacer(view.getTotalSize() - (items.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </section>
  );
}
