import type { Names } from '@benchchain/chain';
import { type Actor, listed, type Mode, type Outcome } from '@benchchain/schema';
import type { RunRow } from '../database/tables.js';
import { type Counts, countsText, starterLabel } from '../run/wording.js';

/** One run in a list. */
export interface ListedRun {
  run_id: string;
  outcome: Outcome | 'running';
  mode: Mode;
  started_at?: string;
  /** The suite, or the procedures, by today's names. */
  title: string;
  counts: Counts;
  started_by: Pick<Actor, 'kind' | 'name'>;
  partial?: boolean;
  serial?: string;
  bench?: string;
  station?: string;
  release?: string;
  labels?: Record<string, string>;
  /** Why the record cannot be trusted. */
  problem?: string;
}

export function listedRun(row: RunRow, names: Names): ListedRun {
  const { id, outcome, mode, started_at, suite } = row;
  const procedures = (JSON.parse(row.procedures) as string[]).map((name) =>
    names.current('procedure', name, started_at),
  );
  const optional = (['serial', 'bench', 'station', 'release', 'problem'] as const).flatMap((key) =>
    row[key] === null ? [] : [[key, row[key]]],
  );
  return {
    ...{ run_id: id, outcome, mode, started_at },
    title: suite === null ? listed(procedures, 3) : names.current('suite', suite, started_at),
    counts: JSON.parse(row.counts),
    started_by: { kind: row.starter_kind, name: row.starter },
    ...(row.partial === 1 && { partial: true }),
    ...(row.labels !== '{}' && { labels: JSON.parse(row.labels) }),
    ...Object.fromEntries(optional),
  };
}

export function listedRunText(run: ListedRun): string {
  const { serial, bench, station, release, labels } = run;
  const facts = Object.entries({ unit: serial, bench, station, release })
    .concat(Object.entries(labels ?? {}))
    .flatMap(([name, value]) => (value ? `${name} ${value}` : []));
  const mode = `${run.mode}${run.partial ? ', partial' : ''}`;
  const counts = run.outcome === 'running' ? [] : [run.problem ?? countsText(run.counts)];
  return `${run.run_id} ${run.outcome} (${mode}) ${run.title}: ${[...counts, ...facts, `by ${starterLabel(run.started_by)}`].join('; ')}`;
}
