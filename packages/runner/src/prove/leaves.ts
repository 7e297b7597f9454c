import { isNumberType, type Value, type ValueType } from '@benchchain/schema';
import { LONGEST_LIST, samplesFor } from './samples.js';
import { type Domain, isWithin } from './scalars.js';

/** A scalar somewhere in a value. */
export interface Leaf {
  type: ValueType;
  domain: Domain;
  value: Value;
  /** The whole value with this one replaced. In a list, a list gives one entry each. */
  put(value: Value): Value;
}

export function leavesIn(type: ValueType, domain: Domain, value: Value): Leaf[] {
  if (type.type === 'record') {
    const record = value as Record<string, Value>;
    return Object.entries(type.fields).flatMap(([name, field]) =>
      leavesIn(field, {}, record[name] as Value).map((leaf) => ({
        ...leaf,
        put: (next: Value) => ({ ...record, [name]: leaf.put(next) }),
      })),
    );
  }
  if (type.type !== 'list') return [{ type, domain, value, put: (next) => next }];
  const list = value as Value[];
  const entry = list[0] ?? (samplesFor([], type.of, domain)[0] as Value);
  const length: Leaf = {
    type: { type: 'integer' },
    domain: { min: 0, max: LONGEST_LIST },
    value: list.length,
    put: (count) => Array.from({ length: Number(count) }, () => entry),
  };
  const inEntries = leavesIn(type.of, domain, entry).map((leaf) => ({
    ...leaf,
    put: (next: Value) => [next].flat().map(leaf.put),
  }));
  // A spread, such as that between cells, takes one entry that differs from the rest.
  const inLast = leavesIn(type.of, domain, list.at(-1) ?? entry).map((leaf) => ({
    ...leaf,
    put: (next: Value) => [...list.slice(0, -1), ...[next].flat().map(leaf.put)],
  }));
  return [length, ...inEntries, ...(list.length > 1 ? inLast : [])];
}

export function canHold({ type, domain }: Leaf, value: Value): boolean {
  if (Array.isArray(value)) return value.every((entry) => canHold({ type, domain } as Leaf, entry));
  if (!isNumberType(type)) return typeof value === (type.type === 'text' ? 'string' : 'boolean');
  if (typeof value !== 'number' || !isWithin(value, domain)) return false;
  return type.values
    ? Object.values(type.values).includes(value)
    : type.type === 'number' || Number.isSafeInteger(value);
}

/** Values for a leaf that may bring about `goal`, other than by closing in on a number. */
export function guessesFor(leaf: Leaf, goal: Value): Value[] {
  const { type, value } = leaf;
  const guesses: Value[] = [goal, !value];
  if (isNumberType(type) && type.values) guesses.push(...Object.values(type.values));
  else if (typeof value === 'number' && typeof goal === 'boolean') guesses.push(0, -1e6, 1e6);
  if (type.type === 'integer' && !type.values && typeof goal !== 'object') {
    for (let bit = 0n; bit < 32n; bit++) {
      if (typeof goal === 'boolean') guesses.push(Number(BigInt(value as number) ^ (1n << bit)));
      else if (Number.isInteger(goal)) guesses.push(Number(BigInt(value as number) | (BigInt(goal) << bit)));
    }
  }
  return [...new Set(guesses)].filter((guess) => guess !== value && canHold(leaf, guess));
}
