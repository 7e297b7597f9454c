import { normalise } from '@benchchain/chain';
import { defineChange } from '@benchchain/operations';
import { type Line, lineText, quote, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { unique } from '../files/text.js';
import { APPROVED_PROPOSAL } from './approval-request.js';
import { describeProposal, type Proposal } from './proposal.js';
import { isCarriedOut } from './proposal-views.js';
import { CoverageState } from './state.js';

export const adaptStep = defineChange({
  name: 'adapt_step',
  toolset: 'coverage',
  description: 'Carry out an adaptation exactly as a person approved it, and close its request.',
  effect: 'change',
  input: z.strictObject({ proposal: z.string().describe("Its id, or its request's") }),
  plan(draft, { proposal: given }, { queue, actor }) {
    const id = String(queue.get(given)?.data?.proposal ?? given);
    const state = new CoverageState(draft);
    const decision = state.standingDecision(id);
    if (decision?.decision !== 'approved') {
      const why = decision
        ? `${decision.by} rejected it`
        : state.decisions.has(id)
          ? 'its requirement has changed since the decision'
          : 'no person has approved it, or the approval was withdrawn';
      refuse('forbidden', `${quote(given)} cannot be carried out: ${why}.`, 'list_proposals shows what is approved.');
    }
    const { proposal, proposed_at, requirement } = decision;
    if (proposal.type !== 'adaptation')
      refuse(
        'invalid',
        `${id} is no adaptation: it is to ${describeProposal(proposal)}.`,
        'Do that, then call close_request.',
      );
    const { procedure, name, testCase } =
      state.findCase(proposal, proposed_at) ??
      refuse('not-found', `The test case ${quote(proposal.name)} is gone.`, 'Tell the user with close_request.');
    const steps = isCarriedOut(state, proposal, proposed_at) ? testCase.steps : adapted(testCase.steps, proposal);
    draft.updateCase(procedure, name, {
      ...testCase,
      covers: unique([...(testCase.covers ?? []), requirement]),
      steps,
    });
    const request = [...queue.open()].find(({ kind, data }) => kind === APPROVED_PROPOSAL && data?.proposal === id);
    if (request) queue.close(request.id, `Done: ${describeProposal(proposal)}.`, actor.name);
    return request ? [`Request ${request.id} is closed.`] : [];
  },
});

function adapted(
  steps: readonly Line[],
  { line, after = 0, replace, anchor }: Extract<Proposal, { type: 'adaptation' }>,
): Line[] {
  if (anchor === undefined) return [line, ...steps];
  const places = steps.flatMap((step, index) => (normalise(lineText(step)) === normalise(anchor) ? index : []));
  const at = places.length === 1 ? places[0] : places.find((index) => index + 1 === (replace ?? after));
  if (at === undefined) {
    const message = `The test case has changed since the approval: the step ${quote(anchor)} is ${places.length ? 'there more than once' : 'gone'}.`;
    refuse('conflict', message, 'Propose it anew in a coverage run.');
  }
  return replace === undefined ? steps.toSpliced(at + 1, 0, line) : steps.with(at, line);
}
