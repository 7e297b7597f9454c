import type { RunEvent } from '@benchchain/schema';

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

export function trackProgress(progress: Progress, event: RunEvent): void {
  if (event.type === 'procedure_started') progress.procedure = event.procedure;
  else if (event.type === 'case_started') Object.assign(progress, { case: event.name, row: event.row });
  else if (event.type === 'case_finished') {
    if (!event.retried && event.outcome !== 'skipped') progress.done++;
    progress.case = progress.row = undefined;
  }
}

export function describeProgress({ done, total, case: name, row, step }: Progress): string {
  const where = name === undefined ? '' : `, in "${name}"${row ? ` row ${row}` : ''}`;
  return `${done} of ${total} test case runs done${where}${step === undefined ? '' : `, at "${step}"`}`;
}
