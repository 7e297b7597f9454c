import { defineOperation, page, pageText, pagingKeys, readDraft } from '@benchchain/operations';
import { plural, quote, Scalar } from '@benchchain/schema';
import * as z from 'zod';
import { PROPOSAL_STATES, type ProposalView, proposalViews } from './proposal-views.js';
import { CoverageState } from './state.js';

export const listProposals = defineOperation({
  name: 'list_proposals',
  toolset: 'coverage',
  description: 'What coverage runs proposed, and what a person decided. Do not propose again what was rejected.',
  effect: 'read',
  input: z.strictObject({ state: z.enum(PROPOSAL_STATES).optional(), requirement: Scalar.optional(), ...pagingKeys }),
  run: ({ state, requirement, ...paging }, { store }) =>
    readDraft(store, (draft) => {
      const views = [...proposalViews(new CoverageState(draft)).values()].filter(
        (view) => (state ?? view.state) === view.state && (requirement ?? view.requirement) === view.requirement,
      );
      const [proposals, info] = page(views, paging);
      return { open: views.filter((view) => view.state === 'open').length, proposals, ...info };
    }),
  text: ({ open, proposals, ...info }) =>
    pageText(`${plural(info.total, 'proposal')}, ${open} to decide.`, proposals.map(proposalText), info),
});

function proposalText({ id, state, requirement, checkpoint, task, proposal, decided }: ProposalView): string {
  const decision = decided
    ? `\n  decided by ${decided.by} at ${decided.at}${decided.note ? `: ${decided.note}` : ''}`
    : '';
  return `[${id}] ${state}: ${task}\n  for ${requirement}, ${quote(checkpoint)}: ${proposal.why}${decision}`;
}
