import * as z from 'zod';
import { Flag, isRecord, Literal, Scalar } from './scalars.js';

/** What a value must satisfy, as written. Any value may be a `{parameter}` of the sentence. */
export interface Criteria {
  min?: string;
  max?: string;
  above?: string;
  below?: string;
  nominal?: string;
  tolerance?: string;
  expect?: Literal;
  not?: Literal;
  matches?: string;
  /** True where the instrument must be out of range, as in an open-circuit test. */
  overload?: boolean;
  /** Takes `min` and `max` from a characteristic of the run's part. */
  limits_from?: { characteristic: string; guard_band?: string };
  fields?: Record<string, Criteria>;
  /** For a list of records, criteria by field; for a list of scalars, criteria. */
  contains?: Literal;
  count?: Criteria;
}

const plainKeys = {
  min: Scalar.optional(),
  max: Scalar.optional(),
  above: Scalar.optional(),
  below: Scalar.optional(),
  nominal: Scalar.optional(),
  tolerance: Scalar.optional(),
  expect: Literal.optional(),
  not: Literal.optional(),
  matches: Scalar.optional(),
  overload: Flag.optional(),
  limits_from: z.strictObject({ characteristic: Scalar, guard_band: Scalar.optional() }).optional(),
  contains: Literal.optional(),
};

/** Where criteria are nested, a single value stands for `{ expect: value }`. */
function nested(keys: z.ZodRawShape): z.ZodType<Criteria, unknown> {
  return z.preprocess((value) => (isRecord(value) ? value : { expect: value }), z.strictObject(keys));
}

const Innermost = nested(plainKeys);

function keysAround(inner: z.ZodType<Criteria, unknown>) {
  return { ...plainKeys, fields: z.record(z.string(), inner).optional(), count: Innermost.optional() };
}

// Written out to a fixed depth, since a recursive schema slows the loading of every step. `a:b` reaches any depth.
export const NestedCriteria = nested(keysAround(nested(keysAround(Innermost))));

export const criteriaKeys = keysAround(NestedCriteria);

export const Criteria: z.ZodType<Criteria, unknown> = z.strictObject(criteriaKeys);

export const CRITERIA_KEYS: ReadonlySet<string> = new Set(Object.keys(criteriaKeys));

export function hasCriteria(does: object): boolean {
  for (const key in does) {
    const value = (does as Criteria)[key as keyof Criteria];
    // `overload: false` asks for nothing that any reading is not held to anyway.
    if (CRITERIA_KEYS.has(key) && value !== undefined && value !== false) return true;
  }
  return false;
}
