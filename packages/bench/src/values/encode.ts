import { addDecimal, convert, formatValue, toValue, type Value, type ValueType } from '@benchchain/schema';
import type { RowKeys } from '../wiring/keys.js';

/** Turns a point's value into what its device takes: the reverse of `decode`. */
export function encode(type: ValueType, value: Value, conversion: RowKeys): Value {
  if (type.type === 'list' && Array.isArray(value)) return value.map((item) => encode(type.of, item, conversion));
  const { map, unit, scale, offset } = conversion;
  if (map) {
    const word = Object.keys(map).find((candidate) => toValue(type, map[candidate], []) === value);
    if (word !== undefined) return word;
    if (type.type !== 'number') throw new Error(`The row's map has no word for ${formatValue(value, type)}.`);
  }
  if (typeof value !== 'number') return value;
  let number = unit !== undefined && 'unit' in type ? (convert(value, type.unit ?? '', unit) as number) : value;
  if (offset !== undefined) number = addDecimal(number, -offset);
  // Fifteen digits drop the error of a binary division, so that 0.3 / 0.1 is 3.
  return scale === undefined ? number : Number((number / scale).toPrecision(15));
}
