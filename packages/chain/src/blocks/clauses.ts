import { describeType, isNumberType, LIMITS, messageOf, quote } from '@benchchain/schema';
import { readAs, readSum } from './expression.js';
import { fault } from './fault.js';
import type { LineReader } from './line-reader.js';
import { applyOperator } from './operators.js';
import { BLOCK_LIMITS, type BlockType, type Expression, type Sweep } from './plan.js';
import type { Source } from './scope.js';
import { constant, convertSpan, convertTo, isLevel, knownNumber, MILLISECONDS, numeric, PLAIN } from './typing.js';

// The parts that several blocks share. Each `require` holds a value to its limits, at build time or else in the run.

export function requireTime(ms: number): number {
  if (ms < 0 || ms > LIMITS.waitMs) throw new Error(`A time is from 0 s to 7 days, and this is ${ms} ms.`);
  return ms;
}

export function requireTurns(count: number): number {
  if (Number.isInteger(count) && count >= 1 && count <= BLOCK_LIMITS.turns) return count;
  throw new Error(`A count is a whole number from 1 to ${BLOCK_LIMITS.turns}, and this is ${count}.`);
}

/** Both ends are included and never passed, so the last step may be shorter. */
export function levelsOf(from: number, to: number, step: number): number[] {
  if (step === 0) throw new Error('The step is zero.');
  const stride = Math.sign(to - from) * Math.abs(step);
  const steps = Math.ceil(Math.abs(Number(applyOperator('/', [applyOperator('-', [to, from]), step]))));
  const levels = Array.from({ length: requireTurns(steps + 1) - 1 }, (_, index) =>
    Number(applyOperator('+', [from, applyOperator('*', [stride, index])])),
  );
  return [...levels, to];
}

function whereKnown(expressions: Expression[], require: (...values: number[]) => unknown): void {
  const values = expressions.flatMap((expression) => knownNumber(expression) ?? []);
  try {
    if (values.length === expressions.length) require(...values);
  } catch (error) {
    fault('out-of-bounds', messageOf(error), 'Correct the number.');
  }
}

export function readTime(reader: LineReader, keyword?: string): Expression {
  if (keyword) reader.expect(keyword);
  const time = readAs(reader, MILLISECONDS);
  whereKnown([time], requireTime);
  return time;
}

export function readEvery(reader: LineReader, otherwise = constant(0, MILLISECONDS)): Expression {
  return reader.sees('every') ? readTime(reader, 'every') : otherwise;
}

export function readCount(reader: LineReader): Expression {
  const count = readAs(reader, PLAIN);
  whereKnown([count], requireTurns);
  return count;
}

/** Without a type, it takes that of the step, which cannot be a bare zero, or that of the levels at its ends. */
export function readSweep(reader: LineReader, given?: BlockType): Sweep {
  const [from, to, step] = ['from', 'to', 'step'].map((keyword) => {
    reader.expect(keyword);
    return readSum(reader);
  }) as [Expression, Expression, Expression];
  const type = numeric(given ? constant(1, given) : ([from, to].find((end) => isLevel(numeric(end))) ?? step));
  const sweep = { from: convertTo(from, type), to: convertTo(to, type), step: convertSpan(step, type) };
  whereKnown(Object.values(sweep), levelsOf);
  return sweep;
}

export function readVariableName(reader: LineReader): string {
  if (reader.peek()?.kind === 'name') reader.unexpected('a name without backticks');
  const { text } = reader.name('a name for the variable');
  if (!reader.scope.find(text) && reader.isPoint(text))
    reader.warn('hidden-point', `The variable ${quote(text)} hides the data point of that name.`, 'Rename it.');
  return text;
}

/** A variable may later take a fraction, unless it holds named values. */
export function widened(type: BlockType): BlockType {
  return isNumberType(type) && !type.values ? numeric(constant(1, type)) : type;
}

/** Reads `as NAME`. */
export function readResult(reader: LineReader, given: BlockType, sources: Source[]): string {
  reader.expect('as');
  const name = readVariableName(reader);
  const type = widened(given);
  const held = reader.scope.assign(name, reader.line, type, sources).type;
  if (held && describeType(held) !== describeType(type))
    fault(
      'wrong-type',
      `${quote(name)} holds ${describeType(held)}, and this is ${describeType(type)}.`,
      'Use a new name.',
    );
  return name;
}

export function readOptionalResult(reader: LineReader, type: BlockType, sources: Source[]): string | undefined {
  return reader.sees('as') ? readResult(reader, type, sources) : undefined;
}
