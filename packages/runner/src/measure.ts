import {
  type Bounds,
  describeBounds,
  formatValue,
  isRecord,
  type Mode,
  type Outcome,
  type Problem,
  quote,
  type Reading,
  toValue,
  unitOfType,
  type ValueType,
} from '@benchchain/schema';
import { judge } from './judge.js';
import type { Served } from './point-server.js';

/** How a step, or a part of one, came out. */
export interface Verdict {
  outcome: Outcome;
  message?: string;
}

export const DONE: Verdict = { outcome: 'done' };
export const PASSED: Verdict = { outcome: 'passed' };

export interface Measurand {
  name: string;
  type: ValueType;
  bounds: Bounds | undefined;
}

const LONGEST_SHOWN = 400;

/** From here on a number is what a meter shows when it is out of range, also where someone has typed it in. */
export const OUT_OF_RANGE = 9.899e37;

/** Gives what was served its type and judges it. This is the only place where a reading can come to pass. */
export function measure(
  { name, type, bounds }: Measurand,
  served: Served,
  mode: Mode,
  t: number,
): { reading: Reading; verdict: Verdict } {
  const problems: Problem[] = [];
  const typed = served.overload ? undefined : toValue(type, served.value, problems);
  const value = typeof typed === 'number' && Math.abs(typed) >= OUT_OF_RANGE ? undefined : typed;
  const { origin, by, marks } = served;
  const reading: Reading = {
    type: 'reading',
    point: name,
    value: value ?? null,
    unit: unitOfType(type),
    origin,
    by,
    t,
    marks,
    bounds,
  };
  const conclude = (verdict: Verdict): { reading: Reading; verdict: Verdict } => {
    if (bounds) reading.passed = verdict.outcome === 'passed';
    return { reading, verdict };
  };
  if (value === undefined) reading.raw = served.raw ?? (served.overload ? 'overload' : quote(served.value));
  const unusable = bounds && noEvidence(served, mode);
  if (unusable) return conclude({ outcome: 'error', message: `${name} ${unusable}` });
  if (served.overload && bounds?.overload) return conclude(PASSED);
  if (value === undefined) {
    const cause = problems[0]?.message ?? `The instrument was out of range (${reading.raw}).`;
    return conclude({ outcome: 'error', message: `${name} gave no valid reading. ${cause}` });
  }
  if (!bounds) return conclude(DONE);
  if (judge(bounds, value)) return conclude(PASSED);
  const shown = formatValue(value, type);
  const actual = shown.length > LONGEST_SHOWN ? `${shown.slice(0, LONGEST_SHOWN)}…` : shown;
  return conclude({ outcome: 'failed', message: `${name} was ${actual}; expected ${describeBounds(bounds, type)}.` });
}

/** Why something served cannot be judged in this run, if it cannot. */
export function noEvidence(served: Pick<Served, 'origin' | 'defaulted'>, mode: Mode): string | undefined {
  if (mode !== 'real' || !(served.origin === 'simulation' || served.defaulted)) return undefined;
  return `came from a ${served.defaulted ? 'default' : 'simulation'}, which is no evidence in a real run.`;
}

/** Parts the occurrences that a `collect` heard into their values and their moments, keeping those in the window. */
export function splitOccurrences(served: Served, windowMs: number): { served: Served; moments?: number[] } {
  const heard = served.value;
  const isOccurrence = (item: unknown): item is { at_ms: number; value: unknown } =>
    isRecord(item) && Number.isFinite(item.at_ms);
  if (!Array.isArray(heard) || !heard.every(isOccurrence))
    return { served: { ...served, value: undefined, raw: quote(heard) } };
  const inWindow = heard.filter(({ at_ms }) => at_ms <= windowMs);
  return {
    served: { ...served, value: inWindow.map(({ value }) => value) },
    moments: inWindow.map(({ at_ms }) => at_ms),
  };
}
