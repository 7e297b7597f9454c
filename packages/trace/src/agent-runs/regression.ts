import { type Draft, describeSubject, requireCase } from '@benchchain/chain';
import type { Planning } from '@benchchain/operations';
import { plural, quote, refuse } from '@benchchain/schema';
import { type CaseName, caseKey } from '../coverage/state.js';
import type { Selection } from '../regression/select.js';
import type { AgentRunInput } from './input.js';
import type { AgentRunBody, AgentRunEntry } from './record.js';

const SUITE_TAG = 'selected-regression';

/** The selection is computed here, never handed in. What is added or left out is recorded with its reason. */
export function planRegression(
  draft: Draft,
  input: AgentRunInput,
  { causes, cases, warning }: Selection,
  { attempt }: Planning,
): AgentRunBody {
  const { add = [], leave_out = [], suite, since } = input;
  const entries = new Map(
    cases.map((item): [string, Extract<AgentRunEntry, { type: 'case' }>] => [caseKey(item), { type: 'case', ...item }]),
  );
  for (const { procedure, name, why } of add) {
    attempt(() => {
      requireCase(draft.model.require('procedure', procedure).definition, name);
      const key = caseKey({ procedure, name });
      entries.set(key, {
        type: 'case',
        procedure,
        name,
        path: entries.get(key)?.path ?? [describeSubject({ kind: 'case', procedure, name })],
        why,
      });
    });
  }
  for (const item of leave_out) {
    attempt(() => {
      const entry =
        entries.get(caseKey(item)) ??
        refuse(
          'invalid',
          `No change reaches ${quote(item.name)}, so it cannot be left out.`,
          'select_regression lists the cases.',
        );
      entries.set(caseKey(item), { ...entry, why: item.why, left_out: true });
    });
  }
  const chosen = [...entries.values()]
    .filter(({ left_out }) => !left_out)
    .map(({ procedure, name }) => ({ procedure, name }));
  const verdict = `${plural(chosen.length, 'test case')} to run again for ${plural(causes.length, 'change')}, ${entries.size - chosen.length} left out.`;
  const body = { verdict, since, sources: [], entries: [...entries.values()] };
  const notes = warning ? [warning] : [];
  if (suite === undefined) return { ...body, notes };
  if (chosen.length === 0)
    return { ...body, notes: [...notes, `The suite ${quote(suite)} was not written, since it would have no case.`] };
  attempt(() => saveSuite(draft, suite, chosen, verdict));
  return { ...body, suite, notes: [...notes, `They are the suite ${quote(suite)}.`] };
}

/** Replaces only a suite that an earlier regression made. */
function saveSuite(draft: Draft, name: string, cases: CaseName[], description: string): void {
  const known = draft.model.get('suite', name);
  if (known?.tags?.includes(SUITE_TAG)) draft.update('suite', name, { ...known, description, cases });
  else draft.create('suite', { name, description, tags: [SUITE_TAG], cases });
}
