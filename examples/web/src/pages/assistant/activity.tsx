import type { ReactNode } from 'react';
import { useRead } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { duration, When } from '../../ui/format.js';
import { runLink } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';

export function Activity(): ReactNode {
  const [limit, more] = useLimit(25);
  return (
    <Panel title="What the assistant did" hint="Newest first" flush>
      <Loaded read={useRead('assistant_activity', { limit }, { keep: true })}>
        {({ entries, next_cursor }) => (
          <>
            <Table
              label="Calls by assistants"
              rows={entries}
              empty={<Empty title="No assistant has called yet" />}
              columns={[
                { title: 'When', width: 150, cell: ({ at }) => <When at={at} /> },
                { title: 'Assistant', width: 130, cell: ({ assistant }) => assistant },
                { title: 'Tool', width: 190, cell: (entry) => <code title={entry.arguments}>{entry.tool}</code> },
                {
                  title: 'Answer',
                  cell: ({ outcome, summary, history_id, run_id }) => (
                    <p className="prose">
                      {outcome !== 'ok' && <Badge tone="warn">{outcome}</Badge>}{' '}
                      <Summary text={summary.replace(/^(Refused|Failed): /, '')} />{' '}
                      {history_id !== undefined && (
                        <Link to={href('/history', { entry: String(history_id) })}>Diff</Link>
                      )}
                      {run_id && <Link to={runLink(run_id)}>Run</Link>}
                    </p>
                  ),
                },
                {
                  title: 'Took',
                  width: 80,
                  end: true,
                  cell: ({ ms }) => <span className="muted">{duration(ms)}</span>,
                },
              ]}
            />
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Summary({ text }: { text: string }): ReactNode {
  return text.length > 110 ? <span title={text}>{text.slice(0, 110)}…</span> : text;
}
