import { isNumberType, LIMITS, quote } from '@benchchain/schema';
import { patternFault } from '../pattern.js';
import { isPercentage } from './dimension.js';
import { fault } from './fault.js';
import { call } from './functions.js';
import type { LineReader } from './line-reader.js';
import type { BlockType, Expression, Limits } from './plan.js';
import * as typing from './typing.js';

const { apply, BOOLEAN, constant, convertTo, mismatch, numeric, product, sum } = typing;

const COMPARISONS = { '>=': 'min', '<=': 'max', '>': 'above', '<': 'below', '=': 'expect', '!=': 'not' } as const;

export function readExpression(reader: LineReader): Expression {
  return readLogic(reader, 'or', () => readLogic(reader, 'and', () => readNegation(reader)));
}

/** An expression that must be of the given type. */
export function readAs(reader: LineReader, type: BlockType): Expression {
  return reader.fit(readExpression(reader), type);
}

function readLogic(reader: LineReader, op: 'and' | 'or', readOperand: () => Expression): Expression {
  let left = readOperand();
  while (reader.take(op))
    left = { op, left: convertTo(left, BOOLEAN), right: convertTo(readOperand(), BOOLEAN), type: BOOLEAN };
  return left;
}

function readNegation(reader: LineReader): Expression {
  if (reader.take('not')) return apply('not', [convertTo(readNegation(reader), BOOLEAN)], BOOLEAN);
  const subject = readSum(reader);
  const limits = readLimits(reader, subject.type);
  return limits ? { op: 'test', subject, limits, type: BOOLEAN } : subject;
}

/** What follows the subject of a comparison, in the subject's unit. On a list it is asked of every entry. */
export function readLimits(reader: LineReader, whole: BlockType): Limits | undefined {
  const type = whole.type === 'list' ? whole.of : whole;
  const subject = constant(1, type);
  const value = (): Expression => reader.fit(readSum(reader), type);
  const ordered = (): Expression => (isNumberType(type) ? value() : mismatch('a number to compare', subject));
  for (const [symbol, key] of Object.entries(COMPARISONS)) {
    if (reader.take(symbol)) return { [key]: key === 'expect' || key === 'not' ? value() : ordered() };
  }
  if (reader.take('between')) {
    const min = ordered();
    reader.expect('and');
    return inOrder(min, ordered());
  }
  if (reader.take('within')) {
    const tolerance = readSum(reader);
    reader.expect('of');
    const nominal = ordered();
    const width = widthOf(tolerance, nominal, numeric(subject));
    return inOrder(apply('-', [nominal, width], type), apply('+', [nominal, width], type));
  }
  if (reader.take('contains'))
    return whole.type === 'list' ? { contains: value() } : mismatch('a list before contains', subject);
  if (!reader.take('matches')) return undefined;
  if (type.type !== 'text') mismatch('text before matches', subject);
  const { text } = reader.text();
  const cause = patternFault(text);
  if (cause) fault('bad-pattern', `${quote(text)} is not a usable regular expression: ${cause}.`, 'Correct it.');
  return { matches: constant(text, type) };
}

function widthOf(tolerance: Expression, nominal: Expression, type: ReturnType<typeof numeric>): Expression {
  if (!isPercentage(numeric(tolerance).unit)) return typing.convertSpan(tolerance, type);
  if (isPercentage(type.unit))
    fault('unit-mismatch', 'A percentage of a percentage could be relative or absolute.', 'Use between.');
  return apply('*', [apply('abs', [nominal], type), convertTo(tolerance, typing.RATIO)], type);
}

function inOrder(min: Expression, max: Expression): Limits {
  const [low = -Infinity, high = Infinity] = [min, max].map(typing.knownNumber);
  if (low > high)
    fault('impossible-limits', `No value is from ${low} to ${high}.`, 'Look for swapped limits or a wrong unit.');
  return { min, max };
}

export function readSum(reader: LineReader): Expression {
  let left = readProduct(reader);
  while (reader.sees('+') || reader.sees('-')) left = sum(reader.next().text as '+' | '-', left, readProduct(reader));
  return left;
}

function readProduct(reader: LineReader): Expression {
  let left = readOperand(reader);
  while (reader.sees('*') || reader.sees('/'))
    left = product(reader.next().text as '*' | '/', left, readOperand(reader));
  return left;
}

function readOperand(reader: LineReader): Expression {
  if (reader.take('-')) return product('*', readOperand(reader), constant(-1));
  if (reader.take('+')) return product('*', readOperand(reader), constant(1));
  if (reader.sees('true') || reader.sees('false')) return constant(reader.next().text === 'true', BOOLEAN);
  if (reader.sees('(')) return readBracketed(reader, false)[0] as Expression;
  const kind = reader.peek()?.kind;
  if (kind === 'text') return reader.textConstant();
  if (kind === 'number') return constant(reader.number(), { type: 'number', unit: reader.unit() });
  const token = reader.name('a value');
  if (!reader.sees('(')) return reader.fields(reader.named(token));
  reader.wholeNumbers = token.text === 'bits';
  const operands = readBracketed(reader, true);
  reader.wholeNumbers = false;
  return call(token.text, operands);
}

function readBracketed(reader: LineReader, several: boolean): Expression[] {
  if (++reader.depth > LIMITS.nesting) fault('too-large', 'The brackets are nested too deeply.', 'Use variables.');
  reader.expect('(');
  const inside = [readExpression(reader)];
  while (several && reader.take(',')) inside.push(readExpression(reader));
  reader.expect(')');
  reader.depth--;
  return inside;
}
