import { type Line, lineKind, lineText, type Phase, type Step, type VariantsRow } from '@benchchain/schema';
import type { Model } from '../../model.js';
import { resolverFor } from '../../resolve/resolver.js';
import { fillColumns } from '../../sentences/columns.js';
import { usesParts } from '../../uses.js';
import { type Judged, judgedBy } from './judged.js';

export type Lists = Partial<Record<Phase, Line[]>>;

/** A line as it reads in one row. */
export interface RowLine {
  phase: Phase;
  index: number;
  written: Line;
  line: string;
  /** The last setup or action before it, which tells apart two checks of one point. */
  stimulus: string;
}

/** A judged value at its place in one row of a case. */
export interface Check extends Judged, RowLine {
  step: Step;
  /** The part that its limits come from. */
  part?: string;
}

export interface RowChecks {
  checks: Check[];
  /** Check lines that do not resolve. */
  unresolved: string[];
}

export function linesInRow(lists: Lists, phases: readonly Phase[], row: VariantsRow | undefined): RowLine[] {
  const lines: RowLine[] = [];
  let stimulus = '';
  for (const phase of phases) {
    for (const [index, written] of (lists[phase] ?? []).entries()) {
      const line = fillColumns(lineText(written), phase === 'steps' ? row : undefined);
      lines.push({ phase, index, written, line, stimulus });
      if (written.check === undefined) stimulus = line;
    }
  }
  return lines;
}

export function checksIn(model: Model, lines: readonly RowLine[]): RowChecks {
  const found: RowChecks = { checks: [], unresolved: [] };
  const resolver = resolverFor(model);
  for (const place of lines) {
    const [kind, count] = [lineKind(place.written), found.checks.length];
    const { step, action } = resolver.line(kind, place.line);
    const parts = step && resolver.parts.length > 0 && usesParts(model, step) ? resolver.parts : [undefined];
    for (const part of parts) {
      const resolved = part ? resolverFor(model, part.name).line(kind, place.line).action : action;
      if (step && resolved)
        for (const judged of judgedBy(resolved))
          found.checks.push(Object.assign(judged, place, { step, part: part?.name }));
    }
    if (found.checks.length === count && kind === 'check' && !action) found.unresolved.push(place.line);
  }
  return found;
}
