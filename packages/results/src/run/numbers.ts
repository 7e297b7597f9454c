import { fieldValue } from '@benchchain/runner';
import type { Bounds, Value } from '@benchchain/schema';

export interface Limits {
  low?: number;
  high?: number;
}

/** A number within a reading, and the limits that it was held to. */
export interface Measured extends Limits {
  /** The field of a record that holds it. */
  field?: string;
  value: number;
  /** What it was held to: of a record, the criteria of its own field. */
  bounds?: Bounds;
}

export function limitsOf({ min, above, max, below }: Bounds = {}): Limits {
  return {
    low: min !== undefined && above !== undefined ? Math.max(min, above) : (min ?? above),
    high: max !== undefined && below !== undefined ? Math.min(max, below) : (max ?? below),
  };
}

/** The numbers in a value: itself, the entries of a list, or those fields of a record that have limits. */
export function numbersIn(value: Value | null | undefined, bounds: Bounds | undefined): Measured[] {
  if (typeof value === 'number') {
    const { low, high } = limitsOf(bounds);
    return [{ value, low, high, bounds }];
  }
  if (Array.isArray(value)) return value.flatMap((entry) => numbersIn(entry, bounds));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(bounds?.fields ?? {}).flatMap(([path, inner]) =>
    numbersIn(fieldValue(value, path), inner)
      .filter(({ low, high }) => low !== undefined || high !== undefined)
      .map((number) => ({ ...number, field: number.field ? `${path}:${number.field}` : path })),
  );
}

/** A computed number for people. Fields keep all its digits. */
export function rounded(value: number, digits = 6): string {
  return String(Number(value.toPrecision(digits)));
}
