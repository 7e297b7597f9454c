import { type Line, lineKind, lineText, type Phase, type Step, type VariantsRow } from '@benchchain/schema';
import type { Action } from '../../action.js';
import type { Model } from '../../model.js';
import { resolverFor } from '../../resolve/resolver.js';
import { fillColumns } from '../../sentences/columns.js';
import { usesParts } from '../../uses.js';
import type { Limit } from './bounds.js';

/** One value that an action judges. */
interface Judged extends Limit {
  /** Empty for an operator's answer. */
  point: string;
  /** How long the value may take to come right. */
  withinMs?: number;
  /** How long occurrences are collected. */
  forMs?: number;
}

/** A judged value at its place in one row of a case. */
export interface Check extends Judged {
  phase: Phase;
  index: number;
  line: string;
  step: Step;
  /** The part that its limits come from. */
  part?: string;
  /** The last line before it that judges nothing, which tells apart two checks of one point. */
  stimulus: string;
}

export type Lists = Partial<Record<Phase, Line[]>>;

function judgedBy(action: Action): Judged[] {
  if (!('bounds' in action) || !action.bounds) return [];
  const { bounds } = action;
  if (action.type === 'ask') return [{ point: '', bounds, type: action.prompt.input?.type }];
  const { name: point, type } = action.point;
  return action.type === 'collect'
    ? [{ point, bounds, type: { type: 'list', of: type }, forMs: action.forMs }]
    : [{ point, bounds, type, withinMs: action.polling?.withinMs ?? 0 }];
}

/** What one row judges, and its check lines that do not resolve. */
export function checksOf(
  model: Model,
  lists: Lists,
  phases: readonly Phase[],
  row: VariantsRow | undefined,
): { checks: Check[]; unresolved: string[] } {
  const checks: Check[] = [];
  const unresolved: string[] = [];
  const resolver = resolverFor(model);
  let stimulus = '';
  for (const phase of phases) {
    for (const [index, written] of (lists[phase] ?? []).entries()) {
      const [kind, line] = [lineKind(written), fillColumns(lineText(written), phase === 'steps' ? row : undefined)];
      const { step, action } = resolver.line(kind, line);
      const count = checks.length;
      const parts = step && resolver.parts.length > 0 && usesParts(model, step) ? resolver.parts : [undefined];
      for (const part of parts) {
        const resolved = part ? resolverFor(model, part.name).line(kind, line).action : action;
        if (!step || !resolved) continue;
        for (const judged of judgedBy(resolved))
          checks.push({ ...judged, phase, index, line, step, part: part?.name, stimulus });
      }
      if (checks.length === count && kind === 'check' && !action) unresolved.push(line);
      else if (checks.length === count) stimulus = line;
    }
  }
  return { checks, unresolved };
}
