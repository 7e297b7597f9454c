import type { ReactNode } from 'react';
import type { Fields } from '../api/operations.js';
import { Badge, OutcomeBadge } from '../ui/badge.js';
import { href, Link } from '../ui/location.js';
import { Table } from '../ui/table.js';
import { Gauge } from './gauge.js';

export type Section = Fields<'run_steps'>['sections'][number];
export type RanStep = Section['steps'][number];
type Detail = RanStep['details'][number];

export interface StepRow {
  step: RanStep;
  /** A step that did several things has a row for each, and only the first names it. */
  first: boolean;
  detail?: Detail;
}

export function rowsOf(steps: readonly RanStep[]): StepRow[] {
  return steps.flatMap((step): StepRow[] => {
    const shown = step.details.filter(({ type }) => type !== 'answer' || step.details.length === 1);
    return shown.length > 0
      ? shown.map((detail, index) => ({ step, detail, first: index === 0 }))
      : [{ step, first: true }];
  });
}

function StepCell({ step: { text, message }, first, detail }: StepRow): ReactNode {
  return (
    first && (
      <>
        <p className="prose">{text}</p>
        {detail?.passed !== false && <p className="muted prose">{message}</p>}
      </>
    )
  );
}

function ValueCell({ detail, mode }: { detail: Detail; mode?: string }): ReactNode {
  const value = (
    <span className={detail.passed === false ? 'mono toned' : 'mono'} data-tone="bad">
      {detail.actual}
    </span>
  );
  return (
    <>
      {detail.passed === undefined ? value : <strong>{value}</strong>}{' '}
      {detail.type === 'reading' && typeof detail.value === 'number' && mode ? (
        <Link to={href('/measurements', { point: detail.point, mode })}>{detail.subject}</Link>
      ) : (
        detail.type !== 'answer' && <span className="muted">{detail.subject}</span>
      )}
    </>
  );
}

/** Steps with what each read, its limits and who gave it. With `mode`, a reading links to its trend. */
export function StepTable({
  label,
  rows,
  mode,
}: {
  label: string;
  rows: readonly StepRow[];
  mode?: string;
}): ReactNode {
  return (
    <Table
      label={label}
      rows={rows}
      empty={<p className="panel-body muted">No step has run.</p>}
      columns={[
        { title: 'Result', width: 104, cell: ({ step, first }) => first && <OutcomeBadge outcome={step.outcome} /> },
        { title: 'Step', width: '30%', cell: (row) => <StepCell {...row} /> },
        { title: 'Value', width: '21%', cell: ({ detail }) => detail && <ValueCell detail={detail} mode={mode} /> },
        { title: 'Limits', cell: ({ detail }) => <span className="mono">{detail?.expected}</span> },
        {
          title: 'Position',
          head: null,
          width: 136,
          cell: ({ detail }) =>
            detail?.type === 'reading' &&
            typeof detail.value === 'number' && (
              <Gauge
                value={detail.value}
                low={detail.bounds?.min ?? detail.bounds?.above}
                high={detail.bounds?.max ?? detail.bounds?.below}
                passed={detail.passed}
              />
            ),
        },
        {
          title: 'From',
          width: 110,
          cell: ({ detail }) =>
            detail && (
              <span title={detail.by}>
                <Badge tone={detail.origin === 'assistant' ? 'agent' : 'plain'}>
                  {[detail.origin, ...(detail.marks ?? [])].join(', ')}
                </Badge>
              </span>
            ),
        },
      ]}
    />
  );
}
