import {
  CASE_PHASES,
  type Line,
  type Phase,
  PROCEDURE_PHASES,
  type Procedure,
  type TestCase,
  type VariantsRow,
} from '@benchchain/schema';
import type { LinePlace } from '../uses.js';
import type { Draft } from './draft.js';

/** Replaces lines where they stand, and the variants in `tables`. Each procedure is rewritten once, and cases without such a line are left alone. */
export function rewriteLines(
  draft: Draft,
  places: readonly LinePlace[],
  rewrite: (place: LinePlace) => Line,
  tables?: ReadonlyMap<TestCase, VariantsRow[]>,
): void {
  const replacements = new Map(places.map((place) => [place.line, rewrite(place)]));
  const rewritten = <T extends Partial<Record<Phase, Line[]>>>(holder: T, phases: readonly Phase[]): T => {
    const touched = phases.filter((phase) => holder[phase]?.some((line) => replacements.has(line)));
    const lists = touched.map((phase) => [phase, holder[phase]?.map((line) => replacements.get(line) ?? line)]);
    return touched.length > 0 ? { ...holder, ...Object.fromEntries(lists) } : holder;
  };
  for (const { name } of new Set<Procedure>(places.map((place) => place.procedure))) {
    const { definition } = draft.model.require('procedure', name);
    const cases = definition.cases?.map((testCase) => {
      const variants = tables?.get(testCase);
      const edited = rewritten(testCase, CASE_PHASES);
      return variants ? { ...edited, variants } : edited;
    });
    draft.update('procedure', name, { ...rewritten(definition, PROCEDURE_PHASES), cases });
  }
}
