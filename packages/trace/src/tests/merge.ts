import type { Draft } from '@benchchain/chain';
import { sameData, type TestCase } from '@benchchain/schema';
import { asTitle, groupBy, namer } from '../files/text.js';
import type { Converter } from './convert.js';
import { type Earlier, pairCases } from './pairing.js';
import type { ReadCase } from './read.js';

export interface ImportedCase {
  procedure: string;
  name: string;
  line: number;
  runs: number;
  change: 'created' | 'updated' | 'unchanged';
}

export interface Merge {
  procedure: string;
  source: string;
  cases: readonly ReadCase[];
  /** What earlier imports of the source put there. */
  earlier: readonly Earlier[];
  converter: Converter;
}

/** Updates the cases that are there already where they stand, and adds the rest. Nothing is deleted. */
export function mergeCases(draft: Draft, merge: Merge): { cases: ImportedCase[]; missing: string[] } {
  const pairs = pairCases(merge.cases, merge.earlier);
  const homes = groupBy(merge.cases, (item) => pairs.get(item)?.procedure.name ?? merge.procedure);
  const paired = new Set(pairs.values());
  return {
    cases: [...homes].flatMap(([procedure, cases]) => writeCases(draft, { ...merge, procedure, cases }, pairs)),
    missing: merge.earlier.filter((item) => !paired.has(item)).map(({ testCase }) => testCase.name),
  };
}

function writeCases(
  draft: Draft,
  { procedure, source, cases, converter }: Merge,
  pairs: ReadonlyMap<ReadCase, Earlier>,
): ImportedCase[] {
  const present = draft.model.require('procedure', procedure).definition.cases ?? [];
  const renamed = new Set(
    cases.filter((item) => isRenamed(item, pairs.get(item)?.testCase)).map((item) => pairs.get(item)?.testCase),
  );
  const freeName = namer(present.filter((item) => !renamed.has(item)).map(({ name }) => name));
  const replaced = new Map<TestCase, TestCase>();
  const added: TestCase[] = [];
  const report = cases.map((item): ImportedCase => {
    const old = pairs.get(item)?.testCase;
    const name = old && !renamed.has(old) ? old.name : freeName(asTitle(item.name) || `Line ${item.line}`);
    const next = converter.testCase(item, name, source, old);
    // A test that only moved down its file has not changed.
    const same = old && sameData({ ...next, from: { ...next.from, line: old.from?.line } }, old);
    if (!old) added.push(next);
    else if (!same) replaced.set(old, next);
    if (old && old.name !== name)
      draft.renamed({ kind: 'case', procedure, name: old.name }, { kind: 'case', procedure, name });
    return {
      procedure,
      name,
      line: item.line,
      runs: item.variants?.length ?? 1,
      change: old ? (same ? 'unchanged' : 'updated') : 'created',
    };
  });
  draft.setCases(procedure, () => [...present.map((item) => replaced.get(item) ?? item), ...added]);
  return report;
}

function isRenamed({ id, name }: ReadCase, old: TestCase | undefined): boolean {
  return (
    id !== undefined && old !== undefined && ![old.name, old.name.replace(/ \(\d+\)$/, '')].includes(asTitle(name))
  );
}
