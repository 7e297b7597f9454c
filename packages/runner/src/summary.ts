import type { DeviceIdentity, Origin, Outcome, RunHeader } from '@benchchain/schema';
import type { RunRecord } from './record.js';

export interface CaseSummary {
  procedure: string;
  name: string;
  row: number | null;
  outcome: Outcome;
  /** Present where it took more than one. */
  attempts?: number;
}

/** The content of `run.json`. */
export interface RunSummary extends RunHeader {
  outcome: Outcome;
  finished_at?: string;
  serial?: string;
  serial_origin?: Origin;
  devices: DeviceIdentity[];
  /** Whether the run ended with every clean-up step and the safe state confirmed. */
  cleanup_confirmed: boolean;
  counts: Partial<Record<Outcome, number>>;
  /** What went wrong outside the cases. */
  notes: string[];
  cases: CaseSummary[];
}

export function summaryOf(record: RunRecord): RunSummary {
  const { header, outcome, finished_at, serial, devices, procedures, incidents, safe_state } = record;
  const attempts = procedures.flatMap((procedure) => procedure.cases);
  const cases = attempts
    .filter(({ retried }) => !retried)
    .map(({ procedure, name, row, outcome, attempt = 1 }) => ({
      procedure,
      name,
      row,
      outcome,
      attempts: attempt > 1 ? attempt : undefined,
    }));
  const counts: RunSummary['counts'] = {};
  for (const testCase of cases) counts[testCase.outcome] = (counts[testCase.outcome] ?? 0) + 1;
  const cleanup = [
    ...attempts.flatMap(({ steps }) => steps.filter(({ phase }) => phase === 'after')),
    ...procedures.flatMap(({ after }) => after),
  ];
  const confirmed = cleanup.every((step) => ['passed', 'done', 'failed'].includes(step.outcome));
  const faults = procedures
    .flatMap(({ before, after }) => [...before, ...after])
    .filter((step) => step.message && step.outcome !== 'skipped');
  return {
    ...header,
    outcome,
    finished_at,
    serial: serial?.serial,
    serial_origin: serial?.origin,
    devices,
    cleanup_confirmed: finished_at !== undefined && confirmed && safe_state?.confirmed !== false,
    counts,
    notes: [
      ...faults.map((step) => `${step.text}: ${step.message}`),
      ...incidents.map(({ message }) => message),
      ...(safe_state?.confirmed === false
        ? [`The safe state was not confirmed. ${safe_state.message ?? ''}`.trim()]
        : []),
      ...(finished_at === undefined ? ['The run was interrupted, clean-up not confirmed.'] : []),
    ],
    cases,
  };
}
