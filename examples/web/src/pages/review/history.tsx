import { plural } from '@benchchain/schema';
import { ArrowLeft, History, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Args } from '../../api/operations.js';
import { act, useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { Badge, Who } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { AskButton } from '../../ui/dialog.js';
import { capitalised, When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, useParam } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { announce } from '../../ui/toasts.js';
import { ChangePanel } from './change.js';

export function HistoryPage(): ReactNode {
  const [entry] = useParam('entry');
  const [actor, setActor] = useParam('actor');
  if (entry) return <EntryPage id={Number(entry)} />;
  return (
    <Page
      title="History"
      about="Who changed what on this computer. Every entry has a diff and can be reverted."
      actions={
        <Select
          aria-label="Changed by"
          none="By anyone"
          options={[
            ['person', 'By a person'],
            ['assistant', 'By an assistant'],
          ]}
          value={actor}
          onChange={setActor}
        />
      }
    >
      <HistoryList actor={actor} />
    </Page>
  );
}

export function HistoryList({
  first = 50,
  ...filter
}: Pick<Args<'history'>, 'actor' | 'subject'> & { first?: number }): ReactNode {
  const [limit, more] = useLimit(first);
  return (
    <Loaded read={useRead('history', { ...filter, limit }, { keep: true })}>
      {({ entries, next_cursor }) => (
        <div className="panel">
          <Table
            label="History"
            rows={entries}
            empty={
              <Empty icon={History} title="No changes recorded">
                Changes made in an editor or on another computer show in git.
              </Empty>
            }
            columns={[
              { title: 'When', width: 160, cell: ({ at }) => <When at={at} /> },
              { title: 'Who', width: 160, cell: ({ actor }) => <Who {...actor} /> },
              {
                title: 'Change',
                cell: ({ id, changes, count, operation, loosened }) => (
                  <>
                    <Link to={href('/history', { entry: String(id) })}>{capitalised(changes[0] ?? operation)}</Link>
                    {count > 1 && <span className="muted"> and {count - 1} more</span>}{' '}
                    {Boolean(loosened) && <Badge tone="warn">{loosened} loosened</Badge>}
                  </>
                ),
              },
              { title: 'Operation', width: 190, cell: ({ operation }) => <code className="muted">{operation}</code> },
            ]}
          />
          {more(next_cursor)}
        </div>
      )}
    </Loaded>
  );
}

function EntryPage({ id }: { id: number }): ReactNode {
  const [limit, more] = useLimit(25);
  const read = useRead('history', { id, limit }, { keep: true });
  const entry = read.data?.entries[0];
  return (
    <Page
      title={`History entry ${id}`}
      about={
        entry && (
          <>
            {entry.actor.name} ({entry.actor.kind}) · <When at={entry.at} /> · <code>{entry.operation}</code>
          </>
        )
      }
      actions={
        <>
          <LinkButton to="/history" variant="quiet" icon={ArrowLeft}>
            All entries
          </LinkButton>
          {Boolean(read.data?.total) && (
            <AskButton
              label="Revert"
              icon={Undo2}
              title={`Revert ${plural(read.data?.total ?? 0, 'change')}?`}
              onSubmit={() => act('revert_change', { id }).then(() => announce('Reverted, as a new entry.'))}
            >
              <p>The revert is a new entry. It is refused where a later change depends on this one.</p>
            </AskButton>
          )}
        </>
      }
    >
      <Loaded read={read}>
        {({ diffs = [], next_cursor }) => (
          <>
            {diffs.length === 0 && (
              <Notice>
                {entry?.changes.map((change) => (
                  <p key={change}>{capitalised(change)}</p>
                ))}
                <p className="muted">No definition changed.</p>
              </Notice>
            )}
            {diffs.map((change, index) => (
              <ChangePanel key={index} change={change} />
            ))}
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Page>
  );
}
