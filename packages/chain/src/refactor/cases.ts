import type { CaseSelector, Procedure, TestCase } from '@benchchain/schema';
import { requireCase } from '../edit/cases.js';
import type { Draft } from '../edit/draft.js';

function rewriteSelectors(draft: Draft, rewrite: (selector: CaseSelector) => CaseSelector): void {
  for (const suite of draft.model.all('suite')) {
    if (suite.cases) draft.update('suite', suite.name, { ...suite, cases: suite.cases.map(rewrite) });
  }
}

function followCase(draft: Draft, from: CaseSelector, to: CaseSelector): void {
  rewriteSelectors(draft, (item) => (item.procedure === from.procedure && item.name === from.name ? to : item));
}

/** Replaces a procedure. Under a new name, the suites that select it follow. */
export function replaceProcedure(draft: Draft, name: string, procedure: Procedure): void {
  const old = draft.model.require('procedure', name).definition;
  draft.update('procedure', name, procedure);
  if (old.name === procedure.name) return;
  rewriteSelectors(draft, (item) => (item.procedure === old.name ? { ...item, procedure: procedure.name } : item));
}

/** Replaces a case. Under a new name, the suites that select it follow. */
export function replaceCase(draft: Draft, procedure: string, name: string, testCase: TestCase): void {
  draft.updateCase(procedure, name, testCase);
  if (name !== testCase.name) followCase(draft, { procedure, name }, { procedure, name: testCase.name });
}

/** Moves a case to a position from 0 in a procedure. The suites that name it follow. */
export function relocateCase(draft: Draft, procedure: string, name: string, to: string, position?: number): void {
  draft.moveCase(procedure, name, to, position);
  followCase(draft, { procedure, name }, { procedure: to, name });
}

export function removeCase(draft: Draft, procedure: string, name: string): void {
  const testCase = requireCase(draft.model.require('procedure', procedure).definition, name);
  draft.setCases(procedure, (cases) => cases.filter((item) => item !== testCase));
}
