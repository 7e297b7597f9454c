import { type Bounds, isRecord, own, type Value, type ValueType } from '@benchchain/schema';
import { admits, isAboutWhole } from './expected.js';
import { type Domain, numbersFor, textsFor } from './scalars.js';

export const LONGEST_LIST = 10_000;

/** Values on and just past each criterion, with all else kept passing. Empty where the point can give nothing. */
export function samplesFor(all: readonly Bounds[], type: ValueType, domain: Domain = {}): Value[] {
  switch (type.type) {
    case 'boolean':
      return [true, false];
    case 'text':
      return textsFor(all, domain);
    case 'record':
      return recordsFor(all, type.fields);
    case 'list':
      return listsFor(all, type.of, domain);
    default:
      return numbersFor(all, type, domain);
  }
}

/** The first sample that passes, or else the first. */
function bestOf(samples: readonly Value[], all: readonly Bounds[]): Value {
  return samples.find((sample) => all.every((bounds) => admits(bounds, sample))) ?? samples[0] ?? 0;
}

function boundsOnField(name: string, { expect, fields = {} }: Bounds): Bounds[] {
  const nested = Object.entries(fields).flatMap(([path, inner]): Bounds | [] => {
    if (path === name) return inner;
    return path.startsWith(`${name}:`) ? { fields: { [path.slice(name.length + 1)]: inner } } : [];
  });
  return isRecord(expect) ? [{ expect: own(expect as Record<string, Value>, name) }, ...nested] : nested;
}

function recordsFor(all: readonly Bounds[], types: Record<string, ValueType>): Value[] {
  const unwanted = all.flatMap(({ not }) => (not === undefined ? [] : [not as Record<string, Value>]));
  const fields = Object.entries(types).map(([name, type]) => {
    const asked = all.flatMap((bounds) => boundsOnField(name, bounds));
    const samples = samplesFor([...asked, ...unwanted.map((record) => ({ not: record[name] }))], type);
    return { name, best: bestOf(samples, asked), varied: asked.length + unwanted.length > 0 ? samples : [] };
  });
  const base = Object.fromEntries(fields.map(({ name, best }) => [name, best]));
  const variations = fields.flatMap(({ name, best, varied }) =>
    varied.filter((value) => value !== best).map((value) => ({ ...base, [name]: value })),
  );
  return [base, ...variations, ...unwanted];
}

function listsFor(all: readonly Bounds[], type: ValueType, domain: Domain): Value[] {
  const each = all.map(
    (bounds): Bounds => Object.fromEntries(Object.entries(bounds).filter((entry) => !isAboutWhole(...entry))),
  );
  const wanted = [...each, ...all.flatMap(({ contains }) => contains ?? [])];
  const counts = all.flatMap(({ count }) => count ?? []);
  const entries = samplesFor(wanted, type, domain);
  const fits = (list: readonly Bounds[], value: Value): boolean => list.every((bounds) => admits(bounds, value));
  const good = bestOf(entries, wanted);
  const bystander = entries.find((entry) => fits(each, entry) && !fits(wanted, entry)) ?? good;
  // The entry that decides stands last, so that a runner which looked only at the first would be noticed.
  const listOf = (length: number, last: Value, rest: Value): Value[] =>
    Array.from({ length }, (_, index) => (index === length - 1 ? last : rest));
  const near = numbersFor(counts, { type: 'integer' }, { min: 0 }).filter((count) => count <= LONGEST_LIST);
  const lengths = [...new Set([2, 1, ...near])];
  const length = lengths.find((candidate) => candidate > 0 && fits(counts, candidate)) ?? 1;
  const written = all
    .flatMap(({ expect, not }) => [expect, not])
    .filter((list): list is Value[] => Array.isArray(list));
  return [
    ...lengths.map((count) => listOf(count, good, bystander)),
    ...[...new Set([bystander, good])].flatMap((rest) => entries.map((entry) => listOf(length, entry, rest))),
    ...written.flatMap((list) => [
      list,
      [...list, good],
      ...samplesFor([{ expect: list.at(-1) }], type, domain).map((last) => [...list.slice(0, -1), last]),
      list.slice(0, -1),
    ]),
  ];
}
