import type { Outcome, RunEvent } from '@benchchain/schema';

/** How far a run has got. Each variants row counts as a case run of its own. */
export interface Progress {
  done: number;
  total: number;
  procedure?: string;
  case?: string;
  row?: number | null;
  /** The line that was last started. */
  step?: string;
}

/** A case run that was skipped or cut short has not been done. */
export function countsAsDone(outcome: Outcome): boolean {
  return outcome !== 'skipped' && outcome !== 'aborted' && outcome !== 'interrupted';
}

export function trackProgress(progress: Progress, event: RunEvent): void {
  if (event.type === 'procedure_started') progress.procedure = event.procedure;
  else if (event.type === 'case_started') Object.assign(progress, { case: event.name, row: event.row });
  else if (event.type === 'case_finished') {
    if (!event.retried && countsAsDone(event.outcome)) progress.done++;
    progress.case = progress.row = undefined;
  }
}

export function describeProgress({ done, total, case: name, row, step }: Progress): string {
  const where = name === undefined ? '' : `, in "${name}"${row ? ` row ${row}` : ''}`;
  return `${done} of ${total} test case runs done${where}${step === undefined ? '' : `, at "${step}"`}`;
}
