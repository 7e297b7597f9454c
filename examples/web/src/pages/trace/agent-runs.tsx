import { plural } from '@benchchain/schema';
import type { AgentRunEntry, AgentRunKind } from '@benchchain/trace';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { CaseLink } from '../../ui/cells.js';
import { Facts } from '../../ui/facts.js';
import { capitalised, When } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, useLocation } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Page, Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';

export function AgentRuns({ kind }: { kind: AgentRunKind }): ReactNode {
  const { path } = useLocation();
  const [limit, more] = useLimit(25);
  return (
    <Panel title={`${capitalised(kind)} runs`} hint="As they were handed in" flush>
      <Loaded read={useRead('list_agent_runs', { kind, limit }, { keep: true })}>
        {({ runs, next_cursor }) => (
          <>
            <Table
              label="Agent runs"
              rows={runs}
              empty={<Empty title="None yet">Schedule one, and an assistant hands it in here.</Empty>}
              columns={[
                {
                  title: 'When',
                  width: 170,
                  cell: ({ id, at }) => (
                    <Link to={href(path, { run: id })}>
                      <When at={at} />
                    </Link>
                  ),
                },
                { title: 'By', width: 160, cell: ({ by }) => by },
                { title: 'Result', cell: ({ verdict }) => verdict },
              ]}
            />
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function subjectOf(entry: AgentRunEntry): ReactNode {
  return entry.type === 'case' ? (
    <CaseLink {...entry} />
  ) : (
    <>
      <code>{entry.id}</code> {entry.type === 'requirement' && (entry.title ?? entry.text)}
    </>
  );
}

function resultOf(entry: AgentRunEntry): ReactNode {
  if (entry.type === 'test')
    return entry.procedure && entry.name ? (
      <CaseLink procedure={entry.procedure} name={entry.name} />
    ) : (
      <>
        <Badge tone="warn">skipped</Badge> {entry.skipped}
      </>
    );
  if (entry.type === 'case')
    return (
      <>
        {entry.left_out && <Badge tone="warn">left out</Badge>} {entry.why ?? entry.path.join(' → ')}
      </>
    );
  return entry.checkpoints.map(({ text, covered_by, proposals }) => (
    <p key={text}>
      {text}{' '}
      <span className="muted">
        · {plural(covered_by.length, 'check')}, {plural(proposals.length, 'proposal')}
      </span>
    </p>
  ));
}

export function AgentRunPage({ id }: { id: string }): ReactNode {
  const read = useRead('read_agent_run', { id, ...ALL });
  return (
    <Page
      title={`${capitalised(read.data?.kind ?? 'agent')} run`}
      about={read.data?.verdict}
      actions={
        <LinkButton variant="quiet" icon={ArrowLeft} to={useLocation().path}>
          Back
        </LinkButton>
      }
    >
      <Loaded read={read}>
        {({ at, by, sources, since, suite, summary, entries }) => (
          <>
            <Facts
              of={{
                'Handed in': <When at={at} />,
                By: by,
                Read: sources.map(({ name }) => name).join(', '),
                Since: since,
                Suite: suite && <Link to={linkTo({ kind: 'suite', name: suite })}>{suite}</Link>,
              }}
            />
            {summary && <p className="prose">{summary}</p>}
            <div className="panel">
              <Table
                label="Entries"
                rows={entries}
                empty={<Empty title="It has no entries" />}
                columns={[
                  { title: 'What', width: '42%', cell: subjectOf },
                  { title: 'Result', cell: resultOf },
                ]}
              />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
