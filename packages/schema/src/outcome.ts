/** Worst first. `error` means the bench or the test broke; `failed` means the unit did. */
export const OUTCOMES = ['interrupted', 'aborted', 'error', 'failed', 'passed', 'done', 'skipped'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The one roll-up, from steps to a case and from cases to a run. */
export function worse(a: Outcome, b: Outcome): Outcome {
  return OUTCOMES.indexOf(a) <= OUTCOMES.indexOf(b) ? a : b;
}

export function rollUp(outcomes: Iterable<Outcome>): Outcome {
  let worst: Outcome = 'skipped';
  for (const outcome of outcomes) worst = worse(worst, outcome);
  return worst;
}

/** Whether nothing went wrong. Only `passed` also says that something was judged. */
export function isSound(outcome: Outcome): boolean {
  return outcome === 'passed' || outcome === 'done';
}
