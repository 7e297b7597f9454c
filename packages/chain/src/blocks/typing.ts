import { describeType, isNumberType, messageOf, type NumberType, quote, sameData } from '@benchchain/schema';
import { combine, isPercentage, measureOf, sameDimension, unitFor } from './dimension.js';
import { fault } from './fault.js';
import { applyOperator, type Operator } from './operators.js';
import type { BlockType, Expression } from './plan.js';

type Numeric = NumberType & { ratio?: boolean };

export const BOOLEAN: BlockType = { type: 'boolean' };
export const TEXT: BlockType = { type: 'text' };
export const PLAIN: Numeric = { type: 'number' };
export const RATIO: Numeric = { type: 'number', ratio: true };
export const MILLISECONDS: Numeric = { type: 'number', unit: 'ms' };

export function constant(value: number | boolean | string, type: BlockType = PLAIN): Expression {
  return { op: 'constant', value, type };
}

export function knownNumber(expression: Expression | undefined): number | undefined {
  return expression?.op === 'constant' && typeof expression.value === 'number' ? expression.value : undefined;
}

/** What is known already is worked out now, so that its mistakes show before a run. */
export function apply(operator: Operator, operands: Expression[], type: BlockType): Expression {
  const known = operands.flatMap((operand) => (operand.op === 'constant' ? [operand.value] : []));
  if (known.length < operands.length) return { op: 'apply', operator, operands, type };
  try {
    return constant(applyOperator(operator, known), type);
  } catch (error) {
    return fault('wrong-type', messageOf(error), 'Correct the numbers.');
  }
}

export function mismatch(wanted: string, { type }: Expression): never {
  return fault('wrong-type', `Expected ${wanted}, but this is ${describeType(type)}.`, `Give ${wanted}.`);
}

/** The type of a number, without what is particular to the point it came from. */
export function numeric(expression: Expression): Numeric {
  const { type } = expression;
  return isNumberType(type) ? { type: 'number', unit: type.unit, ratio: type.ratio } : mismatch('a number', expression);
}

/** Zero is the same in any unit, so it needs none. */
function isBareZero(expression: Expression): boolean {
  return knownNumber(expression) === 0 && !numeric(expression).unit;
}

/** The same value as the given type, converted where the units differ. */
export function convertTo(expression: Expression, type: BlockType): Expression {
  if (!isNumberType(type))
    return sameData(expression.type, type) ? expression : mismatch(describeType(type), expression);
  const from = numeric(expression);
  if (isBareZero(expression)) return constant(0, type);
  const bare = isPercentage(type.unit)
    ? !from.unit && !from.ratio
    : isPercentage(from.unit) && !type.unit && !type.ratio;
  if (bare || !sameDimension(measureOf(from.unit).dimension, measureOf(type.unit).dimension)) {
    const words = ({ unit }: Numeric): string => (unit ? `in ${unit}` : 'without a unit');
    let fix = `Write its unit, as in ${knownNumber(expression) ?? 1} ${type.unit}.`;
    if (bare && (from.unit || expression.op !== 'constant'))
      fix = 'Only a quotient converts to a percentage: take out any * 100, or multiply a plain number by 1 %.';
    else if (from.unit) fix = `Look for a wrong unit or a missing factor; letter case counts in ${quote(from.unit)}.`;
    fault('wrong-dimension', `A number ${words(type)} is needed, but this one is ${words(from)}.`, fix);
  }
  return rescale(expression, type);
}

function rescale(expression: Expression, type: Numeric): Expression {
  const [from, to] = [measureOf(numeric(expression).unit).scale, measureOf(type.unit).scale];
  if (from === to) return expression.op === 'point' ? expression : { ...expression, type };
  return apply('/', [apply('*', [expression, constant(from, RATIO)], type), constant(to)], type);
}

/** The type in which values are added, compared or listed together. */
export function commonType(operands: readonly Expression[]): Numeric {
  return numeric(operands.find((operand) => !isBareZero(operand)) ?? (operands[0] as Expression));
}

const GAIN: Numeric = { type: 'number', unit: 'dB' };

export function isLevel({ unit }: Numeric): boolean {
  return unit === 'dBm' || unit === 'dBV';
}

/** A tolerance, band or step for values of the given type. That of a level is in decibels. */
export function convertSpan(span: Expression, type: Numeric): Expression {
  return isLevel(type) && numeric(span).unit === GAIN.unit
    ? apply('*', [span, constant(1)], type)
    : convertTo(span, type);
}

export function sum(operator: '+' | '-', left: Expression, right: Expression): Expression {
  const [a, b] = [numeric(left), numeric(right)];
  if (isLevel(a) && !isBareZero(right)) {
    // Levels differ by decibels, and only decibels are added to one.
    if (operator === '-' && b.unit === a.unit) return apply('-', [left, right], GAIN);
    return apply(operator, [left, convertTo(right, GAIN)], a);
  }
  if (knownNumber(left) === 1 && !a.unit && isPercentage(b.unit))
    return apply(operator, [left, rescale(right, RATIO)], RATIO);
  const type = commonType([left, right]);
  return apply(operator, [convertTo(left, type), convertTo(right, type)], type);
}

export function hasFactorHundred(expression: Expression): boolean {
  if (expression.op === 'variable') return expression.hundredfold === true;
  if (expression.op !== 'apply') return knownNumber(expression) === 100 && sameData(numeric(expression), PLAIN);
  const { operator, operands } = expression;
  if (operator === '*') return operands.some(hasFactorHundred);
  return (operator === '/' ? operands.slice(0, 1) : operands).every(hasFactorHundred);
}

/** A quotient times 100 counts percent already. Taken for a ratio, 40 would be 4000 % and pass "at least 85 %". */
export function product(operator: '*' | '/', left: Expression, right: Expression): Expression {
  const result = multiply(operator, left, right);
  return result.op === 'apply' && result.type.ratio && hasFactorHundred(result) ? { ...result, type: PLAIN } : result;
}

function multiply(operator: '*' | '/', left: Expression, right: Expression): Expression {
  const [a, b] = [numeric(left), numeric(right)];
  if (operator === '/' && knownNumber(right) === 0)
    fault('wrong-type', 'This divides by zero.', 'Correct the divisor.');
  if (!b.unit)
    return apply(operator, [left, right], a.unit ? a : operator === '/' || a.ratio || b.ratio ? RATIO : PLAIN);
  if (!a.unit && operator === '*') return apply('*', [left, right], b);
  if (isPercentage(b.unit) && a.unit && !isPercentage(a.unit)) return apply(operator, [left, rescale(right, RATIO)], a);
  const [first, second] = [measureOf(a.unit).dimension, measureOf(b.unit).dimension];
  const unit = unitFor(combine(first, second, operator === '*' ? 1 : -1));
  const operands = [
    rescale(left, { ...PLAIN, unit: unitFor(first) }),
    rescale(right, { ...PLAIN, unit: unitFor(second) }),
  ];
  return apply(operator, operands, unit ? { type: 'number', unit } : RATIO);
}

export function squareRoot(operand: Expression): Expression {
  const { dimension } = measureOf(numeric(operand).unit);
  const unit = unitFor(combine({}, dimension, 0.5));
  return apply('sqrt', [rescale(operand, { ...PLAIN, unit: unitFor(dimension) })], unit ? { ...PLAIN, unit } : RATIO);
}
