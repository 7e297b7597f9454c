import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Args } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { CountsMeter } from '../../run/counts.js';
import { Badge, ModeBadge, OutcomeBadge, Who } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { When } from '../../ui/format.js';
import { runLink } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Link } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Table } from '../../ui/table.js';

export function RunList({ filter = {}, first = 50 }: { filter?: Args<'list_runs'>; first?: number }): ReactNode {
  const [limit, more] = useLimit(first);
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Loaded read={useRead('list_runs', { ...filter, limit }, { keep: true })}>
      {({ runs, going, next_cursor }) => (
        <div className="panel">
          <Table
            label="Runs"
            rows={going && !filtered ? [going, ...runs] : runs}
            empty={
              <Empty
                icon={ListChecks}
                title={filtered ? 'No run matches' : 'No runs yet'}
                actions={!filtered && <LinkButton to="/operator">Run a unit</LinkButton>}
              >
                {!filtered && 'Every run is kept with its readings and the exact definitions that ran.'}
              </Empty>
            }
            columns={[
              {
                title: 'Outcome',
                width: 120,
                cell: ({ outcome, mode }) => <OutcomeBadge outcome={outcome} mode={mode} />,
              },
              {
                title: 'Started',
                width: 170,
                cell: ({ run_id, started_at }) => (
                  <Link to={runLink(run_id)}>{started_at ? <When at={started_at} /> : 'Now'}</Link>
                ),
              },
              { title: 'Unit', cell: ({ serial }) => <code>{serial}</code> },
              {
                title: 'What ran',
                width: '24%',
                cell: ({ title, partial, problem }) => (
                  <>
                    {title} {partial && <Badge tone="warn">partial</Badge>}{' '}
                    {problem && (
                      <span title={problem}>
                        <Badge tone="bad">not trusted</Badge>
                      </span>
                    )}
                  </>
                ),
              },
              { title: 'Test cases', width: 120, cell: (run) => <CountsMeter {...run} /> },
              { title: 'Mode', width: 100, cell: ({ mode }) => <ModeBadge mode={mode} /> },
              { title: 'Bench', cell: ({ bench }) => bench },
              { title: 'By', cell: ({ started_by }) => <Who {...started_by} /> },
            ]}
          />
          {more(next_cursor)}
        </div>
      )}
    </Loaded>
  );
}
