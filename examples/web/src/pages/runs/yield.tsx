import { plural } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { CaseLink } from '../../ui/cells.js';
import { Meter, Stats } from '../../ui/facts.js';
import { percent } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { useParam } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { Filters, SimulatedInstead, useFilter } from './filters.js';

type Metrics = Fields<'get_metrics'>;

const KEYS = ['mode', 'procedure', 'release', 'since'] as const;
const GROUPS = ['day', 'week', 'release', 'bench', 'station', 'operator', 'part', 'instrument'];

export function Yield(): ReactNode {
  const [group = 'day', setGroup] = useParam('by');
  const read = useRead('get_metrics', { ...useFilter(KEYS), group_by: [group], limit: 60 }, { keep: true });
  return (
    <>
      <Filters keys={KEYS} real />
      <Loaded read={read}>
        {({ yield: overall, runs, mode, runs_without_serial, yield_by_group, pareto }) => (
          <>
            {overall ? (
              <Stats
                of={{
                  'First-pass yield': percent(overall.first_pass),
                  'After retests': percent(overall.final),
                  Units: overall.units,
                  Runs: runs,
                  'Runs with no serial number': runs_without_serial || undefined,
                }}
              />
            ) : (
              <Notice>There is no yield: {mode} runs are no evidence about units.</Notice>
            )}
            <Pareto entries={pareto} runs={runs} mode={mode} />
            {overall && (
              <Panel
                title="First-pass yield"
                actions={
                  <div className="filters">
                    <Select
                      aria-label="Group by"
                      options={GROUPS.map((key) => [key, `By ${key}`] as const)}
                      value={group}
                      onChange={setGroup}
                    />
                  </div>
                }
                flush
              >
                <Table
                  label="Yield by group"
                  rows={yield_by_group}
                  empty={<Empty title="No unit has had a real run" />}
                  columns={[
                    {
                      title: 'Group',
                      width: 200,
                      cell: (entry) =>
                        Object.values(entry.group)
                          .map((value) => value ?? 'None')
                          .join(', '),
                    },
                    {
                      title: 'Units',
                      head: null,
                      cell: ({ units, passed_first, broken_first }) => (
                        <Meter
                          label={`${passed_first} of ${units} passed first`}
                          total={units}
                          parts={[
                            ['good', passed_first],
                            ['bad', units - passed_first - broken_first],
                            ['warn', broken_first],
                          ]}
                        />
                      ),
                    },
                    {
                      title: 'First pass',
                      width: 100,
                      end: true,
                      cell: ({ first_pass }) => <strong>{percent(first_pass)}</strong>,
                    },
                    { title: 'After retests', width: 110, end: true, cell: ({ final }) => percent(final) },
                    { title: 'Units', width: 80, end: true, cell: ({ units }) => units },
                  ]}
                />
              </Panel>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Pareto({
  entries,
  runs: counted,
  mode,
}: { entries: Metrics['pareto'] } & Pick<Metrics, 'runs' | 'mode'>): ReactNode {
  const most = entries[0]?.runs ?? 1;
  return (
    <Panel title="What goes wrong most" hint="A step counts once a run" flush>
      <Table
        label="Pareto"
        rows={entries}
        empty={
          counted ? (
            <Empty title={`No step failed in ${plural(counted, `${mode} run`)}`} />
          ) : (
            <Empty title={`No ${mode} runs`} actions={<SimulatedInstead />} />
          )
        }
        columns={[
          {
            title: 'Step',
            width: '44%',
            cell: ({ step, procedure, case: name }) => (
              <>
                <p>{step}</p>
                {procedure && name && <CaseLink procedure={procedure} name={name} />}
              </>
            ),
          },
          {
            title: 'Bar',
            head: null,
            cell: ({ runs, errors }) => (
              <Meter
                label={`${runs - errors} failed, ${errors} by an error`}
                total={most}
                parts={[
                  ['bad', runs - errors],
                  ['warn', errors],
                ]}
              />
            ),
          },
          { title: 'Runs', width: 70, end: true, cell: ({ runs }) => <strong>{runs}</strong> },
          { title: 'Share', width: 80, end: true, cell: ({ share }) => percent(share) },
          { title: 'Cumulative', width: 100, end: true, cell: ({ cumulative }) => percent(cumulative) },
        ]}
      />
    </Panel>
  );
}
