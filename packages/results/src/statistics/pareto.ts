import { groupBy } from '@benchchain/schema';
import { distinct } from '../collections.js';
import { clip } from '../run/wording.js';
import type { PastFailure } from '../triage/failures.js';

export interface ParetoEntry {
  procedure: string | null;
  case: string | null;
  step: string;
  /** Runs in which it went wrong. */
  runs: number;
  units: number;
  /** Of `runs`, those in which the bench or the test broke there. */
  errors: number;
  share: number;
  cumulative: number;
}

/** What goes wrong most. A step counts once a run, however many rows it failed in. */
export function paretoOf(failures: readonly PastFailure[]): ParetoEntry[] {
  const counted = failures.filter(({ outcome }) => outcome === 'failed' || outcome === 'error');
  const entries = [
    ...groupBy(counted, ({ procedure, name, sentence }) => JSON.stringify([procedure, name, sentence])).values(),
  ]
    .map((group) => ({
      ...{ procedure: group[0].procedure, case: group[0].name, step: clip(group[0].sentence) },
      runs: distinct(group, ({ run_id }) => run_id).length,
      units: distinct(group, ({ serial }) => serial).length,
      errors: distinct(group, ({ run_id, outcome }) => (outcome === 'error' ? run_id : null)).length,
    }))
    .sort((a, b) => b.runs - a.runs);
  const total = entries.reduce((sum, { runs }) => sum + runs, 0);
  let so_far = 0;
  return entries.map((entry) => {
    so_far += entry.runs;
    return { ...entry, share: entry.runs / total, cumulative: so_far / total };
  });
}
