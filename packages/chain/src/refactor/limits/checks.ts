import { type Line, lineKind, lineText, type Phase, type Step, type VariantsRow } from '@benchchain/schema';
import type { Model } from '../../model.js';
import { resolverFor } from '../../resolve/resolver.js';
import { fillColumns } from '../../sentences/columns.js';
import { usesParts } from '../../uses.js';
import { type Judged, judgedBy } from './judged.js';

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

/** What one row judges, and its check lines that do not resolve. */
export function checksInRow(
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
