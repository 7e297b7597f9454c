import {
  type Bounds,
  convert,
  fieldType,
  isNumberType,
  isRecord,
  own,
  sameData,
  unitOfType,
  type Value,
  type ValueType,
} from '@benchchain/schema';
import { successorOf } from './renamer.js';

/** Resolved bounds, and the type of the value that they judge. */
export interface Limit {
  bounds: Bounds;
  type: ValueType | undefined;
}

interface Edge {
  value: number;
  open: boolean;
}

/** Whether some value that `before` refuses passes `after`. Where that cannot be told, the answer is yes. */
export function isLooser(before: Limit, after: Limit): boolean {
  const [old, now] = [before.bounds, after.bounds];
  const [oldEntry, entry] = [entryOf(before.type), entryOf(after.type)];
  if (Boolean(old.overload) !== Boolean(now.overload)) return true;
  if (oldEntry && isNumberType(oldEntry) && entry && isNumberType(entry) && !Array.isArray(old.expect ?? old.not)) {
    if (widens(before, after)) return true;
  } else if (loosensExact(before, after)) return true;
  if (old.matches !== undefined && old.matches !== now.matches) return true;
  const within = (inner: Bounds | undefined, type: ValueType | undefined, key: 'contains' | 'count'): boolean =>
    inner !== undefined &&
    (!now[key] || isLooser({ bounds: inner, type }, { bounds: now[key], type: key === 'count' ? type : entry }));
  return (
    within(old.contains, oldEntry, 'contains') ||
    within(old.count, { type: 'integer' }, 'count') ||
    Object.entries(old.fields ?? {}).some(([path, bounds]) => {
      const now = currentPath(path, oldEntry, entry);
      const inner = own(after.bounds.fields, now);
      const type = fieldType(oldEntry, path);
      return !inner || isLooser({ bounds, type }, { bounds: inner, type: fieldType(entry, now) });
    })
  );
}

function entryOf(type: ValueType | undefined): ValueType | undefined {
  return type?.type === 'list' ? type.of : type;
}

function widens(before: Limit, after: Limit): boolean {
  const [from = '', to = ''] = [before.type, after.type].map((type) => type && unitOfType(type));
  if (convert(1, from, to) === undefined) return true;
  const converted = (value: number): number => convert(value, from, to) as number;
  const whole = entryOf(after.type)?.type === 'integer';
  const [low, high] = edgesOf(after.bounds, (value) => value, whole);
  const [oldLow, oldHigh] = edgesOf(before.bounds, converted, whole);
  const outside = (edge: Edge, old: Edge): boolean =>
    edge.value < old.value || (edge.value === old.value && old.open && !edge.open);
  if (outside(low, oldLow) || outside(high, oldHigh)) return true;
  if (typeof before.bounds.not !== 'number') return false;
  const shunned = converted(before.bounds.not);
  const inside = !outside({ value: shunned, open: false }, low) && !outside({ value: -shunned, open: false }, high);
  return inside && after.bounds.not !== shunned;
}

/** The lower edge, and the upper one mirrored, so that both compare alike. */
function edgesOf(bounds: Bounds, converted: (value: number) => number, whole: boolean): [Edge, Edge] {
  const edge = (sign: number, closed: unknown[], open: unknown): Edge => {
    const signed = (value: unknown): number => (typeof value === 'number' ? sign * converted(value) : -Infinity);
    const [inclusive, exclusive] = [Math.max(...closed.map(signed)), signed(open)];
    if (whole) return { value: Math.max(Math.ceil(inclusive), Math.floor(exclusive) + 1), open: false };
    return { value: Math.max(inclusive, exclusive), open: exclusive >= inclusive };
  };
  return [edge(1, [bounds.min, bounds.expect], bounds.above), edge(-1, [bounds.max, bounds.expect], bounds.below)];
}

function loosensExact(before: Limit, after: Limit): boolean {
  const [old, now] = [before.bounds, after.bounds];
  if (old.expect !== undefined && !sameValue(old.expect, now.expect)) return true;
  const excluded = now.expect !== undefined && old.not !== undefined && !sameValue(old.not, now.expect);
  if (old.not !== undefined && !sameValue(old.not, now.not) && !excluded) return true;
  return (['min', 'max', 'above', 'below'] as const).some((key) => old[key] !== undefined && old[key] !== now[key]);
}

/** Records are compared by position, since a field may have been renamed. */
function sameValue(a: Value, b: Value | undefined): boolean {
  const bare = (value: unknown): unknown =>
    Array.isArray(value) || isRecord(value) ? Object.values(value).map(bare) : value;
  return sameData(a, b) || sameData(bare(a), bare(b));
}

function currentPath(path: string, before: ValueType | undefined, after: ValueType | undefined): string {
  const [name = '', ...rest] = path.split(':');
  if (before?.type !== 'record' || after?.type !== 'record') return path;
  const now = successorOf(name, before.fields, after.fields);
  return rest.length > 0
    ? `${now}:${currentPath(rest.join(':'), own(before.fields, name), own(after.fields, now))}`
    : now;
}
