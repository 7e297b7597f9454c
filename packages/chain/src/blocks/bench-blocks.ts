import { listed, own, type Problem, quote, toValue, unknownField } from '@benchchain/schema';
import type { ResolvedPoint } from '../action.js';
import { readCount, readEvery, readOptionalResult, readResult, readSweep, readTime } from './clauses.js';
import { readAs, readExpression, readSum } from './expression.js';
import { fault, LineFault } from './fault.js';
import type { LineReader } from './line-reader.js';
import { BLOCK_LIMITS, type BlockType, type Expression, type Instruction, leavesOf, type Patience } from './plan.js';
import type { Variable } from './scope.js';
import {
  apply,
  BOOLEAN,
  constant,
  convertSpan,
  convertTo,
  hasFactorHundred,
  knownNumber,
  MILLISECONDS,
  numeric,
} from './typing.js';

// The blocks that drive and observe the bench.

const DEFAULT_POLL_MS = 10;

function readSetting(reader: LineReader, type: BlockType): Expression {
  const value = readAs(reader, type);
  const problems: Problem[] = [];
  if (value.op === 'constant') toValue(type, value.value, problems);
  if (problems[0]) throw new LineFault(problems[0]);
  return value;
}

/** Something that is looked at again and again must be able to change. */
function live(expression: Expression): Expression {
  if (leavesOf([expression]).some(({ op }) => op === 'point')) return expression;
  return fault(
    'reads-nothing',
    'This names no data point, so it would never change.',
    'Name the point, not a variable.',
  );
}

/** By default a long wait polls less often, so that it stays within the operations of one step. */
function readPatience(reader: LineReader): Patience {
  const timeout = readTime(reader, 'timeout');
  const slowest = apply('/', [timeout, constant(BLOCK_LIMITS.turns)], MILLISECONDS);
  return { timeout, every: readEvery(reader, apply('max', [constant(DEFAULT_POLL_MS), slowest], MILLISECONDS)) };
}

function readHeard(reader: LineReader): ResolvedPoint {
  const point = reader.point('collect');
  if (reader.scope.listensTo(point.name)) return point;
  const fix = `Put "listen to ${point.name}" before the stimulus.`;
  return fault('not-listening', `Nothing listens to ${quote(point.name)} yet, so an early event would be missed.`, fix);
}

export function set(reader: LineReader): Instruction {
  const point = reader.point('set');
  reader.expect('to');
  return { type: 'set', point, value: readSetting(reader, point.type) };
}

export function read(reader: LineReader): Instruction {
  const point = reader.point('read');
  const value = reader.fields({ op: 'point', point, type: point.type });
  return { type: 'let', value, as: readResult(reader, value.type, ['point']) };
}

export function request(reader: LineReader): Instruction {
  const point = reader.point('request');
  const parameters: Record<string, Expression> = {};
  for (let more = reader.take('with'); more; more = reader.take(',')) {
    const { text } = reader.peek()?.kind === 'word' ? reader.next() : reader.name('a parameter');
    const type = own(point.parameters.fields, text);
    if (!type) throw new LineFault(unknownField(point.parameters, text));
    if (own(parameters, text)) fault('duplicate-name', `${quote(text)} is given twice.`, 'Take one out.');
    reader.expect('=');
    parameters[text] = readSetting(reader, type);
  }
  const missing = Object.keys(point.parameters.fields).filter((name) => !own(parameters, name));
  if (missing.length > 0) fault('missing-key', `${point.name} needs ${listed(missing)}.`, reader.usage);
  return { type: 'request', point, parameters, as: readOptionalResult(reader, point.type, ['point']) };
}

export function wait(reader: LineReader): Instruction {
  if (!reader.take('until')) return { type: 'wait', time: readTime(reader) };
  const value = live(readExpression(reader));
  const sources = reader.scope.sourcesOf(value);
  if (!reader.take('is')) {
    const condition = convertTo(value, BOOLEAN);
    return { type: 'until', condition, ...readPatience(reader), as: readOptionalResult(reader, MILLISECONDS, sources) };
  }
  reader.expect('stable', 'within');
  const band = convertSpan(readSum(reader), numeric(value));
  const [hold, patience] = [readTime(reader, 'for'), readPatience(reader)];
  if ((knownNumber(hold) ?? 0) > (knownNumber(patience.timeout) ?? Infinity))
    fault(
      'impossible-limits',
      'The timeout ends before the value can have been stable.',
      'Make the timeout the longer time.',
    );
  return { type: 'stable', value, band, hold, ...patience, as: readOptionalResult(reader, value.type, sources) };
}

export function average(reader: LineReader): Instruction {
  const value = live(readSum(reader));
  reader.expect('over');
  const count = readCount(reader);
  reader.expect('readings');
  const every = readEvery(reader);
  const as = readResult(reader, numeric(value), reader.scope.sourcesOf(value));
  (reader.scope.find(as) as Variable).hundredfold ||= hasFactorHundred(value);
  return { type: 'average', value, count, every, as };
}

export function listen(reader: LineReader): Instruction {
  reader.expect('to');
  const point = reader.point('collect');
  reader.scope.listen(point.name);
  return { type: 'listen', point };
}

export function collect(reader: LineReader): Instruction {
  const point = readHeard(reader);
  const time = readTime(reader, 'for');
  const sources = ['point' as const, ...reader.scope.sourcesOf(time)];
  return { type: 'collect', point, time, as: readResult(reader, { type: 'list', of: point.type }, sources) };
}

export function time(reader: LineReader): Instruction {
  const point = readHeard(reader);
  reader.occurrence = point;
  const where = reader.take('where') ? readAs(reader, BOOLEAN) : undefined;
  reader.occurrence = undefined;
  const timeout = readTime(reader, 'timeout');
  const sources = ['point' as const, ...(where ? reader.scope.sourcesOf(where) : [])];
  return { type: 'time', point, where, timeout, as: readResult(reader, MILLISECONDS, sources) };
}

export function ramp(reader: LineReader): Instruction {
  const point = reader.point('set');
  const sweep = readSweep(reader, point.type);
  const every = readEvery(reader);
  if (!reader.take('until')) return { type: 'ramp', point, ...sweep, every };
  const until = live(readAs(reader, BOOLEAN));
  const sources = reader.scope.sourcesOf(until, ...Object.values(sweep));
  return { type: 'ramp', point, ...sweep, every, until, as: readOptionalResult(reader, sweep.step.type, sources) };
}
