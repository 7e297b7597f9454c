import type { Store } from '@benchchain/operations';
import { quote, refuse } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { reportPath } from '../run/open.js';
import { recordedIdOf } from '../suites/tickets.js';

/** A run that has ended and can be trusted; by default the latest. */
export async function endedRun({ database }: Source, store: Store, wanted: string | undefined): Promise<RunRow> {
  const id = wanted === undefined ? undefined : recordedIdOf(store, wanted);
  const runs = database.selectFrom('runs').selectAll();
  const run = await (id === undefined
    ? runs.orderBy('id', 'desc').limit(1)
    : runs.where('id', '=', id)
  ).executeTakeFirst();
  if (run?.problem)
    refuse('findings', `Run ${run.id} cannot be trusted. ${run.problem}`, 'Restore its folder from a copy.');
  if (run) return run;
  const active = store.runs.active();
  if (active && (id ?? active) === active)
    refuse('busy', `Run ${active} is still going.`, 'get_result waits for its end.');
  return id === undefined
    ? refuse('not-found', 'No run has been recorded in this workspace.', 'Start one with run_suite.')
    : refuse('not-found', `There is no run ${quote(id)}.`, 'list_runs names them.');
}

export function linkTo({ run_id, section }: { run_id: string; section: number }): string {
  return reportPath(run_id) + (section ? `#case-${section}` : '');
}
