import { summaryOf } from '@benchchain/runner';
import type { Actor, DeviceIdentity, Mode, Origin, Outcome } from '@benchchain/schema';
import { reportPath, type ShownRun, verdictOf } from './open.js';
import { type Counts, cautionsOf, caveatsOf, clip, countsText, starterLabel } from './wording.js';

/** What is said of a run before its test cases. */
export interface RunOverview {
  run_id: string;
  outcome: Outcome | 'running';
  mode: Mode;
  partial: boolean;
  counts: Counts;
  /** Test case runs that were planned. */
  planned: number;
  serial?: string;
  serial_origin?: Origin;
  started_at: string;
  finished_at?: string;
  started_by: Pick<Actor, 'kind' | 'name'>;
  bench?: string;
  station?: string;
  operator?: string;
  part?: string;
  suite?: string;
  plan?: string;
  release?: string;
  labels?: Record<string, string>;
  devices: DeviceIdentity[];
  /** What went wrong outside the test cases, and what limits the verdict. */
  notes: string[];
  report?: string;
}

const MOST_NOTES = 8;

export function notesOf({ record, problem, going }: ShownRun, faults: readonly string[]): string[] {
  const untrusted = problem ? [`This record cannot be trusted. ${problem}`] : [];
  return [...untrusted, ...caveatsOf(record.header), ...cautionsOf(record), ...(going ? [] : faults)];
}

export function overviewOf(run: ShownRun): RunOverview {
  const { id, mode, partial, counts, total, started_by, notes, ...summary } = summaryOf(run.record);
  const { serial, serial_origin, started_at, finished_at, bench, station, operator, part, suite, plan } = summary;
  const all = notesOf(run, notes);
  const more = all.length > MOST_NOTES ? [`${all.length - MOST_NOTES} more notes are in the report.`] : [];
  return {
    run_id: id,
    outcome: verdictOf(run),
    ...{ mode, partial, counts: run.going ? { ...counts, interrupted: undefined } : counts, planned: total },
    ...{ serial, serial_origin, started_at, finished_at, started_by: { kind: started_by.kind, name: started_by.name } },
    ...{ bench, station, operator, part, suite, plan, release: summary.release, labels: summary.labels },
    devices: summary.devices,
    notes: [...all.slice(0, MOST_NOTES).map((note) => clip(note)), ...more],
    report: finished_at && reportPath(id),
  };
}

export function overviewText(run: RunOverview): string {
  const serial = run.serial && `${run.serial}${run.serial_origin === 'assistant' ? ' (set by the assistant)' : ''}`;
  const { bench, station, operator, part, suite, plan, release } = run;
  const facts = Object.entries({ unit: serial, bench, station, operator, part, suite, plan, release })
    .concat(Object.entries(run.labels ?? {}))
    .flatMap(([name, value]) => (value ? `${name} ${value}` : []));
  const devices = run.devices.flatMap(({ name, identity }) => (identity ? `${name}: ${identity}` : []));
  return [
    `${run.outcome.toUpperCase()}: ${run.mode} run ${run.run_id}, ${countsText(run.counts)} of ${run.planned}.`,
    ...run.notes,
    `Started ${run.started_at} by ${[starterLabel(run.started_by), ...facts].join('; ')}.`,
    ...(devices.length ? [`Devices: ${devices.join('; ')}.`] : []),
    ...(run.report ? [`Report: ${run.report}`] : []),
  ].join('\n');
}
