import { groupBy } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { CauseCode } from './causes.js';
import type { PastFailure } from './failures.js';
import { type Surroundings, Timeline, type Track } from './timeline.js';

/** This many different units failing in a row are unlikely all to be bad. */
const SUSPICIOUS_UNITS = 3;

/** A value outside its limits may be anyone's fault, so history decides. */
const OPEN: readonly CauseCode[] = ['out-of-limits', 'simulated-value', 'judged-by-operator'];

export function refine(cause: CauseCode, around: Surroundings | undefined): CauseCode {
  if (!around || !OPEN.includes(cause)) return cause;
  const { result, nearby, lastPass, unitsInARow, unitFlips } = around;
  const passes = nearby.filter(({ outcome, meaning }) => outcome === 'passed' && meaning === result.meaning);
  if (lastPass && lastPass.meaning !== result.meaning && passes.length === 0) return 'definition-changed';
  if (cause === 'simulated-value') return cause;
  if (unitFlips) return 'intermittent';
  if (unitsInARow >= SUSPICIOUS_UNITS) return lastPass || passes.length > 0 ? 'every-unit' : 'never-passed';
  return cause === 'out-of-limits' && passes.some(({ serial }) => serial !== result.serial)
    ? 'unit-among-passes'
    : cause;
}

export function trackOf({ procedure, name, mode, bench }: PastFailure): Track | undefined {
  return procedure === null || name === null ? undefined : { procedure, name, mode, bench };
}

/** Each failure with the cause that its history points to. */
export async function diagnose(source: Source, failures: readonly PastFailure[]): Promise<PastFailure[]> {
  const refined = new Map<PastFailure, CauseCode>();
  const open = failures.filter((failure) => OPEN.includes(failure.cause) && trackOf(failure));
  for (const group of groupBy(open, (failure) => JSON.stringify(trackOf(failure))).values()) {
    const period = { since: group[0].started_at, until: (group.at(-1) as PastFailure).started_at };
    const timeline = await Timeline.load(source, trackOf(group[0]) as Track, period);
    for (const [id, ofRun] of groupBy(group, ({ run_id }) => run_id)) {
      const around = timeline.around(id);
      for (const failure of ofRun) refined.set(failure, refine(failure.cause, around));
    }
  }
  return failures.map((failure) => ({ ...failure, cause: refined.get(failure) ?? failure.cause }));
}
