import {
  type Bounds,
  Criteria,
  hasCriteria,
  Literal,
  type Problem,
  type Value,
  type ValueType,
  validate,
} from '@benchchain/schema';
import { BoundsReader } from '../resolve/bounds.js';
import { Values } from '../resolve/values.js';

// For what a script gives while it runs: it is held to the same rules as what a step's file gives.

function resolved<T>(work: (values: Values) => T): T {
  const values = new Values({ parameters: [], following: [], touching: [], units: [] }, []);
  const result = work(values);
  return values.problems.length > 0 ? reject(values.problems) : result;
}

function reject(problems: readonly Problem[]): never {
  throw new Error(problems.map(({ message, fix }) => `${message} ${fix}`).join(' '));
}

/** Works out criteria that are written as in a step, or throws why they cannot be used. */
export function resolveCriteria(written: unknown, type: ValueType): Bounds {
  const criteria = validate(Criteria, written);
  if (!criteria.ok) return reject(criteria.problems);
  if (!hasCriteria(criteria.value)) throw new Error('A check needs a criterion, such as min, max or expect.');
  return resolved((values) => new BoundsReader(values, []).read(criteria.value, type, []));
}

/** Gives a value such as `100 mV` its type, or throws why it does not fit. */
export function resolveLiteral(written: unknown, type: ValueType): Value {
  const literal = validate(Literal, written);
  return literal.ok ? resolved((values) => values.value(literal.value, type, []) as Value) : reject(literal.problems);
}
