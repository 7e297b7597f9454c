import { listed, plural, quote, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { planRun } from '../run/plan.js';

const MOST_ASSUMED = 5;

export const proveChecks = defineOperation({
  name: 'prove_checks',
  toolset: 'procedures',
  description:
    'Show that each check can pass and fails just past its limits, on the real runner with no bench, prompts or record. Names checks that cannot pass, cannot fail or are never reached.',
  effect: 'read',
  input: z.strictObject({
    procedure: Title,
    case: Title.optional(),
    part: Title.optional(),
    ...pagingKeys,
  }),
  async run({ procedure, case: name, part, cursor, limit }, context) {
    const { proveProcedure } = await import('@benchchain/runner/prove');
    const selection = name === undefined ? { procedures: [procedure] } : { cases: [{ procedure, name }] };
    const plan = planRun(await context.store.model(), { ...selection, part, dry: true }, context);
    const reports = await Promise.all(plan.procedures.map((resolved) => proveProcedure(resolved, context.signal)));
    const { checks = 0, proven = 0, unproven: all = [], assumed = [] } = reports[0] ?? {};
    const [unproven, info] = page(all, { cursor, limit });
    const complete = checks > 0 && proven === checks;
    return { procedure, complete, proven, checks, unproven, ...info, assumed: assumed.slice(0, MOST_ASSUMED) };
  },
  text(proof) {
    const { procedure, complete, proven, checks, unproven, assumed } = proof;
    const verdict = complete
      ? `Proven: ${plural(checks, 'check')} of ${quote(procedure)}. Each is reached, can pass, and fails past its limits.`
      : checks === 0
        ? `Nothing is proven: ${quote(procedure)} has no check.`
        : `Not proven: ${checks - proven} of ${plural(checks, 'check')} of ${quote(procedure)}.`;
    const lines = unproven.map(({ case: name, row, check, reason, message }) => {
      return `- ${name ?? 'Preparation or clean-up'}${row ? `, row ${row}` : ''}: ${quote(check)} [${reason}] ${message}`;
    });
    const taken = assumed.length > 0 ? [`Not steered, and taken to succeed: ${listed(assumed.map(quote))}.`] : [];
    return pageText(verdict, [...lines, ...taken], proof);
  },
});
