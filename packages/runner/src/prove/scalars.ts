import { addDecimal, type Bounds, type NumberType } from '@benchchain/schema';
import RandExp from 'randexp';
import { OUT_OF_RANGE } from '../measure.js';

/** All that a point can give, beyond what its type says. */
export interface Domain {
  min?: number;
  max?: number;
  options?: readonly string[];
}

export function isWithin(value: number, { min = -Infinity, max = Infinity }: Domain): boolean {
  return value >= min && value <= max && Math.abs(value) < OUT_OF_RANGE;
}

/** A limit, and the nearest values on either side of it: for a number, in its twelfth digit. */
function around(limit: number, whole: boolean): number[] {
  if (whole) return [Math.floor(limit), Math.ceil(limit), Math.ceil(limit) - 1, Math.floor(limit) + 1];
  const step = Number(`1e${limit === 0 ? -18 : Math.floor(Math.log10(Math.abs(limit))) - 11}`);
  return [limit, addDecimal(limit, -step), addDecimal(limit, step)];
}

/** Whatever verdicts the domain allows are among these. One between the limits comes first. */
export function numbersFor(all: readonly Bounds[], type: NumberType, domain: Domain): number[] {
  if (type.values) return Object.values(type.values).filter((value) => isWithin(value, domain));
  const isNumber = (value: unknown): value is number => typeof value === 'number';
  const limits = all
    .flatMap(({ min, max, above, below, expect, not }) => [min, max, above, below, expect, not])
    .filter(isNumber);
  const whole = type.type === 'integer';
  const ends = [domain.min, domain.max].filter(isNumber).flatMap((end) => (whole ? around(end, true) : end));
  const sorted = limits.toSorted((a, b) => a - b);
  const middles = sorted.slice(1).map((limit, index) => limit / 2 + (sorted[index] as number) / 2);
  const near = limits.flatMap((limit) => around(limit, whole));
  const values = [...(whole ? [] : middles), ...near, ...(limits.length > 0 ? [] : [1]), ...ends];
  return [...new Set(values)].filter((value) => isWithin(value, domain) && (!whole || Number.isSafeInteger(value)));
}

const LONGEST_EXAMPLE = 10_000;

/** The shortest and a longer text that the pattern may match, the same each time. */
function examplesOf(pattern: string): string[] {
  try {
    const generator = new RandExp(pattern.replace(/^\(\?[ims]+\)/, ''));
    generator.max = 2;
    const picks = [
      (low: number) => low,
      (low: number, high: number) => Math.min(high, low + 1),
      (_: number, high: number) => high,
    ];
    return picks.map((pick) => Object.assign(generator, { randInt: pick }).gen().slice(0, LONGEST_EXAMPLE));
  } catch {
    // RE2 takes a few patterns that the generator does not. Those checks are reported as not steered.
    return [];
  }
}

export function textsFor(all: readonly Bounds[], { options }: Domain): string[] {
  if (options) return [...options];
  const named = all.flatMap(({ expect, not, matches }) => [
    expect,
    not,
    ...(matches === undefined ? [] : examplesOf(matches)),
  ]);
  const near = named.flatMap((text) =>
    typeof text === 'string' ? [text, `${text}0`, text.slice(0, -1), text.toUpperCase()] : [],
  );
  return [...new Set([...near, 'text', '?', ''])];
}
