import { didYouMean, type Procedure, quote, refuse, type TestCase } from '@benchchain/schema';
import { keyOf } from '../model.js';

export function requireCase(procedure: Procedure, name: string): TestCase {
  const cases = procedure.cases ?? [];
  const found =
    cases.find((testCase) => testCase.name === name) ??
    cases.find((testCase) => testCase.name.normalize() === name.normalize());
  if (found) return found;
  const fix = didYouMean(
    name,
    cases.map((testCase) => testCase.name),
    'Name one of its test cases.',
  );
  return refuse('not-found', `${quote(procedure.name)} has no test case ${quote(name)}.`, fix);
}

export function duplicateNames(cases: readonly TestCase[]): string[] {
  const seen = new Set<string>();
  return cases.map(({ name }) => name).filter((name) => seen.size === seen.add(keyOf('case', name)).size);
}
