import { formatPath, type Path, type Problem } from './finding.js';
import { formatQuantity, isMistake, parseNumberIn } from './quantity.js';
import { isRecord, own, parseBoolean } from './scalars.js';
import { didYouMean, listed, quote } from './wording.js';

/** A typed value. Numbers are finite and in their point's unit; a named value is its integer. */
export type Value = number | boolean | string | Value[] | { [field: string]: Value };

export interface NumberType {
  type: 'number' | 'integer';
  unit?: string;
  values?: Record<string, number>;
}

/** A point's type with its record types written out. */
export type ValueType =
  | NumberType
  | { type: 'boolean' }
  | { type: 'text' }
  | { type: 'record'; name: string; fields: Record<string, ValueType> }
  | { type: 'list'; of: ValueType };

export function isNumberType(type: ValueType): type is NumberType {
  return type.type === 'number' || type.type === 'integer';
}

export function unitOfType(type: ValueType): string | undefined {
  return type.type === 'list' ? unitOfType(type.of) : isNumberType(type) ? type.unit : undefined;
}

/** Gives `input` the type, or adds to `problems` each field that does not fit and returns undefined. */
export function toValue(type: ValueType, input: unknown, problems: Problem[], path: Path = []): Value | undefined {
  switch (type.type) {
    case 'number':
    case 'integer':
      return toNumber(type, input, problems, path);
    case 'boolean': {
      const value = typeof input === 'string' || typeof input === 'number' ? parseBoolean(String(input)) : input;
      return typeof value === 'boolean' ? value : misfit(type, input, problems, path);
    }
    case 'text':
      // A JSON number is refused: 1.10 would arrive as 1.1.
      return typeof input === 'string' ? input : misfit(type, input, problems, path);
    case 'list': {
      if (!Array.isArray(input)) return misfit(type, input, problems, path);
      const items = Array.from(input, (item, index) => toValue(type.of, item, problems, [...path, index]));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'record':
      return isRecord(input) ? toRecord(type, input, problems, path) : misfit(type, input, problems, path);
  }
}

function toNumber(type: NumberType, input: unknown, problems: Problem[], path: Path): number | undefined {
  let number = input;
  if (typeof input === 'string') {
    const parsed = own(type.values, input) ?? parseNumberIn(input, type.unit);
    if (isMistake(parsed)) {
      if (!type.values) return misfit(type, input, problems, path, parsed.rule, `${parsed.message} ${parsed.fix}`);
      const fix = didYouMean(input, Object.keys(type.values), 'Write one of those names.');
      return misfit(type, input, problems, path, 'unknown-value', fix);
    }
    number = parsed;
  }
  const fits = type.type === 'integer' ? Number.isSafeInteger(number) : Number.isFinite(number);
  return fits ? (number as number) : misfit(type, input, problems, path);
}

function toRecord(
  type: Extract<ValueType, { type: 'record' }>,
  input: Record<string, unknown>,
  problems: Problem[],
  path: Path,
): Value | undefined {
  const before = problems.length;
  const record: Record<string, Value> = {};
  for (const [name, field] of Object.entries(type.fields)) {
    const value = toValue(field, own(input, name), problems, [...path, name]);
    if (value !== undefined) record[name] = value;
  }
  for (const name of Object.keys(input)) {
    if (!Object.hasOwn(type.fields, name)) problems.push({ ...unknownField(type, name), path: [...path, name] });
  }
  return problems.length === before ? record : undefined;
}

export function unknownField(type: Extract<ValueType, { type: 'record' }>, name: string): Omit<Problem, 'path'> {
  const names = Object.keys(type.fields);
  return {
    rule: 'unknown-field',
    message: `${type.name} has no field ${quote(name)}.`,
    fix: didYouMean(name, names, names.length ? `Its fields are ${listed(names)}.` : 'Remove it.'),
  };
}

function misfit(
  type: ValueType,
  input: unknown,
  problems: Problem[],
  path: Path,
  rule = 'wrong-type',
  fix = type.type === 'text' ? 'Give it as text, in quotes.' : `Give ${describeType(type)}.`,
): undefined {
  const expected = path.length > 0 ? `${formatPath(path)}: expected` : 'Expected';
  problems.push({ rule, path, message: `${expected} ${describeType(type)}, got ${quote(input)}.`, fix });
  return undefined;
}

export function describeType(type: ValueType): string {
  switch (type.type) {
    case 'number':
    case 'integer':
      if (type.values) return `one of ${listed(Object.keys(type.values), 40)}`;
      return `${type.type === 'number' ? 'a number' : 'an integer'}${type.unit ? ` in ${type.unit}` : ''}`;
    case 'boolean':
      return 'true or false';
    case 'text':
      return 'text';
    case 'list':
      return `a list, each entry ${describeType(type.of)}`;
    case 'record': {
      const fields = Object.entries(type.fields).map(([name, field]) => `${name}: ${describeType(field)}`);
      return `a ${type.name} {${fields.join('; ')}}`;
    }
  }
}

/** Writes a value for a person: with its unit, and a named value by its name. */
export function formatValue(value: Value, type?: ValueType): string {
  if (Array.isArray(value)) {
    return `[${value.map((item) => formatValue(item, type?.type === 'list' ? type.of : undefined)).join(', ')}]`;
  }
  if (typeof value === 'object') {
    const fields = type?.type === 'record' ? type.fields : undefined;
    const shown = Object.entries(value).map(([name, item]) => `${name}: ${formatValue(item, own(fields, name))}`);
    return `{${shown.join(', ')}}`;
  }
  if (typeof value !== 'number' || !type || !isNumberType(type)) return JSON.stringify(value);
  const name = type.values && Object.keys(type.values).find((key) => type.values?.[key] === value);
  return name ?? formatQuantity(value, type.unit);
}

/** Deep equality of plain data. A key that holds undefined counts as absent. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameData(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  return (
    Object.keys(a).every((key) => sameData(a[key], own(b, key))) &&
    Object.keys(b).every((key) => Object.hasOwn(a, key) || b[key] === undefined)
  );
}
