import { applyOperator, boundsFrom, type Expression, type Limits } from '@benchchain/chain';
import type { Bounds, Value } from '@benchchain/schema';
import { fieldValue, judge } from '../judge.js';

/** The values of the variables, and of the points that were read for this line. */
export interface Lookup {
  variable(name: string): Value;
  point(name: string): Value;
}

export function evaluate(expression: Expression, lookup: Lookup): Value {
  switch (expression.op) {
    case 'constant':
      return expression.value;
    case 'variable':
      return lookup.variable(expression.name);
    case 'point':
      return lookup.point(expression.point.name);
    case 'field': {
      const of = evaluate(expression.of, lookup);
      const field = (record: Value): Value => fieldValue(record, expression.name) as Value;
      return Array.isArray(of) ? of.flatMap(field) : field(of);
    }
    case 'apply': {
      const operands = expression.operands.map((operand) => evaluate(operand, lookup));
      return applyOperator(expression.operator, operands);
    }
    case 'and':
      return evaluate(expression.left, lookup) && evaluate(expression.right, lookup);
    case 'or':
      return evaluate(expression.left, lookup) || evaluate(expression.right, lookup);
    case 'test':
      return judge(boundsOf(expression.limits, lookup), evaluate(expression.subject, lookup));
  }
}

export function boundsOf(limits: Limits, lookup: Lookup): Bounds {
  return boundsFrom(Object.entries(limits).map(([key, limit]) => [key, evaluate(limit, lookup)]));
}
