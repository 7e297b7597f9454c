import { matchesPattern } from '@benchchain/chain';
import { type Bounds, isRecord, own, sameData, type Value } from '@benchchain/schema';

// What the criteria mean, stated apart from the runner's `judge` on purpose: a proof compares the two.

const side = (value: Value, limit: number): number =>
  typeof value === 'number' ? Math.sign(value - limit) : Number.NaN;

type Meanings = { [K in keyof Bounds]-?: (value: Value, wanted: NonNullable<Bounds[K]>) => boolean };

const MEANINGS: Meanings = {
  min: (value, limit) => [0, 1].includes(side(value, limit)),
  max: (value, limit) => [0, -1].includes(side(value, limit)),
  above: (value, limit) => side(value, limit) === 1,
  below: (value, limit) => side(value, limit) === -1,
  expect: sameData,
  not: (value, unwanted) => !sameData(value, unwanted),
  matches: (value, pattern) => typeof value === 'string' && matchesPattern(pattern, value),
  overload: () => false,
  fields: (value, fields) =>
    Object.entries(fields).every(([path, inner]) => {
      let field: Value | undefined = value;
      for (const name of path.split(':'))
        field = isRecord(field) ? own(field as Record<string, Value>, name) : undefined;
      return field !== undefined && admits(inner, field);
    }),
  contains: (value, inner) => Array.isArray(value) && value.some((entry) => admits(inner, entry)),
  count: (value, inner) => Array.isArray(value) && admits(inner, value.length),
};

/** Whether a criterion on a list is about the list as a whole, and not about each entry. */
export function isAboutWhole(key: string, wanted: unknown): boolean {
  return key === 'contains' || key === 'count' || Array.isArray(wanted);
}

/** Whether a value should pass. */
export function admits(bounds: Bounds, value: Value): boolean {
  return Object.entries(bounds).every(([key, wanted]) => {
    if (wanted === undefined) return true;
    const holds = MEANINGS[key as keyof Bounds] as (value: Value, wanted: unknown) => boolean;
    if (!Array.isArray(value) || isAboutWhole(key, wanted)) return holds(value, wanted);
    if (value.length === 0) return key === 'not' || bounds.count !== undefined;
    return value.every((entry) => holds(entry, wanted));
  });
}
