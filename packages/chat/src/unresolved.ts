import { type Change, fillColumns, type Model, resolverFor } from '@benchchain/chain';
import { CASE_PHASES, quote, type Step, type TestCase } from '@benchchain/schema';

// A check line that does not resolve has no limits to compare. Mending its words is free, and its numbers must stay.

function checkLines(testCase: TestCase): string[] {
  const lines = CASE_PHASES.flatMap((phase) => testCase[phase] ?? []).flatMap(({ check }) => check ?? []);
  const rows = testCase.variants?.length ? testCase.variants : [undefined];
  return [...new Set(rows.flatMap((row) => lines.map((line) => fillColumns(line, row))))];
}

/** A decimal comma counts as a point, since that is a common reason why a line does not resolve. */
function numbersIn(text: string): string {
  return (text.match(/-?\d+(?:[.,]\d+)?/g) ?? []).map((number) => Number(number.replace(',', '.'))).join(' ');
}

/** Why a change may loosen or remove checks of the case that do not resolve, given the model before it. */
export function doubtsAbout(model: Model, testCase: TestCase, { before, after }: Change): string[] {
  const resolver = resolverFor(model);
  const old = checkLines(testCase);
  const broken = old.filter((line) => !resolver.line('check', line).action);
  let lost: string[] = [];
  if (after?.kind === 'case') {
    const now = new Set(checkLines(after.content as TestCase));
    const fresh = new Set(now);
    for (const line of old) fresh.delete(line);
    const takeSuccessor = (line: string): boolean =>
      [...fresh].some((other) => numbersIn(other) === numbersIn(line) && fresh.delete(other));
    lost = broken.filter((line) => !now.has(line) && !takeSuccessor(line));
  } else if (after && before?.kind === 'step') {
    const [was, is] = [before, after].map(({ content }) => numbersIn(JSON.stringify((content as Step).does)));
    lost = broken.filter((line) => was !== is && resolver.line('check', line).step?.sentence === before.name);
  }
  return lost.map(
    (line) =>
      `CHECK REMOVED OR CHANGED: ${quote(line)} does not resolve, and this edit does not keep it with the same numbers.`,
  );
}
