import { plural } from '@benchchain/schema';
import { Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { CaseLink, RunLink } from '../../ui/cells.js';
import { Facts, Stats } from '../../ui/facts.js';
import { capitalised } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Folded, Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { Diff } from '../../ui/text.js';
import { Filters, SimulatedInstead, useFilter } from './filters.js';

type Group = Fields<'investigate_failures'>['groups'][number];

const KEYS = ['mode', 'procedure', 'release', 'since'] as const;

function Likely(cause: Pick<Group, 'class' | 'confidence'>): ReactNode {
  return (
    <Badge tone={cause.class === 'unit' ? 'bad' : 'warn'}>
      {cause.class} · {cause.confidence} confidence
    </Badge>
  );
}

/** The failures of many runs, grouped by their likely cause. */
export function Triage(): ReactNode {
  const { mode = 'real', ...filter } = useFilter(KEYS);
  const [limit, more] = useLimit(20);
  return (
    <>
      <Filters keys={KEYS} real />
      <Loaded read={useRead('investigate_failures', { ...filter, mode, limit }, { keep: true })}>
        {({ groups, by_class, runs, failures, next_cursor }) =>
          failures === 0 ? (
            <div className="panel">
              <Empty
                icon={Stethoscope}
                title={runs ? `Nothing failed in ${plural(runs, `${mode} run`)}` : `No ${mode} runs`}
                actions={runs === 0 && <SimulatedInstead />}
              >
                Failures are grouped here by their likely cause: the unit, the bench, the test or the operator.
              </Empty>
            </div>
          ) : (
            <>
              <Stats
                of={{
                  Runs: runs,
                  Failures: failures,
                  ...Object.fromEntries(Object.entries(by_class).map(([name, count]) => [`Cause: ${name}`, count])),
                }}
              />
              {groups.map((group, index) => (
                <GroupPanel key={index} group={group} />
              ))}
              {more(next_cursor)}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function GroupPanel({ group }: { group: Group }): ReactNode {
  const { subject, count, units, cause, action, cases, failures } = group;
  return (
    <Panel
      title={subject}
      hint={`${plural(count, 'failure')} on ${plural(units, 'unit')}`}
      actions={<Likely {...group} />}
    >
      <p>
        {cause} <strong>{action}</strong>
      </p>
      <Folded title="The latest failures" hint={`In ${cases}`} flush>
        <Table
          label={`Failures at ${subject}`}
          rows={failures.toReversed()}
          columns={[
            { title: 'Run', cell: (item) => <RunLink {...item} /> },
            { title: 'Test case', cell: (item) => item.case },
            { title: 'What happened', cell: ({ message, step }) => message ?? step },
          ]}
        />
      </Folded>
    </Panel>
  );
}

/** Why one run went wrong: the likely cause, the case's past, and what changed since it last passed. */
export function RunTriage({ id }: { id: string }): ReactNode {
  const [limit, more] = useLimit(3);
  return (
    <Loaded read={useRead('explain_failure', { run_id: id, limit }, { keep: true })}>
      {({ failures, next_cursor }) => (
        <>
          {failures.map((failure, index) => {
            const { procedure, case: name, step, cause, action, history, changes, hints } = failure;
            return (
              <Panel
                key={index}
                title={capitalised(step)}
                hint={procedure && name && <CaseLink procedure={procedure} name={name} />}
                actions={<Likely {...failure} />}
              >
                <p>
                  {[cause, ...hints].join(' ')} <strong>{action}</strong>
                </p>
                <Facts
                  of={{
                    Expected: failure.expected,
                    Got: failure.actual ?? failure.message,
                    'Last passed': history ? (
                      history.last_passed ? (
                        <RunLink {...history.last_passed} />
                      ) : (
                        'Never'
                      )
                    ) : undefined,
                    'Failing since': history ? <RunLink {...history.failing_since} /> : undefined,
                    Flaky: history?.flaky ? 'Yes' : undefined,
                  }}
                />
                {changes.map(({ what, diff }) => (
                  <Folded key={what} title="Since it last passed" hint={what} flush>
                    {diff && <Diff diff={diff} />}
                  </Folded>
                ))}
              </Panel>
            );
          })}
          {more(next_cursor)}
        </>
      )}
    </Loaded>
  );
}
