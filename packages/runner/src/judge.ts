import { matchesPattern } from '@benchchain/chain';
import { type Bounds, isRecord, own, sameData, type Value } from '@benchchain/schema';

/**
 * Whether a value satisfies all its bounds. Each comparison is written so that it holds only for a value of the
 * right type: null, NaN, infinity and text satisfy no numeric limit, also when read back from a file.
 */
export function judge(bounds: Bounds, value: Value | null | undefined): boolean {
  if (value === null || value === undefined || bounds.overload) return false;
  if (typeof value === 'number' && !Number.isFinite(value)) return false;
  return Array.isArray(value) ? judgeList(bounds, value) : judgeSingle(bounds, value);
}

function judgeSingle(bounds: Bounds, value: Value): boolean {
  const number = typeof value === 'number' ? value : Number.NaN;
  if (bounds.min !== undefined && !(number >= bounds.min)) return false;
  if (bounds.max !== undefined && !(number <= bounds.max)) return false;
  if (bounds.above !== undefined && !(number > bounds.above)) return false;
  if (bounds.below !== undefined && !(number < bounds.below)) return false;
  if (bounds.expect !== undefined && !sameData(value, bounds.expect)) return false;
  if (bounds.not !== undefined && (typeof value !== typeof bounds.not || sameData(value, bounds.not))) return false;
  if (bounds.matches !== undefined && !(typeof value === 'string' && matchesPattern(bounds.matches, value)))
    return false;
  if (bounds.contains || bounds.count) return false;
  return (
    !bounds.fields || Object.entries(bounds.fields).every(([path, inner]) => judge(inner, fieldValue(value, path)))
  );
}

function judgeList(bounds: Bounds, list: Value[]): boolean {
  const { contains, count, ...each } = bounds;
  if (count && !judge(count, list.length)) return false;
  if (contains && !list.some((entry) => judge(contains, entry))) return false;
  if (Array.isArray(each.expect)) {
    if (!sameData(list, each.expect)) return false;
    each.expect = undefined;
  }
  if (Array.isArray(each.not)) {
    if (sameData(list, each.not)) return false;
    each.not = undefined;
  }
  const asked = Object.entries(each).filter(([, bound]) => bound !== undefined);
  // "Every entry is within limits" says nothing of an empty list, unless a count allows for one or only `not` is asked.
  if (list.length === 0) return count !== undefined || asked.every(([key]) => key === 'not');
  return list.every((entry) => judge(each, entry));
}

/** The value at a field path such as `detail:severity`. */
export function fieldValue(value: Value, path: string): Value | undefined {
  return path
    .split(':')
    .reduce<Value | undefined>((inner, name) => (isRecord(inner) ? own(inner, name) : undefined), value);
}
