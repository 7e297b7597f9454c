import { allows, type ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import {
  Flag,
  Identifier,
  isMistake,
  isNumberType,
  Literal,
  listOf,
  Milliseconds,
  mapOf,
  Numeric,
  type Path,
  type Problem,
  parseNumberIn,
  quote,
  Scalar,
  toValue,
  type ValueType,
  wholeNumber,
} from '@benchchain/schema';
import * as z from 'zod';
import type { Channel } from '../../driver.js';

/** When a point is set to such a value, or requested, this row comes to give `value`, or its usual one again. */
const Reaction = z.strictObject({
  point: Identifier,
  is: Scalar.optional(),
  above: Scalar.optional(),
  below: Scalar.optional(),
  after: Milliseconds.default(0),
  /** Counts only while the entry before it is the last that had an effect, as healing follows a fault. */
  next: Flag.default(false),
  value: Literal.optional(),
});
export type Reaction = z.infer<typeof Reaction>;

const Fault = z.preprocess(
  (value) => (typeof value === 'string' ? { type: value } : value),
  z.strictObject({
    type: z.enum(['timeout', 'refuse', 'disconnect', 'overload', 'garbage']),
    /** Calls that go well first. */
    after: wholeNumber(0).default(0),
    times: wholeNumber(1).optional(),
  }),
);

export const SimRow = z.strictObject({
  value: Literal.optional(),
  values: listOf(Literal).optional(),
  follows: Identifier.optional(),
  /** What a set point holds before its first set. */
  initial: Literal.optional(),
  gain: Numeric.optional(),
  offset: Scalar.optional(),
  /** Further set points, each with its gain. */
  plus: mapOf(Numeric).optional(),
  /** A standard deviation. */
  noise: Scalar.optional(),
  when: listOf(Reaction).optional(),
  fault: Fault.optional(),
});
export type SimRow = z.infer<typeof SimRow>;

type Bound = (name: string) => ResolvedPoint | undefined;

export function* checkSimRow({ point, row }: Channel<SimRow>, bound: Bound): Generator<Report> {
  // Most rows only take what is set.
  if (point.access === 'set' && Object.keys(row).length === 0) return;
  const sources = (['value', 'values', 'follows'] as const).filter((key) => row[key] !== undefined);
  if (sources.length > 1) yield { message: `It has both ${sources.join(' and ')}.`, fix: 'Keep one.' };
  if (row.values?.length === 0) yield { path: ['values'], message: 'values is empty.', fix: 'Give at least one.' };
  if (sources.length === 0 && !row.when && !row.fault && point.access === 'read') {
    yield { severity: 'warning', message: 'It gives no value.', fix: 'Add value, values or follows.' };
  }
  for (const key of ['gain', 'offset', 'plus', 'noise'] as const) {
    if (row[key] === undefined) continue;
    if (!isNumberType(point.type)) yield { path: [key], message: `${key} needs a number.`, fix: 'Remove it.' };
    else if (key === 'offset' || key === 'noise') yield* amount(row[key], point, [key]);
  }
  if (row.follows !== undefined) yield* settable(row.follows, bound, ['follows']);
  for (const name of Object.keys(row.plus ?? {})) yield* settable(name, bound, ['plus', name]);
  for (const [index, reaction] of (row.when ?? []).entries()) {
    const cause = bound(reaction.point);
    const path = ['when', index];
    if (cause?.access !== 'request') yield* settable(reaction.point, bound, [...path, 'point']);
    yield* misfits(point.type, reaction.value, [...path, 'value']);
    if (!cause) continue;
    for (const key of ['above', 'below'] as const) yield* amount(reaction[key], cause, [...path, key]);
    yield* misfits(cause.type, reaction.is, [...path, 'is']);
  }
  const timed: Extract<ValueType, { type: 'record' }>['fields'] = { at_ms: { type: 'number' }, value: point.type };
  const type: ValueType =
    point.access === 'events' ? { type: 'list', of: { type: 'record', name: 'event', fields: timed } } : point.type;
  for (const key of ['value', 'initial'] as const) yield* misfits(type, row[key], [key]);
  for (const [index, value] of (row.values ?? []).entries()) yield* misfits(type, value, ['values', index]);
}

function* settable(name: string, bound: Bound, path: Path): Generator<Report> {
  const point = bound(name);
  if (point && allows(point.access, 'set')) return;
  const rule = point ? 'wrong-access' : 'unknown-point';
  yield { rule, path, message: `${quote(name)} is no data point that can be set.`, fix: 'Name one with access set.' };
}

function* amount(text: string | undefined, { unit }: ResolvedPoint, path: Path): Generator<Report> {
  const number = text === undefined ? 0 : parseNumberIn(text, unit);
  if (isMistake(number)) yield { ...number, path };
}

/** Only a warning, since a model may give nonsense on purpose. Such a reading never passes. */
function misfits(type: ValueType, value: Literal | undefined, path: Path): Report[] {
  const problems: Problem[] = [];
  if (value !== undefined) toValue(type, value, problems);
  return problems.map((problem) => ({ ...problem, severity: 'warning', path }));
}
