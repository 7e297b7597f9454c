import { own } from './scalars.js';
import { formatValue, type Value, type ValueType } from './value.js';

/**
 * Criteria with their values worked out: typed, in the point's unit, and with `nominal` and `tolerance` turned
 * into `min` and `max`. On a list, the scalar bounds and `fields` apply to every entry.
 */
export interface Bounds {
  min?: number;
  max?: number;
  above?: number;
  below?: number;
  expect?: Value;
  not?: Value;
  matches?: string;
  overload?: boolean;
  /** Keyed by field, where `a:b` is field b of field a. */
  fields?: Record<string, Bounds>;
  /** Some entry of the list satisfies these. */
  contains?: Bounds;
  count?: Bounds;
}

/** The type at a field path such as `detail:severity`. */
export function fieldType(type: ValueType | undefined, path: string): ValueType | undefined {
  return path
    .split(':')
    .reduce((inner, name) => (inner?.type === 'record' ? own(inner.fields, name) : undefined), type);
}

/** Says in words what a value must be, such as `3.25 V to 3.35 V`. */
export function describeBounds(bounds: Bounds, type?: ValueType): string {
  const entry = type?.type === 'list' ? type.of : type;
  const show = (value: Value): string => formatValue(value, Array.isArray(value) ? type : entry);
  const { min, max, above, below } = bounds;
  const parts: string[] = [];
  if (min !== undefined && max !== undefined) parts.push(`${show(min)} to ${show(max)}`);
  else if (min !== undefined) parts.push(`at least ${show(min)}`);
  else if (max !== undefined) parts.push(`at most ${show(max)}`);
  if (above !== undefined) parts.push(`above ${show(above)}`);
  if (below !== undefined) parts.push(`below ${show(below)}`);
  if (bounds.expect !== undefined) parts.push(show(bounds.expect));
  if (bounds.not !== undefined) parts.push(`not ${show(bounds.not)}`);
  if (bounds.matches !== undefined) parts.push(`matching /${bounds.matches}/`);
  if (bounds.overload) parts.push('overload');
  for (const [path, inner] of Object.entries(bounds.fields ?? {})) {
    parts.push(`${path} ${describeBounds(inner, fieldType(entry, path))}`);
  }
  if (bounds.contains) parts.push(`an entry with ${describeBounds(bounds.contains, entry)}`);
  if (bounds.count) parts.push(`count ${describeBounds(bounds.count)}`);
  return parts.join(', ');
}
