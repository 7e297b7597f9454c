import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { useLimit } from '../../ui/more.js';
import { Table } from '../../ui/table.js';
import type { ChangeView } from './change.js';

/** With `effects`, also what today's limits would do to the units on record. */
export function Loosened({
  loosened,
  effects: wanted,
}: Pick<ChangeView, 'loosened'> & { effects?: boolean }): ReactNode {
  const [limit, more] = useLimit(10);
  const shown = loosened.slice(0, limit);
  const checks = shown.map(({ procedure, case: name, row, point }) => ({ procedure, case: name, row, point }));
  const { data, error } = useRead('limit_effects', { checks }, { enabled: Boolean(wanted) });
  const effect = (index: number): string =>
    data ? (data.effects[index] ?? 'No real run has a comparable reading') : (error?.message ?? 'Working it out…');
  return (
    <div className="loosened">
      <Table
        label="Loosened limits"
        rows={shown}
        columns={[
          {
            title: 'What',
            head: null,
            width: 112,
            cell: ({ kind }) => (
              <Badge tone="warn" icon={TriangleAlert}>
                {kind}
              </Badge>
            ),
          },
          {
            title: 'Check',
            cell: ({ line, text, case: name, row, procedure }) => (
              <>
                <p>{line ?? text}</p>
                <p className="muted">
                  {name ?? procedure}
                  {row ? `, row ${row}` : ''}
                </p>
              </>
            ),
          },
          { title: 'Was', width: '16%', cell: ({ before }) => <code>{before?.text}</code> },
          {
            title: 'Now',
            width: '16%',
            cell: ({ after }) => <strong className="mono">{after?.text ?? 'Not checked'}</strong>,
          },
          ...(wanted
            ? [
                {
                  title: 'Effect on past runs',
                  width: '22%',
                  cell: (_: unknown, index: number) => <strong>{effect(index)}</strong>,
                },
              ]
            : []),
        ]}
      />
      {more(loosened.length > limit)}
    </div>
  );
}
