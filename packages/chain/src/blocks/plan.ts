import type { Finding, ValueType } from '@benchchain/schema';
import type { PromptInput, ResolvedPoint } from '../action.js';
import type { Operator } from './operators.js';

/** Past one of these a file does not build, or its step ends as an error. */
export const BLOCK_LIMITS = {
  fileLength: 200_000,
  lineLength: 500,
  nesting: 16,
  /** Turns of one loop, levels of one ramp, readings of one average. */
  turns: 10_000,
  /** Lines and readings that one step may carry out, however its loops are nested. */
  operations: 100_000,
} as const;

/** `ratio` tells a quotient, which may be compared with a percentage, from a number that merely has no unit. */
export type BlockType = ValueType & { ratio?: boolean };

/** A number is always in the unit of its expression's type: conversions are written into the plan. */
export type Expression = { type: BlockType } & (
  | { op: 'constant'; value: number | boolean | string }
  | { op: 'variable'; name: string; hundredfold?: boolean }
  | { op: 'point'; point: ResolvedPoint }
  /** Of a list of records, the list of that field. */
  | { op: 'field'; of: Expression; name: string }
  | { op: 'apply'; operator: Operator; operands: Expression[] }
  | { op: 'and' | 'or'; left: Expression; right: Expression }
  | { op: 'test'; subject: Expression; limits: Limits }
);

export type Limits = Partial<
  Record<'min' | 'max' | 'above' | 'below' | 'expect' | 'not' | 'matches' | 'contains', Expression>
>;

export interface Sweep {
  from: Expression;
  to: Expression;
  step: Expression;
}

/** In milliseconds, as all times in a plan are. */
export interface Patience {
  timeout: Expression;
  every: Expression;
}

/** `changes` names the variables from outside that the body may assign. */
export interface Body {
  body: Block[];
  changes: string[];
}

/** `as` names the variable that takes the result. */
export type Instruction =
  | { type: 'set'; point: ResolvedPoint; value: Expression }
  | { type: 'let' | 'record'; as: string; value: Expression }
  | { type: 'request'; point: ResolvedPoint; parameters: Record<string, Expression>; as?: string }
  | { type: 'ask'; pieces: (string | { name: string; type: BlockType })[]; input?: PromptInput; as?: string }
  | { type: 'wait'; time: Expression }
  | ({ type: 'until'; condition: Expression; as?: string } & Patience)
  | ({ type: 'stable'; value: Expression; band: Expression; hold: Expression; as?: string } & Patience)
  | { type: 'average'; value: Expression; count: Expression; every: Expression; as: string }
  | { type: 'listen'; point: ResolvedPoint }
  | { type: 'collect'; point: ResolvedPoint; time: Expression; as: string }
  | { type: 'time'; point: ResolvedPoint; where?: Expression; timeout: Expression; as: string }
  | ({ type: 'ramp'; point: ResolvedPoint; every: Expression; until?: Expression; as?: string } & Sweep)
  | ({ type: 'repeat'; count: Expression; as?: string } & Body)
  | ({ type: 'for'; values: Expression[] | Sweep; as: string } & Body)
  | ({ type: 'if'; condition: Expression; otherwise: Block[] } & Body)
  | { type: 'check'; name: string; subject: Expression; limits: Limits };

export type Block = Instruction & { line: number; text: string };
export type BlockOf<T extends Block['type']> = Block & { type: T };

/** What a name in a file stands for. `values` is the very object in the definition of a point or a field. */
export type Referent =
  | { point: string }
  | { record_type: string; field: string }
  | { values: Readonly<Record<string, number>>; value: string };

export interface Mention {
  referent: Referent;
  line: number;
  /** Offsets into the line. */
  start: number;
  end: number;
}

/** A block file, checked. It can run if it has no finding that is an error. */
export interface Program {
  path: string;
  /** The comment with which the file begins. */
  description: string;
  inputs: { name: string; type: ValueType }[];
  body: Block[];
  findings: Finding[];
  mentions: Mention[];
  uses: { point: ResolvedPoint; use: 'set' | 'read' | 'request' | 'collect' }[];
  variables: ReadonlySet<string>;
  /** The lines that hold a check. */
  checks: number[];
  /** The lines at which the operator, and not a data point, decides a verdict. */
  operatorVerdicts: number[];
}

export function operandsOf(expression: Expression): Expression[] {
  switch (expression.op) {
    case 'field':
      return [expression.of];
    case 'apply':
      return expression.operands;
    case 'and':
    case 'or':
      return [expression.left, expression.right];
    case 'test':
      return [expression.subject, ...Object.values(expression.limits)];
    default:
      return [];
  }
}

/** The constants, variables and points of which expressions are made. */
export function leavesOf(expressions: readonly Expression[]): Expression[] {
  const all = new Set(expressions);
  for (const expression of all) for (const operand of operandsOf(expression)) all.add(operand);
  return [...all].filter((expression) => operandsOf(expression).length === 0);
}
