import { plural } from '@benchchain/schema';
import { FileText, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Findings } from '../../editor/findings.js';
import { Tags } from '../../editor/tags.js';
import { Badge } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { linkTo, PATHS } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';

const MOST_FINDINGS = 8;

export function Cases({ procedure }: { procedure: string }): ReactNode {
  const check = useRead('check_procedure', { procedure, limit: MOST_FINDINGS }).data;
  const verdict =
    check &&
    (check.runnable ? (
      <Badge tone="info">Ready to run</Badge>
    ) : (
      <Badge tone="bad">Will not run: {plural(check.errors, 'error')}</Badge>
    ));
  return (
    <>
      <Findings findings={check?.findings ?? []} places />
      {check && check.total > MOST_FINDINGS && (
        <p className="muted">And {check.total - MOST_FINDINGS} more. Each test case shows its own.</p>
      )}
      <Loaded read={useRead('list_test_cases', { procedure, ...ALL })}>
        {({ cases }) => (
          <Panel
            title={plural(cases.length, 'test case')}
            hint={cases.length > 0 && verdict}
            actions={
              <LinkButton icon={Plus} to={href(PATHS.procedure, { name: procedure, new: 'case' })}>
                New test case
              </LinkButton>
            }
            flush
          >
            <Table
              label="Test cases"
              rows={cases}
              empty={
                <Empty icon={FileText} title="No test cases yet">
                  A test case is a list of sentences, each of which is a step.
                </Empty>
              }
              columns={[
                { title: '#', width: 64, cell: (_, index) => <span className="muted">{index + 1}</span> },
                {
                  title: 'Test case',
                  width: '45%',
                  cell: ({ name }) => <Link to={linkTo({ kind: 'case', name, procedure })}>{name}</Link>,
                },
                { title: 'Covers', cell: ({ covers }) => <code>{covers?.join(', ')}</code> },
                { title: 'Tags', cell: ({ tags }) => <Tags tags={tags} /> },
                { title: 'Runs', width: 70, end: true, cell: ({ runs }) => runs },
              ]}
            />
          </Panel>
        )}
      </Loaded>
    </>
  );
}

export function Proof({ procedure }: { procedure: string }): ReactNode {
  return (
    <Loaded read={useRead('prove_checks', { procedure, ...ALL })}>
      {({ complete, proven, checks, unproven }) => (
        <>
          <Notice tone={complete ? 'info' : 'warn'}>
            <strong>
              {proven} of {plural(checks, 'check')} proven.
            </strong>
            <p>
              A check is proven when it passes on a good value and fails on a bad one. This cannot tell whether a limit
              is right.
            </p>
          </Notice>
          {unproven.length > 0 && (
            <Panel title="Not proven" flush>
              <Table
                label="Checks that are not proven"
                rows={unproven}
                columns={[
                  {
                    title: 'Test case',
                    cell: (item) =>
                      item.case && (
                        <Link to={linkTo({ kind: 'case', name: item.case, procedure })}>
                          {item.case}
                          {item.row ? `, row ${item.row}` : ''}
                        </Link>
                      ),
                  },
                  { title: 'Check', cell: ({ check }) => check },
                  { title: 'Why', cell: ({ message }) => message },
                ]}
              />
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}
