import * as z from 'zod';
import { LIMITS } from './limits.js';
import { isMistake, type Mistake, parseDuration, parseNumberIn } from './quantity.js';

// Files give every scalar as text and tools give JSON, so each schema here takes both.

/** A single value, kept as the text that was typed until its use gives it a type. */
export const Scalar = z
  .union([z.string(), z.number(), z.boolean()], { error: 'must be a single value, not a list or a mapping' })
  .transform(String)
  .meta({ scalar: true });

/** A value of any type as typed: a scalar, a record or a list. */
export type Literal = string | Literal[] | { [key: string]: Literal };

export const Literal: z.ZodType<Literal, unknown> = z.unknown().transform((input, context): Literal => {
  const asText = (value: unknown): Literal => {
    if (Array.isArray(value)) return value.map(asText);
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asText(item)]));
    if (value === null || value === undefined) context.addIssue({ code: 'custom', message: 'needs a value' });
    return String(value);
  };
  return asText(input);
});

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const BOOLEAN_WORDS = new Map<string, boolean>([
  ...['true', 'yes', 'on', '1'].map((word): [string, boolean] => [word, true]),
  ...['false', 'no', 'off', '0'].map((word): [string, boolean] => [word, false]),
]);

export function parseBoolean(text: string): boolean | undefined {
  return BOOLEAN_WORDS.get(text.trim().toLowerCase());
}

export const Flag = z.preprocess(
  (value) => (typeof value === 'string' ? (parseBoolean(value) ?? value) : value),
  z.boolean(),
);

function numberFromText(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const number = parseNumberIn(value, undefined);
  return isMistake(number) ? value : number;
}

export const Numeric = z.preprocess(numberFromText, z.number());

export function wholeNumber(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  return z.preprocess(numberFromText, z.number().int().min(min).max(max));
}

/** A time such as `2 s`, parsed to milliseconds. For settings that are read but never written back. */
export const Milliseconds = Scalar.transform((text, context): number => {
  const time: number | Mistake = parseDuration(text);
  if (!isMistake(time)) return time;
  context.addIssue({ code: 'custom', message: `is not a time. ${time.message} ${time.fix}` });
  return z.NEVER;
});

/** A list, where a key with nothing after it is an empty one. */
export function listOf<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => (value === '' ? [] : value), z.array(item));
}

/** A mapping, where a key with nothing after it is an empty one. */
export function mapOf<T extends z.ZodType>(value: T, key: z.ZodString = z.string()) {
  return z.preprocess((input) => (input === '' ? {} : input), z.record(key, value));
}

/** What people call a procedure, a case, a bench or a suite. */
export const Title = z
  .string()
  .trim()
  .min(1)
  .max(LIMITS.nameLength)
  .refine((text) => !/\p{Cc}/u.test(text), 'must be one line, without control characters');

/** The name of a point, a record type or a field. */
export const Identifier = z
  .string()
  .max(LIMITS.nameLength)
  .refine(
    (text) => /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(text) && text !== '__proto__',
    'must be made of letters, digits, "_", "." and "-", such as output_voltage, and cannot be __proto__',
  );

export const Tags = listOf(Title);

/** The keys that every definition has. */
export const describable = { description: z.string().optional(), tags: Tags.optional() };

/** Looks up a key that a user chose, which may be `constructor`. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
