import type { Bounds, Value, ValueType } from '@benchchain/schema';
import type { ActionOf } from '../action.js';
import { applyOperator } from './operators.js';
import type { Block, Expression } from './plan.js';

/** A check of a block file. `bounds` is undefined where a limit is known only in a run. */
export interface BlockCheck {
  /** Of the reading that it records. */
  name: string;
  line: number;
  type: ValueType;
  bounds: Bounds | undefined;
}

/** Every line, those of bodies included, in the order of the file. */
export function allBlocks(body: readonly Block[]): Block[] {
  return body.flatMap((block) => [
    block,
    ...('body' in block ? allBlocks(block.body) : []),
    ...(block.type === 'if' ? allBlocks(block.otherwise) : []),
  ]);
}

/** The checks of a blocks action, with the limits that follow from its inputs. */
export function checksOf({ program, inputs }: ActionOf<'blocks'>): BlockCheck[] {
  const blocks = allBlocks(program.body);
  const changed = new Set(blocks.flatMap((block) => ('changes' in block ? block.changes : [])));
  const known = new Map<string, Value | undefined>(Object.entries(inputs));
  const valueFor = (expression: Expression): Value | undefined => {
    if (expression.op === 'constant') return expression.value;
    if (expression.op === 'variable') return changed.has(expression.name) ? undefined : known.get(expression.name);
    if (expression.op !== 'apply') return undefined;
    const operands = expression.operands.map(valueFor);
    try {
      return operands.includes(undefined) ? undefined : applyOperator(expression.operator, operands as Value[]);
    } catch {
      return undefined;
    }
  };
  return blocks.flatMap((block): BlockCheck | [] => {
    if ('as' in block && block.as) known.set(block.as, block.type === 'let' ? valueFor(block.value) : undefined);
    if (block.type !== 'check') return [];
    const limits = Object.entries(block.limits).map(([key, limit]) => [key, valueFor(limit)] as const);
    const bounds = limits.every(([, value]) => value !== undefined) ? boundsFrom(limits) : undefined;
    return { name: block.name, line: block.line, type: block.subject.type, bounds };
  });
}

/** Bounds from the limits of a comparison, once they have their values. */
export function boundsFrom(limits: readonly (readonly [string, Value | undefined])[]): Bounds {
  return Object.fromEntries(limits.map(([key, value]) => [key, key === 'contains' ? { expect: value } : value]));
}
