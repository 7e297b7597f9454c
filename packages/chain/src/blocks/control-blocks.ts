import { readCount, readSweep, readVariableName, widened } from './clauses.js';
import { readAs, readSum } from './expression.js';
import type { LineReader } from './line-reader.js';
import type { BlockType, Body, Expression, Instruction } from './plan.js';
import { BOOLEAN, commonType, PLAIN } from './typing.js';

// The blocks that have a body. Each enters a level of the scope, which `end` leaves.

function open(reader: LineReader, steering: Expression[], counter?: { name: string; type: BlockType }): Body {
  const { scope, line } = reader;
  const changes: string[] = [];
  reader.finish();
  scope.enter(scope.sourcesOf(...steering), changes);
  try {
    if (counter) scope.assign(counter.name, line, counter.type, [], true);
  } catch (error) {
    scope.leave();
    throw error;
  }
  return { body: [], changes };
}

export function repeat(reader: LineReader): Instruction {
  const count = readCount(reader);
  reader.expect('times');
  const as = reader.take('as') ? readVariableName(reader) : undefined;
  return { type: 'repeat', count, as, ...open(reader, [count], as ? { name: as, type: PLAIN } : undefined) };
}

export function forEach(reader: LineReader): Instruction {
  const as = readVariableName(reader);
  if (!reader.take('in')) {
    const values = readSweep(reader);
    return { type: 'for', as, values, ...open(reader, Object.values(values), { name: as, type: values.step.type }) };
  }
  const first = readSum(reader);
  const written = [first];
  while (reader.take(',')) written.push(readSum(reader));
  const type = first.type.type === 'number' ? commonType(written) : widened(first.type);
  const values = written.map((value) => reader.fit(value, type));
  return { type: 'for', as, values, ...open(reader, values, { name: as, type }) };
}

export function branch(reader: LineReader): Instruction {
  const condition = readAs(reader, BOOLEAN);
  return { type: 'if', condition, otherwise: [], ...open(reader, [condition]) };
}
