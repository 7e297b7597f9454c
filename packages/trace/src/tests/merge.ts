import type { Draft } from '@benchchain/chain';
import { groupBy, sameData, type TestCase } from '@benchchain/schema';
import { asTitle, namer } from '../files/text.js';
import type { Converter } from './convert.js';
import { editsOf } from './edits.js';
import type { Placement } from './placement.js';
import type { ReadCase } from './read.js';

export interface ImportedCase {
  procedure: string;
  name: string;
  line: number;
  runs: number;
  change: 'created' | 'updated' | 'unchanged';
}

/** Updates the cases that are there already where they stand, and adds the rest. Nothing is deleted. */
export function mergeProcedure(
  draft: Draft,
  placement: Placement,
  source: string,
  converter: Converter,
): ImportedCase[] {
  const { read, name, known, keepsHead, pairs } = placement;
  const old = draft.model.get('procedure', name) ?? { name, from: { source, id: asTitle(read.name) } };
  const head = converter.head(read, old, keepsHead);
  if (known) draft.update('procedure', name, head);
  else draft.create('procedure', head);
  const homes = groupBy(pairs.keys(), (item) => pairs.get(item)?.procedure.name ?? name);
  return [...homes].flatMap(([procedure, cases]) =>
    writeCases(draft, { procedure, source, cases, converter }, placement),
  );
}

function writeCases(
  draft: Draft,
  {
    procedure,
    source,
    cases,
    converter,
  }: { procedure: string; source: string; cases: ReadCase[]; converter: Converter },
  { pairs, kept }: Placement,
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
    const next = old && kept.has(item) ? old : converter.testCase(item, name, source, old);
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

/** A name that was given here stays until the test changes in its file. */
function isRenamed(read: ReadCase, old: TestCase | undefined): boolean {
  if (read.id === undefined || old === undefined) return false;
  return ![old.name, old.name.replace(/ \(\d+\)$/, '')].includes(asTitle(read.name)) && editsOf(read, old).file;
}
