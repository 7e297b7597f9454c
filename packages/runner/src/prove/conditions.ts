import { type Expression, leavesOf, operandsOf, type ResolvedPoint } from '@benchchain/chain';
import type { Bounds, Value } from '@benchchain/schema';
import { boundsOf, evaluate, type Lookup } from '../blocks/evaluate.js';
import { samplesFor } from './samples.js';
import { isWithin } from './scalars.js';

const MOST_TRIED = 2_000;

export function pointsIn(expression: Expression): ResolvedPoint[] {
  return [...new Set(leavesOf([expression]).flatMap((leaf) => (leaf.op === 'point' ? leaf.point : [])))];
}

/** Undefined where the expression breaks for these values, as by dividing by zero. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What the comparisons in an expression ask of a point, or of its fields. */
function askedOf(point: ResolvedPoint, expression: Expression, lookup: Lookup): Bounds[] {
  const inner = operandsOf(expression).flatMap((operand) => askedOf(point, operand, lookup));
  const isFlag = expression.op === 'field' && expression.type.type === 'boolean';
  if (expression.op !== 'test' && !isFlag) return inner;
  let subject = expression.op === 'test' ? expression.subject : expression;
  let bounds = expression.op === 'test' ? attempt(() => boundsOf(expression.limits, lookup)) : { expect: true };
  for (; subject.op === 'field' && bounds; subject = subject.of) {
    const { contains, ...each } = bounds;
    bounds = contains ? { contains: { fields: { [subject.name]: contains } } } : { fields: { [subject.name]: each } };
  }
  return bounds && subject.op === 'point' && subject.point === point ? [bounds, ...inner] : inner;
}

/** For a point that stands inside a formula or a bit test. */
function extremesOf({ type, range = {} }: ResolvedPoint): number[] {
  if (type.type !== 'number' && (type.type !== 'integer' || type.values)) return [];
  return [0, 1, 0xff, 0xffff, 0xffffffff, -1e6].filter((value) => isWithin(value, range));
}

/** Readings, by point, under which a condition comes out as wanted, if some are found. */
export function readingsFor(
  condition: Expression,
  wanted: boolean,
  variable: Lookup['variable'],
): Map<string, Value> | undefined {
  const points = pointsIn(condition);
  const readings = new Map(points.map(({ name, type, range }) => [name, samplesFor([], type, range)[0] as Value]));
  const lookup: Lookup = { variable, point: (name) => readings.get(name) as Value };
  let tried = 0;
  const search = ([point, ...rest]: ResolvedPoint[]): boolean => {
    if (!point) return ++tried > 0 && attempt(() => evaluate(condition, lookup)) === wanted;
    const samples = [...samplesFor(askedOf(point, condition, lookup), point.type, point.range), ...extremesOf(point)];
    return samples.some((sample) => tried < MOST_TRIED && readings.set(point.name, sample) && search(rest));
  };
  return search(points) ? readings : undefined;
}
