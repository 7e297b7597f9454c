import { didYouMean, knownUnit, quote, SCALAR_TYPES, type ValueType } from '@benchchain/schema';
import type { PromptInput } from '../action.js';
import { PARAMETER } from '../sentences/template.js';
import { readResult, readVariableName, widened } from './clauses.js';
import { readExpression, readLimits, readSum } from './expression.js';
import { fault } from './fault.js';
import type { LineReader } from './line-reader.js';
import type { Instruction } from './plan.js';
import { BOOLEAN, constant, convertTo, hasFactorHundred, TEXT } from './typing.js';

// The blocks that take, work out and judge values.

function readUnit(reader: LineReader): string {
  return reader.unit() ?? reader.unexpected('a unit');
}

function readInputType(reader: LineReader): ValueType {
  if (reader.take('like')) {
    const point = reader.anyPoint();
    return reader.fields({ op: 'point', point, type: point.type }).type;
  }
  const type = SCALAR_TYPES.find((name) => reader.take(name));
  if (type) return { type };
  const unit = readUnit(reader);
  if (knownUnit(unit)) return { type: 'number', unit };
  const fix = didYouMean(unit, SCALAR_TYPES, `Write a unit, ${SCALAR_TYPES.join(', ')}, or "like POINT".`);
  return fault('unknown-type', `${quote(unit)} is neither a type nor a known unit.`, fix);
}

export function input(reader: LineReader): undefined {
  const name = readVariableName(reader);
  reader.expect(':');
  const type = readInputType(reader);
  reader.scope.assign(name, reader.line, widened(type), [], true);
  reader.program.inputs.push({ name, type });
}

export function assignment(reader: LineReader, type: 'let' | 'record'): Instruction {
  const as = readVariableName(reader);
  reader.expect('=');
  let value = readExpression(reader);
  if (reader.take('in')) value = convertTo(value, { type: 'number', unit: readUnit(reader) });
  const held = reader.scope.find(as)?.type;
  value = held ? reader.fit(value, held) : value;
  const variable = reader.scope.assign(as, reader.line, widened(value.type), reader.scope.sourcesOf(value));
  variable.hundredfold ||= hasFactorHundred(value);
  variable.used ||= type === 'record';
  return { type, as, value };
}

export function check(reader: LineReader): Instruction {
  const negated = reader.take('not');
  const start = reader.peek()?.start ?? 0;
  const subject = readSum(reader);
  const name = subject.op === 'point' ? subject.point.name : reader.since(start).replaceAll('`', '');
  const written = negated ? undefined : readLimits(reader, subject.type);
  if (!written && subject.type.type !== 'boolean') reader.unexpected('a comparison such as >= or between');
  if (reader.sees('and') || reader.sees('or') || ['test', 'and', 'or'].includes(subject.op)) {
    const message = 'A check judges one value, so that the record shows it beside its limits.';
    fault('block-syntax', message, 'Write a check for each comparison, without brackets around it, or use between.');
  }
  return { type: 'check', name, subject, limits: written ?? { expect: constant(!negated, BOOLEAN) } };
}

export function ask(reader: LineReader): Instruction {
  const pieces = reader
    .text()
    .text.split(PARAMETER)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      const fix = didYouMean(piece, reader.scope.names, 'Only a variable or an input goes in braces.');
      return reader.scope.use(piece) ?? fault('braces-left', `{${piece}} is no variable.`, fix);
    });
  if (!reader.take('for')) return { type: 'ask', pieces };
  const mode = (['number', 'text', 'yes_no'] as const).find((name) => reader.take(name));
  if (!mode) return reader.unexpected('number, text or yes_no');
  const unit = mode === 'number' && reader.take('in') ? readUnit(reader) : undefined;
  const type: ValueType = mode === 'number' ? { type: 'number', unit } : mode === 'text' ? TEXT : BOOLEAN;
  const input: PromptInput = { mode, type, required: true };
  if (mode === 'yes_no') reader.program.operatorVerdicts.push(reader.line);
  return { type: 'ask', pieces, input, as: readResult(reader, type, ['operator']) };
}
