import type { Action, ActionOf } from '../../action.js';
import { checksOf } from '../../blocks/checks-of.js';
import type { Block } from '../../blocks/plan.js';
import { wordPattern } from '../words.js';
import type { Limit } from './bounds.js';

/** One value that an action judges. */
export interface Judged extends Limit {
  /** A point, or what a block file or script calls the value. Empty for an operator's answer. */
  point: string;
  /** How long the value may take to come right. */
  withinMs?: number;
  /** How long occurrences are collected. */
  forMs?: number;
  /** What else decides the verdict and is known only in a run, as written. It cannot be weighed, only found equal. */
  terms?: string;
}

export function judgedBy(action: Action): Judged[] {
  if (action.type === 'blocks') return judgedByBlocks(action);
  if (action.type === 'script')
    return [
      {
        point: action.path,
        bounds: {},
        type: undefined,
        terms: `what it checks with ${JSON.stringify(action.inputs)}`,
      },
    ];
  if (!('bounds' in action) || !action.bounds) return [];
  const { bounds } = action;
  if (action.type === 'ask') return [{ point: '', bounds, type: action.prompt.input?.type }];
  const { name: point, type } = action.point;
  return action.type === 'collect'
    ? [{ point, bounds, type: { type: 'list', of: type }, forMs: action.forMs }]
    : [{ point, bounds, type, withinMs: action.polling?.withinMs ?? 0 }];
}

/** Besides its checks, a block file fails on a condition that does not come in time. */
function judgedByBlocks(action: ActionOf<'blocks'>): Judged[] {
  const checks = new Map(checksOf(action).map((check) => [check.line, check]));
  const withInputs = (texts: string[]): string | undefined => {
    const text = texts.join('; ');
    const used = Object.entries(action.inputs).filter(([name]) => text.search(wordPattern(name)) >= 0);
    return [text, ...used.map(([name, value]) => `${name} = ${JSON.stringify(value)}`)].join(', ') || undefined;
  };
  const visit = (blocks: readonly Block[], around: string[]): Judged[] =>
    blocks.flatMap((block): Judged[] => {
      const inside = [...around, block.text];
      if (block.type === 'if') return [...visit(block.body, inside), ...visit(block.otherwise, [...inside, 'else'])];
      if ('body' in block) return visit(block.body, inside);
      const { name, bounds, type } = checks.get(block.line) ?? {};
      if (name !== undefined)
        return [{ point: name, bounds: bounds ?? {}, type, terms: withInputs(bounds ? around : inside) }];
      const awaits = 'timeout' in block || (block.type === 'ramp' && block.until);
      return awaits ? [{ point: 'a condition', bounds: {}, type: undefined, terms: withInputs(inside) }] : [];
    });
  return visit(action.program.body, []);
}
