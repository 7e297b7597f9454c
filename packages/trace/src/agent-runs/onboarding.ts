import { type Draft, requireCase } from '@benchchain/chain';
import type { Planning } from '@benchchain/operations';
import { groupBy, plural, quote, refuse } from '@benchchain/schema';
import { importedCases } from '../tests/pairing.js';
import type { AgentRunInput, OnboardedTest } from './input.js';
import type { AgentRunBody } from './record.js';

/** Accounts for each test of a source. A case that was written by hand gets where it came from. */
export function planOnboarding(
  draft: Draft,
  { source, tests: given }: AgentRunInput,
  { attempt }: Planning,
): AgentRunBody {
  const { model } = draft;
  if (source === undefined)
    refuse(
      'invalid',
      'An onboarding run needs the source that it read.',
      'read_sources lists them; propose_source adds one.',
    );
  attempt(() => {
    if (model.require('source', source).definition.holds !== 'tests')
      refuse('invalid', `The source ${quote(source)} holds no tests.`, 'Name one that does.');
  });
  const imported = importedCases(model).filter(({ testCase }) => testCase.from?.source === source);
  const tests =
    given ??
    imported.map(
      ({ procedure, testCase: { name, from } }): OnboardedTest => ({
        id: from?.id ?? name,
        procedure: procedure.name,
        name,
      }),
    );
  if (tests.length === 0)
    attempt(() =>
      refuse('invalid', `The run accounts for no test of ${quote(source)}.`, 'Import them first, or give tests.'),
    );
  const written: Required<Omit<OnboardedTest, 'skipped'>>[] = [];
  for (const { id, procedure, name, skipped } of tests) {
    attempt(() => {
      if (skipped !== undefined && name === undefined) return;
      if (skipped !== undefined || name === undefined || procedure === undefined) {
        refuse('invalid', `The test ${quote(id)} needs either its procedure and name, or why it was skipped.`);
      }
      if (given && !requireCase(model.require('procedure', procedure).definition, name).from)
        written.push({ id, procedure, name });
    });
  }
  for (const [procedure, items] of groupBy(written, (item) => item.procedure)) {
    const ids = new Map(items.map(({ name, id }) => [name, id]));
    draft.setCases(procedure, (cases) =>
      cases.map((item) => (ids.has(item.name) ? { ...item, from: { source, id: ids.get(item.name) } } : item)),
    );
  }
  const skipped = tests.filter((test) => test.skipped !== undefined).length;
  const verdict = `${plural(tests.length - skipped, 'test')} brought in, ${skipped} skipped.`;
  return { verdict, sources: [source], entries: tests.map((test) => ({ type: 'test', ...test })), notes: [] };
}
