import Big from 'big.js';
import type { Problem } from './finding.js';
import { unitOf } from './units.js';
import { quote } from './wording.js';

/** A number and the unit written after it, which is empty for a bare number. */
export interface Quantity {
  value: number;
  unit: string;
}

export type Mistake = Omit<Problem, 'path'>;

const BARE_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const QUANTITY = /^(0x[\da-fA-F]+|0b[01]+|[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)\s*([^\s\d.,+\u2013-]\S*)?$/;

export function isMistake<T>(result: T | Mistake): result is Mistake {
  return typeof result === 'object' && result !== null && 'rule' in result;
}

/** Reads `3.3`, `100 mV`, `2%` or `0x1F`. Unlike `Number`, it never makes 0 of empty text. */
export function parseQuantity(text: string): Quantity | Mistake {
  if (BARE_NUMBER.test(text)) return finite(Number(text), '', text);
  const match = QUANTITY.exec(text.trim().replace(/^\u2013|\u2212/, '-'));
  if (match) return finite(Number(match[1]), match[2] ?? '', text);
  if (/\d,\d/.test(text)) {
    return {
      rule: 'decimal-comma',
      message: `${quote(text)} has a comma where a number is needed.`,
      fix: 'Write a decimal point, and no thousands separator.',
    };
  }
  return { rule: 'wrong-type', message: `${quote(text)} is not a number.`, fix: 'Write one such as 3.3 or 100 mV.' };
}

function finite(value: number, unit: string, text: string): Quantity | Mistake {
  if (Number.isFinite(value)) return { value, unit };
  return { rule: 'wrong-type', message: `${quote(text)} is too large.`, fix: 'Write a finite number.' };
}

/** Converts in decimal, so that 3300 mV is exactly 3.3 V. Undefined where the dimensions differ. */
export function convert(value: number, from: string, to: string): number | undefined {
  if (from === to) return value;
  const source = unitOf(from);
  const target = unitOf(to);
  if (source.dimension !== target.dimension) return undefined;
  const scaled = source.factor === target.factor ? value : multiplyDecimal(value, source.factor) / target.factor;
  if (!Number.isFinite(scaled)) return scaled;
  const [digits, exponent] = scaled.toExponential().split('e');
  return Number(`${digits}e${Number(exponent) + source.exponent - target.exponent}`);
}

/** The value of a quantity in `unit`. A bare number is taken to be in that unit already. */
export function valueIn(quantity: Quantity, unit: string | undefined): number | Mistake {
  if (quantity.unit === '') return quantity.value;
  const value = convert(quantity.value, quantity.unit, unit ?? '');
  if (value !== undefined && Number.isFinite(value)) return value;
  const written = formatQuantity(quantity.value, quantity.unit);
  return {
    rule: 'wrong-dimension',
    message: unit ? `${written} cannot be converted to ${unit}.` : `${written} has a unit, but its target has none.`,
    fix: unit ? `Write the value in ${unit}.` : 'Write a bare number, or give the data point a unit.',
  };
}

/** Reads text such as `100 mV` as a number in `unit`. */
export function parseNumberIn(text: string, unit: string | undefined): number | Mistake {
  const quantity = parseQuantity(text);
  return isMistake(quantity) ? quantity : valueIn(quantity, unit);
}

/** Reads a time in milliseconds. It needs a unit: a bare 5 could be either seconds or milliseconds. */
export function parseDuration(text: string): number | Mistake {
  const quantity = parseQuantity(text);
  if (isMistake(quantity)) return quantity;
  if (quantity.value < 0) {
    return { rule: 'wrong-type', message: `The time ${quote(text)} is negative.`, fix: 'Write 0 s or more.' };
  }
  if (quantity.unit === '' && quantity.value !== 0) {
    return {
      rule: 'wrong-dimension',
      message: `The time ${quote(text)} has no unit.`,
      fix: `Write ${quantity.value} ms or ${quantity.value} s.`,
    };
  }
  return valueIn(quantity, 'ms');
}

/** Adds as decimals do: 3.3 + 0.3 is 3.6. */
export function addDecimal(a: number, b: number): number {
  return new Big(a).plus(b).toNumber();
}

export function multiplyDecimal(a: number, b: number): number {
  return new Big(a).times(b).toNumber();
}

/** The size of `percent` % of a value, whatever the value's sign. */
export function percentOf(value: number, percent: number): number {
  return new Big(value).abs().times(percent).times('0.01').toNumber();
}

export function formatQuantity(value: number, unit: string | undefined): string {
  return unit ? `${value} ${unit}` : String(value);
}
