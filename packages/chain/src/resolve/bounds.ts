import {
  addDecimal,
  type Bounds,
  type Criteria,
  describeBounds,
  describeType,
  hasCriteria,
  isNumberType,
  isRecord,
  type Literal,
  NestedCriteria,
  type NumberType,
  own,
  type Part,
  type Path,
  percentOf,
  sameData,
  unknownField,
  type Value,
  type ValueType,
  validate,
} from '@benchchain/schema';
import { partLimits, type Span } from './part-limits.js';
import type { Values } from './values.js';

const COUNT: NumberType = { type: 'integer' };
const NUMERIC_KEYS = ['min', 'max', 'above', 'below', 'nominal', 'tolerance', 'limits_from', 'overload'] as const;

/** Works written criteria out against the type they judge. */
export class BoundsReader {
  constructor(
    private readonly values: Values,
    private readonly parts: readonly Part[],
  ) {}

  read(criteria: Criteria, type: ValueType, path: Path): Bounds {
    const { values } = this;
    const entry = type.type === 'list' ? type.of : type;
    const bounds: Bounds = {};
    if (isNumberType(entry)) this.#numeric(criteria, entry, bounds, path);
    else for (const key of NUMERIC_KEYS) if (criteria[key] !== undefined) this.#misuse(key, 'a number', type, path);

    if (criteria.expect !== undefined) bounds.expect = this.#exact(criteria.expect, type, [...path, 'expect']);
    if (criteria.not !== undefined) bounds.not = this.#exact(criteria.not, type, [...path, 'not']);
    if (criteria.matches !== undefined) {
      if (entry.type === 'text') bounds.matches = values.pattern(criteria.matches, [...path, 'matches']);
      else this.#misuse('matches', 'text', type, path);
    }
    if (criteria.fields) {
      if (entry.type === 'record') bounds.fields = this.#fields(criteria.fields, entry, [...path, 'fields']);
      else this.#misuse('fields', 'a record', type, path);
    }
    if (criteria.contains !== undefined) {
      if (type.type === 'list') bounds.contains = this.#contains(criteria.contains, entry, [...path, 'contains']);
      else this.#misuse('contains', 'a list', type, path);
    }
    if (criteria.count) {
      if (type.type === 'list') bounds.count = this.#nested(criteria.count, COUNT, [...path, 'count']);
      else this.#misuse('count', 'a list', type, path);
    }
    if (cannotBeMet(bounds, entry)) {
      const message = `No value can be ${describeBounds(bounds, type)}.`;
      values.report(path, { rule: 'impossible-limits', message, fix: 'Look for swapped limits or a wrong unit.' });
    }
    return bounds;
  }

  #numeric(criteria: Criteria, type: NumberType, bounds: Bounds, path: Path): void {
    const { values } = this;
    if (criteria.min !== undefined) bounds.min = values.number(criteria.min, type, [...path, 'min']);
    if (criteria.max !== undefined) bounds.max = values.number(criteria.max, type, [...path, 'max']);
    if (criteria.above !== undefined) bounds.above = values.number(criteria.above, type, [...path, 'above']);
    if (criteria.below !== undefined) bounds.below = values.number(criteria.below, type, [...path, 'below']);
    if (criteria.overload) bounds.overload = true;
    if (criteria.nominal !== undefined || criteria.tolerance !== undefined) {
      narrow(bounds, this.#window(criteria, type, path));
    }
    if (criteria.limits_from) {
      narrow(bounds, partLimits(criteria.limits_from, type, this.parts, values, [...path, 'limits_from']));
    }
  }

