import type { Model, Rename } from '@benchchain/chain';
import { groupBy, type Procedure, type TestCase } from '@benchchain/schema';
import { asTitle } from '../files/text.js';
import type { ReadCase, ReadProcedure } from './read.js';

/** A case that an earlier import made. */
export interface Earlier {
  procedure: Procedure;
  testCase: TestCase;
}

/** A test that has no id in its file is known by its name there, whatever it is called here since. */
export function idOf({ id, name }: ReadCase): string {
  return id ?? asTitle(name);
}

export function importedCases(model: Model): Earlier[] {
  return model
    .all('procedure')
    .flatMap((procedure) =>
      (procedure.cases ?? []).filter(({ from }) => from).map((testCase) => ({ procedure, testCase })),
    );
}

/** Which of the groups holds more than half of these tests already. */
function holderOfMost<K>(
  cases: readonly ReadCase[],
  earlier: readonly Earlier[],
  holder: (item: Earlier) => K,
): K | undefined {
  const wanted = new Set(cases.map((item) => `${idOf(item)}\n${asTitle(item.name)}`));
  const found = earlier.filter(({ testCase: { from, name } }) => wanted.has(`${from?.id}\n${name}`));
  return [...groupBy(found, holder)].find(([, items]) => items.length * 2 > cases.length)?.[0];
}

/** A later export under another file name is the same source, if its ids and names say so. */
export function sourceHolding(procedures: readonly ReadProcedure[], earlier: readonly Earlier[]): string | undefined {
  const cases = procedures.flatMap((procedure) => procedure.cases);
  return cases.every(({ id }) => id)
    ? holderOfMost(cases, earlier, ({ testCase }) => testCase.from?.source)
    : undefined;
}

/** The procedure that these tests went into before, even if it has been renamed on either side. */
export function earlierProcedure(read: ReadProcedure, earlier: readonly Earlier[]): Procedure | undefined {
  const made = earlier.filter(({ procedure }) => procedure.from?.id === asTitle(read.name));
  // A copy of a procedure says that it came from there too.
  const named = made.find(({ procedure }) => procedure.name === asTitle(read.name)) ?? made[0];
  return named?.procedure ?? holderOfMost(read.cases, earlier, ({ procedure }) => procedure);
}

/** The cases in a procedure, and those that were moved out of it. */
export function casesOf(procedure: string, earlier: readonly Earlier[], renames: readonly Rename[]): Earlier[] {
  const moved = new Set(
    renames.filter(({ from }) => from.procedure === procedure).map(({ to }) => `${to.procedure}\n${to.name}`),
  );
  return earlier.filter(
    (item) => item.procedure.name === procedure || moved.has(`${item.procedure.name}\n${item.testCase.name}`),
  );
}

/** Pairs by id and name, then by name, since some exports number their rows afresh, and then by id. */
export function pairCases(cases: readonly ReadCase[], earlier: readonly Earlier[]): Map<ReadCase, Earlier> {
  const pairs = new Map<ReadCase, Earlier>();
  const left = new Set(earlier);
  const keys: ((id: string | undefined, name: string) => string | undefined)[] = [
    (id, name) => `${id}\n${name}`,
    (_, name) => name,
    (id) => id,
  ];
  for (const keyOf of keys) {
    const waiting = groupBy([...left].reverse(), ({ testCase }) => keyOf(testCase.from?.id, testCase.name));
    for (const item of cases) {
      const partner = pairs.has(item) ? undefined : waiting.get(keyOf(idOf(item), asTitle(item.name)))?.pop();
      if (partner && left.delete(partner)) pairs.set(item, partner);
    }
  }
  return pairs;
}
