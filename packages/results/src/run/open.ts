import type { Snapshot } from '@benchchain/chain';
import type { Store } from '@benchchain/operations';
import { type RunRecord, redactRecord } from '@benchchain/runner';
import { type Outcome, refuse } from '@benchchain/schema';
import { recordedIdOf } from '../suites/tickets.js';
import type { Integrity } from './integrity.js';
import { loadRun } from './load.js';
import { marksOf, withMarks } from './marks.js';
import { namesOf } from './names.js';

/** A run as it may be shown. */
export interface ShownRun extends Integrity {
  /** Redacted. */
  record: RunRecord;
  /** Not redacted: it is for types and marks, and never for showing. */
  snapshot: Snapshot;
  going?: boolean;
}

/** The id of the run that is meant: the latest by default. The id that a run had in the queue leads to it too. */
export function resolveRunId(store: Store, id: string | undefined): string {
  if (id !== undefined) return recordedIdOf(store, id);
  return (
    store.runs.active() ??
    store.runs.ids().at(-1) ??
    refuse('not-found', 'No run has been recorded in this workspace.', 'Start one with start_dry_run or run_suite.')
  );
}

export async function openRun(store: Store, wanted: string | undefined): Promise<ShownRun> {
  const marks = marksOf(await store.model());
  const id = resolveRunId(store, wanted);
  const active = store.runs.active() === id;
  const { record, snapshot: recorded, integrity } = await loadRun(store, id, active);
  const snapshot = withMarks(recorded, marks, namesOf(store), record.header.started_at);
  const going = active && record.finished_at === undefined;
  return { record: redactRecord(record, snapshot), snapshot, going, ...integrity };
}

/** A record that was tampered with proves nothing, whatever it claims. */
export function verdictOf({ record, problem, going }: ShownRun): Outcome | 'running' {
  return problem ? 'error' : going ? 'running' : record.outcome;
}

export function reportPath(id: string): string {
  return `runs/${id}/report.html`;
}
