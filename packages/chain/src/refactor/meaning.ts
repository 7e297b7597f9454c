import { lineKind, type Problem, type Procedure, type Step } from '@benchchain/schema';
import type { Model } from '../model.js';
import { type ResolvedLine, resolverFor } from '../resolve/resolver.js';
import { type LinePlace, textsOf } from '../uses.js';

/** What one line meant before an edit and means after it, in one row. */
export interface Shift {
  place: LinePlace;
  before: ResolvedLine;
  after: ResolvedLine;
}

/** Makes an edit that leaves these lines where they stand, and gives each with both its meanings. */
export function shiftsOf(model: Model, places: readonly LinePlace[], edit: () => void): Shift[] {
  const meanings = (place: LinePlace): ResolvedLine[] =>
    textsOf(place).map((text) => resolverFor(model).line(lineKind(place.line), text));
  const earlier = places.map(meanings);
  edit();
  const relocate = relocator(model);
  return places.flatMap((place, index) => {
    const now = relocate(place);
    const later = now ? meanings(now) : [];
    return later.flatMap((after, row) => {
      const before = earlier[index]?.[row];
      return before ? [{ place, before, after }] : [];
    });
  });
}

/** Finds a line again after its procedure was rewritten. */
function relocator(model: Model): (place: LinePlace) => LinePlace | undefined {
  const known = new Map<Procedure, { procedure?: Procedure; cases: Map<string, LinePlace['testCase']> }>();
  return ({ procedure: old, testCase: oldCase, phase, index }) => {
    let found = known.get(old);
    if (!found) {
      const procedure = model.get('procedure', old.name);
      found = { procedure, cases: new Map(procedure?.cases?.map((item) => [item.name, item])) };
      known.set(old, found);
    }
    const { procedure, cases } = found;
    const testCase = oldCase && cases.get(oldCase.name);
    const holder: Partial<Record<typeof phase, LinePlace['line'][]>> | undefined = oldCase ? testCase : procedure;
    const line = holder?.[phase]?.[index];
    return procedure && line && { procedure, testCase, phase, index, line };
  };
}

export function stepProblemsOf(model: Model, step: Step | undefined): readonly Problem[] {
  return step ? resolverFor(model).stepProblems(step) : [];
}
