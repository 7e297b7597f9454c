import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { StandingBadge, Standings } from '../../run/standing.js';
import { CaseLink, RunLink } from '../../ui/cells.js';
import { When } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Link, useParam } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';

export function Progress({ plan }: { plan: string }): ReactNode {
  const [chosen, setCycle] = useParam('cycle');
  const cycles = useRead('list_plans', ALL).data?.plans.find(({ name }) => name === plan)?.cycles ?? [];
  return (
    <Loaded read={useRead('plan_progress', { plan, cycle: chosen, ...ALL })}>
      {({ complete, counts, cycle, suites, cases, total }) => (
        <>
          <Notice
            tone={complete ? 'good' : 'plain'}
            actions={
              cycles.length > 1 && (
                <Select
                  aria-label="Cycle"
                  options={cycles.map(({ name }) => name)}
                  value={cycle?.name}
                  onChange={setCycle}
                />
              )
            }
          >
            <strong>
              {complete ? 'Complete' : 'Not complete'}: {counts.passed} of {total} test cases passed on real units.
            </strong>
            <p>
              {cycle ? (
                <>
                  {cycle.name}, from <When at={cycle.started} />
                  {cycle.closed && (
                    <>
                      {' '}
                      to <When at={cycle.closed} />
                    </>
                  )}
                  .
                </>
              ) : (
                'No cycle has been started, so every real run counts.'
              )}{' '}
              Dry and simulated runs never do.
            </p>
          </Notice>
          {suites.length > 0 && (
            <div className="panel">
              <Table
                label="Suites of the plan"
                rows={suites}
                columns={[
                  {
                    title: 'Suite',
                    width: '30%',
                    cell: ({ name }) => <Link to={linkTo({ kind: 'suite', name })}>{name}</Link>,
                  },
                  { title: 'Standing', cell: (suite) => <Standings counts={suite.counts} /> },
                ]}
              />
            </div>
          )}
          <Panel title="Test cases" hint="What needs attention first" flush>
            <Table
              label="Test cases of the plan"
              rows={cases}
              empty={<Empty title="The plan selects no test case" />}
              columns={[
                { title: 'Standing', width: 120, cell: ({ standing }) => <StandingBadge standing={standing} /> },
                { title: 'Test case', cell: (item) => <CaseLink {...item} /> },
                { title: 'Latest real run', cell: (item) => <RunLink {...item} /> },
              ]}
            />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
