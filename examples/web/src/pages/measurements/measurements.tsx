import { describeBounds, formatQuantity } from '@benchchain/schema';
import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import type { Args, Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { SearchInput } from '../../forms/inputs.js';
import { Badge, OutcomeBadge } from '../../ui/badge.js';
import { RunLink } from '../../ui/cells.js';
import { Stats } from '../../ui/facts.js';
import { rounded } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, useLocation, useParam } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Folded, Page, Panel } from '../../ui/page.js';
import { searchFor } from '../../ui/search.js';
import { Table } from '../../ui/table.js';
import { Filters, SimulatedInstead, useFilter } from '../runs/filters.js';
import { Histogram, Trend } from './charts.js';
import { OtherLimits } from './other-limits.js';

type Measurement = Fields<'get_metrics'>['measurements'][number];

const KEYS = ['mode', 'procedure', 'release', 'since'] as const;

function placeOf({ case: name, row, procedure }: Measurement): string {
  return `${name ?? procedure ?? ''}${row ? `, row ${row}` : ''}`;
}

function index(capability: number | null): string {
  return capability?.toFixed(2) ?? '–';
}

function limitsOf({ low, high, unit }: Measurement): string {
  return describeBounds({ min: low ?? undefined, max: high ?? undefined }, { type: 'number', unit });
}

export function MeasurementsPage(): ReactNode {
  const { path, params } = useLocation();
  const [search, setSearch] = useParam('point');
  const filter = useFilter(KEYS);
  const read = useRead('get_metrics', { ...filter, weakest_first: true, ...ALL }, { keep: true });
  const matches = searchFor(search ?? '');
  const found = read.data?.measurements.filter((item) => matches(`${item.point} ${placeOf(item)}`)) ?? [];
  const chosen = found.find(({ id }) => id === params.id) ?? found[0];
  return (
    <Page title="Measurements" about="Every numeric check over time, against its limits. The least capable come first.">
      <Filters keys={KEYS} real>
        <SearchInput label="Data point or test case" value={search} onChange={setSearch} />
      </Filters>
      {chosen && !read.isPlaceholderData && <Detail filter={filter} id={chosen.id} />}
      <Loaded read={read}>
        {({ mode }) => (
          <div className="panel">
            <Table
              label="Measurements"
              rows={found}
              empty={
                <Empty
                  icon={ChartSpline}
                  title={`No ${mode} run has such a measurement`}
                  actions={<SimulatedInstead />}
                >
                  Trends, histograms and capability appear once a check has read a number.
                </Empty>
              }
              columns={[
                {
                  title: 'Data point',
                  width: '18%',
                  cell: (item) => (
                    <Link
                      className="mono"
                      to={href(path, { ...params, id: item.id })}
                      aria-current={item === chosen || undefined}
                      onClickCapture={({ currentTarget }) => currentTarget.closest('.page')?.scrollTo(0, 0)}
                    >
                      {item.point}
                    </Link>
                  ),
                },
                { title: 'Test case', width: '26%', cell: placeOf },
                { title: 'Limits', width: '18%', cell: (item) => <code>{limitsOf(item)}</code> },
                { title: 'n', end: true, cell: ({ n }) => n },
                { title: 'Mean', end: true, cell: ({ mean }) => rounded(mean) },
                { title: 'Std dev', end: true, cell: ({ stdev }) => rounded(stdev, 3) },
                { title: 'Cpk', end: true, cell: ({ cpk }) => index(cpk) },
                { title: 'Ppk', end: true, cell: ({ ppk }) => index(ppk) },
                { title: 'Failed', end: true, cell: ({ failed }) => (failed ? <Badge tone="bad">{failed}</Badge> : 0) },
              ]}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Detail({
  filter,
  id,
}: {
  filter: Pick<Args<'get_metrics'>, (typeof KEYS)[number]>;
  id: Measurement['id'];
}): ReactNode {
  return (
    <Loaded read={useRead('measurement_values', { ...filter, id }, { keep: true })}>
      {(series) => {
        const {
          point,
          unit,
          n,
          mean,
          stdev,
          cpk,
          ppk,
          failed,
          condition,
          limits_changed,
          procedure,
          case: name,
        } = series.measurement;
        return (
          <>
            <Panel
              title={<code>{point}</code>}
              hint={[placeOf(series.measurement), condition].filter(Boolean).join(' · ')}
            >
              <Stats
                of={{
                  Readings: n,
                  Mean: `${rounded(mean)} ${unit ?? ''}`,
                  'Std dev': `${rounded(stdev, 3)} ${unit ?? ''}`,
                  Cpk: index(cpk),
                  Ppk: index(ppk),
                  Failed: failed,
                }}
              />
              {limits_changed && <Notice>The limits changed in this time. Cpk and Ppk use the latest.</Notice>}
              <div className="chart-pair">
                <Trend {...series} />
                <Histogram {...series} />
              </div>
            </Panel>
            <Folded
              title="Try other limits"
              hint={`On every reading of it in ${name ?? procedure}. Nothing is changed.`}
            >
              <OtherLimits
                key={id}
                unit={unit ?? undefined}
                scope={{ ...filter, point, procedure, case: name ?? undefined }}
              />
            </Folded>
            <Folded title="Readings" hint="Newest first" flush>
              <Table
                label="Readings"
                rows={series.values.toReversed()}
                columns={[
                  { title: 'Run', cell: (item) => <RunLink {...item} /> },
                  { title: 'Value', cell: ({ value }) => <code>{formatQuantity(value, unit)}</code> },
                  {
                    title: 'Result',
                    cell: ({ passed }) => passed !== null && <OutcomeBadge outcome={passed ? 'passed' : 'failed'} />,
                  },
                ]}
              />
            </Folded>
          </>
        );
      }}
    </Loaded>
  );
}