  #window({ nominal, tolerance }: Criteria, type: NumberType, path: Path): Span | undefined {
    const { values } = this;
    if (nominal === undefined || tolerance === undefined) {
      const fix = 'Give both, or write expect for an exact value.';
      return values.report(path, { rule: 'no-criterion', message: 'nominal and tolerance go together.', fix });
    }
    const at = [...path, 'tolerance'];
    const centre = values.number(nominal, type, [...path, 'nominal']);
    const given = values.quantity(tolerance, type.unit, at, true);
    if (!given) return undefined;
    if (given.value < 0) {
      const message = 'No value is within a negative tolerance.';
      return values.report(at, { rule: 'impossible-limits', message, fix: 'Write it without the minus sign.' });
    }
    if (given.unit === '%' && type.unit === '%') {
      const message = `${given.value} % of a point that is itself in % could be relative or absolute.`;
      const fix = 'Write a bare number for percentage points, or use min and max.';
      return values.report(at, { rule: 'unit-mismatch', message, fix });
    }
    const relative = given.unit === '%' || (given.unit === 'ppm' && type.unit !== 'ppm');
    const absolute = relative ? 0 : values.inUnit(given, type.unit, at);
    if (Number.isNaN(centre) || Number.isNaN(absolute)) return undefined;
    const width = relative ? percentOf(centre, given.unit === '%' ? given.value : given.value / 1e4) : absolute;
    if (Number.isFinite(Math.abs(centre) + width))
      return { min: addDecimal(centre, -width), max: addDecimal(centre, width) };
    return values.report(at, {
      rule: 'wrong-type',
      message: 'The tolerance is too large.',
      fix: 'Write a smaller one.',
    });
  }

  /** On a list, a written list stands for the whole of it, and anything else for each entry. */
  #exact(written: Literal, type: ValueType, path: Path): Value | undefined {
    return this.values.value(written, type.type === 'list' && !Array.isArray(written) ? type.of : type, path);
  }

  #fields(fields: Record<string, Criteria>, record: ValueType, path: Path): Record<string, Bounds> {
    const bounds: Record<string, Bounds> = {};
    if (Object.keys(fields).length === 0) this.#empty(path);
    for (const [key, criteria] of Object.entries(fields)) {
      let type: ValueType | undefined = record;
      for (const name of key.split(':')) {
        if (type?.type === 'record') {
          type = own(type.fields, name) ?? this.values.report([...path, key], unknownField(type, name));
        } else if (type) type = this.#misuse(key, 'a record', type, path);
      }
      if (type) bounds[key] = this.#nested(criteria, type, [...path, key]);
    }
    return bounds;
  }

  #contains(written: Literal, entry: ValueType, path: Path): Bounds | undefined {
    const byField = entry.type === 'record' && isRecord(written);
    const criteria = validate(NestedCriteria, byField ? { fields: written } : written);
    if (criteria.ok) {
      const { fields = {} } = criteria.value;
      return byField ? { fields: this.#fields(fields, entry, path) } : this.#nested(criteria.value, entry, path);
    }
    for (const problem of criteria.problems) this.values.report(path, problem);
    return undefined;
  }

  #nested(criteria: Criteria, type: ValueType, path: Path): Bounds {
    if (!hasCriteria(criteria)) this.#empty(path);
    return this.read(criteria, type, path);
  }

  #empty(path: Path): void {
    const message = `${path.at(-1)} is empty, so it would accept anything.`;
    this.values.report(path, { rule: 'no-criterion', message, fix: 'Give it a criterion such as expect, min or max.' });
  }

  #misuse(key: string, needs: string, type: ValueType, path: Path): undefined {
    const message = `${key} needs ${needs}, but the value is ${describeType(type)}.`;
    const fitting = { record: 'fields', list: 'contains or count', text: 'expect or matches', boolean: 'expect' };
    const fix = `Use ${own<string>(fitting, type.type) ?? 'min, max or expect'}.`;
    return this.values.report([...path, key], { rule: 'wrong-type', message, fix });
  }
}

function narrow(bounds: Bounds, span: Span | undefined): void {
  if (span?.min !== undefined) bounds.min = Math.max(span.min, bounds.min ?? span.min);
  if (span?.max !== undefined) bounds.max = Math.min(span.max, bounds.max ?? span.max);
}

/** A limit that is not known yet is NaN, with which every comparison here is false. */
function cannotBeMet(bounds: Bounds, entry: ValueType): boolean {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity, expect, count } = bounds;
  if (expect !== undefined && sameData(expect, bounds.not)) return true;
  if (bounds.overload && (expect !== undefined || max < Infinity || below < Infinity)) return true;
  if (typeof expect === 'number' && (expect < min || expect > max || expect <= above || expect >= below)) return true;
  if (min > max || above >= max || min >= below || above >= below || (min === max && min === bounds.not)) return true;
  if (count) {
    const most = Math.min(
      count.max ?? Infinity,
      Math.ceil(count.below ?? Infinity) - 1,
      Number(count.expect ?? Infinity),
    );
    if (most < (bounds.contains ? 1 : 0)) return true;
  }
  if (entry.type !== 'integer') return false;
  return Math.max(Math.ceil(min), Math.floor(above) + 1) > Math.min(Math.floor(max), Math.ceil(below) - 1);
}
