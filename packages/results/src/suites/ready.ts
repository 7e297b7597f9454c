import {
  type Draft,
  dependenciesOf,
  resolveProcedure,
  resolverFor,
  type Subject,
  selectCases,
  subjectKey,
} from '@benchchain/chain';
import { Checker, type Rule } from '@benchchain/checks';
import { listUnreviewed } from '@benchchain/marking';
import type { RunRequest } from '@benchchain/operations';
import { nameOf } from '@benchchain/schema';
import type { CaseName } from '../run/names.js';
import { codeOf, partsOf } from './uses.js';

export interface Readiness {
  ready: CaseName[];
  left_out: (CaseName & { why: 'unreviewed' | 'has findings' })[];
}

/** A case is ready when a person has reviewed it and all that it uses, and none of that has a finding. */
export function readiness(draft: Draft, request: RunRequest, rules: readonly Rule[]): Readiness {
  const { model } = draft;
  const resolver = resolverFor(model, request.part);
  const procedures = selectCases(model, request).map(({ procedure, cases }) => {
    const chosen = new Set(cases);
    return resolveProcedure(resolver, procedure, (item) => chosen.has(item));
  });
  const checker = new Checker(model, { rules, part: request.part });
  for (const procedure of procedures) checker.procedure(procedure);
  checker.dependencies(procedures);
  const faulty = new Set(
    checker.reports.map(({ entry: { kind, definition }, path: [key, index] }) => {
      const name = nameOf(definition);
      const testCase =
        key === 'cases' && kind === 'procedure' ? model.get(kind, name)?.cases?.[Number(index)] : undefined;
      return subjectKey(testCase ? { kind: 'case', procedure: name, name: testCase.name } : { kind, name });
    }),
  );
  const unreviewed = new Set(listUnreviewed(draft).map(({ subject }) => subjectKey(subject)));
  const result: Readiness = { ready: [], left_out: [] };
  for (const procedure of procedures) {
    for (const testCase of procedure.cases) {
      const name: CaseName = { procedure: procedure.definition.name, name: testCase.definition.name };
      const { steps, points, types } = dependenciesOf(model, [{ ...procedure, cases: [testCase] }]);
      const used = { step: steps, point: points, type: types, part: partsOf(model, steps, resolver.parts) };
      const keys = [
        { kind: 'case', ...name },
        { kind: 'procedure', name: name.procedure },
        ...Object.entries(used).flatMap(([kind, all]) => all.map((item) => ({ kind, name: nameOf(item) }))),
        ...codeOf(steps).map((path) => ({ kind: 'file', name: path })),
      ].map((subject) => subjectKey(subject as Subject));
      if (keys.some((key) => faulty.has(key))) result.left_out.push({ ...name, why: 'has findings' });
      else if (keys.some((key) => unreviewed.has(key))) result.left_out.push({ ...name, why: 'unreviewed' });
      else result.ready.push(name);
    }
  }
  return result;
}
