import type { Limits } from '../run/numbers.js';

/** Each is null where it is not defined. */
export interface Capability {
  n: number;
  mean: number | null;
  /** The sample standard deviation. */
  stdev: number | null;
  min: number | null;
  max: number | null;
  /** From the mean moving range, so from the variation between one value and the next. */
  cpk: number | null;
  /** From `stdev`, so from all the variation. */
  ppk: number | null;
}

/** d2 for ranges of two values. */
const D2 = 1.128;

function sum(values: readonly number[], term: (value: number, index: number) => number): number {
  return values.reduce((total, value, index) => total + term(value, index), 0);
}

/** `values` are in time order. With one limit, the indices are those of that side. */
export function capabilityOf(values: readonly number[], { low, high }: Limits = {}): Capability {
  const n = values.length;
  const [first] = values;
  if (first === undefined) return { n, mean: null, stdev: null, min: null, max: null, cpk: null, ppk: null };
  // Measured from the first value, a small spread keeps its digits beside a large offset, and a constant has none.
  const offset = sum(values, (value) => value - first) / n;
  const mean = first + offset;
  const stdev = n > 1 ? Math.sqrt(sum(values, (value) => (value - first - offset) ** 2) / (n - 1)) : null;
  const within =
    n > 1 ? sum(values, (value, index) => Math.abs(value - (values[index - 1] ?? value))) / (n - 1) / D2 : null;
  const margin = Math.min((high ?? Infinity) - mean, mean - (low ?? -Infinity));
  const index = (sigma: number | null): number | null =>
    sigma && Number.isFinite(margin) ? margin / (3 * sigma) : null;
  const min = values.reduce((a, b) => Math.min(a, b));
  const max = values.reduce((a, b) => Math.max(a, b));
  return { n, mean, stdev, min, max, cpk: index(within), ppk: index(stdev) };
}

export interface Bin {
  from: number;
  to: number;
  count: number;
}

export function histogramOf(values: readonly number[]): Bin[] {
  const { min, max } = capabilityOf(values);
  if (min === null || max === null) return [];
  const size = max > min ? Math.min(40, Math.ceil(Math.sqrt(values.length))) : 1;
  const width = (max - min) / size;
  const bins = Array.from(
    { length: size },
    (_, at): Bin => ({ from: min + at * width, to: min + (at + 1) * width, count: 0 }),
  );
  for (const value of values) (bins[Math.min(size - 1, Math.floor((value - min) / (width || 1)))] as Bin).count++;
  return bins;
}

export interface Trend {
  /** The change from one value to the next. */
  slope: number;
  /** The line's value at the last position. */
  level: number;
  /** The slope in standard errors. */
  strength: number;
}

/** The least-squares line through at least three values. */
export function trendOf(values: readonly number[]): Trend {
  const n = values.length;
  const mean = capabilityOf(values).mean ?? 0;
  const middle = (n - 1) / 2;
  const spread = sum(values, (_, index) => (index - middle) ** 2);
  const slope = sum(values, (value, index) => (index - middle) * (value - mean)) / spread;
  const residue = sum(values, (value, index) => (value - mean - slope * (index - middle)) ** 2);
  return {
    slope,
    level: mean + slope * middle,
    strength: Math.abs(slope) / Math.sqrt(residue / (n - 2) / spread) || 0,
  };
}
