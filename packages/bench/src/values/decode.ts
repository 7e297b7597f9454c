import {
  addDecimal,
  convert,
  isMistake,
  isNumberType,
  isRecord,
  multiplyDecimal,
  type NumberType,
  own,
  parseQuantity,
  quote,
  type ValueType,
  valueIn,
} from '@benchchain/schema';
import type { Sample } from '../driver.js';
import type { RowKeys } from '../wiring/keys.js';

/** SCPI's stand-ins for infinity and not-a-number. Some devices send a little more, and a float32 holds a little less. */
const INFINITY = 9.899e37;
const NOT_A_NUMBER = 9.91e37;
const OVERLOAD_WORDS = /^[+-]?(n?inf(inity)?|o\.?l|ovld|over(load|flow|range)?)$/i;
const OVERLOAD = Symbol('overload');
const LONGEST_RAW = 500;

/** Turns what a device gave into the point's shape and unit. What does not fit is left for the runner to turn down. */
export function decode(type: ValueType, sample: Sample, conversion: RowKeys): Sample {
  if (sample.overload) return sample;
  const value = decodeValue(type, sample.value, conversion);
  if (typeof value === 'number' && type.type === 'number') return { value, marks: sample.marks };
  const raw = (sample.raw ?? (typeof sample.value === 'string' ? sample.value : quote(sample.value))).slice(
    0,
    LONGEST_RAW,
  );
  return value === OVERLOAD ? { overload: true, raw, marks: sample.marks } : { value, raw, marks: sample.marks };
}

function decodeValue(type: ValueType, given: unknown, conversion: RowKeys): unknown {
  if (type.type === 'list') {
    const items = typeof given === 'string' ? splitFields(given) : given;
    return Array.isArray(items) ? items.map((item) => inner(type.of, item, conversion)) : given;
  }
  if (type.type === 'record') return decodeRecord(type.fields, given);
  const meaning = conversion.map && own(conversion.map, String(given).trim());
  if (meaning !== undefined) return meaning;
  // Instruments give a boolean as +1 or 1.0E+00 too.
  if (type.type === 'boolean' && typeof given === 'string' && /^\+?[01](\.0*)?(e[+-]?0+)?$/i.test(given))
    return Number(given);
  return isNumberType(type) ? decodeNumber(type, given, conversion) : given;
}

/** One entry that is out of range spoils a list or a record, and does not make it an overload. */
function inner(type: ValueType, given: unknown, conversion: RowKeys): unknown {
  const value = decodeValue(type, given, conversion);
  return value === OVERLOAD ? 'overload' : value;
}

function decodeRecord(fields: Record<string, ValueType>, given: unknown): unknown {
  const entries = Object.entries(fields);
  const parts = typeof given === 'string' ? splitFields(given) : undefined;
  if (parts ? parts.length !== entries.length : !isRecord(given)) return given;
  const at = (name: string, index: number): unknown => parts?.[index] ?? own(given as Record<string, unknown>, name);
  return Object.fromEntries(entries.map(([name, type], index) => [name, inner(type, at(name, index), {})]));
}

function decodeNumber(type: NumberType, given: unknown, { unit, scale, offset, overload }: RowKeys): unknown {
  if (typeof given !== 'number' && typeof given !== 'string') return given;
  const quantity = typeof given === 'number' ? { value: given, unit: '' } : parseQuantity(given);
  if (isMistake(quantity)) {
    const word = String(given).trim();
    return OVERLOAD_WORDS.test(word) || overload?.includes(word) ? OVERLOAD : word;
  }
  if (Number.isNaN(quantity.value) || quantity.value === NOT_A_NUMBER) return 'NaN';
  if (Math.abs(quantity.value) >= INFINITY || overload?.some((code) => Number(code) === quantity.value))
    return OVERLOAD;
  // A scaled reading, such as a shunt's voltage, is in another unit than its point.
  let value = scale === undefined ? valueIn(quantity, unit ?? type.unit) : quantity.unit ? undefined : quantity.value;
  if (typeof value !== 'number') return scale === undefined ? given : undefined;
  if (scale !== undefined) value = multiplyDecimal(value, scale);
  if (offset !== undefined) value = addDecimal(value, offset);
  return unit === undefined ? value : convert(value, unit, type.unit ?? '');
}

/** The fields of a reply, which commas divide. An empty reply is no list: it may as well be a device that failed. */
function splitFields(text: string): string[] | undefined {
  if (text.trim() === '') return undefined;
  return Array.from(text.matchAll(/(?<=^|,)\s*(?:"(?:[^"]|"")*"\s*(?=,|$)|[^,]*)/g), ([field]) =>
    unquote(field.trim()),
  );
}

export function unquote(text: string): string {
  return /^"(?:[^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
