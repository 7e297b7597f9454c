import { addDecimal, multiplyDecimal, type Value } from '@benchchain/schema';

/** Drops the noise of binary fractions, so that 3.3 / 1.1 is 3. */
function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function divide(a: number, b: number): number {
  if (b === 0) throw new Error(`${a} is divided by zero.`);
  return tidy(a / b);
}

function bits(word: number, low: number, high: number): number {
  if (![word, low, high].every(Number.isSafeInteger) || low < 0 || high < low || high > 52)
    throw new Error(`There are no bits ${low} to ${high} of ${word}: bits are 0 to 52 of a whole number.`);
  return Number(BigInt.asUintN(high - low + 1, BigInt(word) >> BigInt(low)));
}

function ofSome(combine: (all: number[]) => number): (...operands: (number | number[])[]) => number {
  return (...operands) => {
    const all = operands.flat();
    if (all.length === 0) throw new Error('The list is empty.');
    return combine(all);
  };
}

const OPERATORS = {
  '+': addDecimal,
  '-': (a: number, b: number) => addDecimal(a, -b),
  '*': multiplyDecimal,
  '/': divide,
  not: (value: boolean) => !value,
  abs: Math.abs,
  round: (value: number) => Math.sign(value) * Math.round(Math.abs(value)),
  sqrt: (value: number) => tidy(Math.sqrt(value)),
  log10: (value: number) => tidy(Math.log10(value)),
  min: ofSome((all) => all.reduce((a, b) => Math.min(a, b))),
  max: ofSome((all) => all.reduce((a, b) => Math.max(a, b))),
  mean: ofSome((all) => divide(all.reduce(addDecimal), all.length)),
  count: (list: Value[]) => list.length,
  bit: (word: number, position: number) => bits(word, position, position) === 1,
  bits,
} satisfies Record<string, (...operands: never[]) => number | boolean>;

export type Operator = keyof typeof OPERATORS;

/** Works in decimal. It throws rather than give a number that is not finite. */
export function applyOperator(operator: Operator, operands: readonly Value[]): number | boolean {
  const result = (OPERATORS[operator] as (...operands: readonly unknown[]) => number | boolean)(...operands);
  if (typeof result === 'boolean') return result;
  if (!Number.isFinite(result)) throw new Error(`${operator} of ${operands.join(' and ')} is not a finite number.`);
  return result === 0 ? 0 : result;
}
