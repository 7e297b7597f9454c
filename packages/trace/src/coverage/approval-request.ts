import type { NewRequest, RequestKind } from '@benchchain/operations';
import { lineText, quote } from '@benchchain/schema';
import type { ProposalView } from './proposal-views.js';
import { readDecisions, writeDecisions } from './records.js';
import { CoverageState } from './state.js';

export const APPROVED_PROPOSAL = 'approved_proposal';

export function requestFor(
  { id, task, requirement, checkpoint, proposal, proposed_at }: ProposalView,
  state: CoverageState,
): NewRequest {
  const request = {
    kind: APPROVED_PROPOSAL,
    task: `${task}: ${proposal.why}${proposal.type === 'adaptation' ? ` Call adapt_step with proposal "${id}".` : ''}`,
    origin: {
      label: `${requirement}, ${quote(checkpoint)}`,
      link: `/requirements?requirement=${encodeURIComponent(requirement)}`,
    },
    data: { proposal: id, requirement },
  };
  if (proposal.type === 'data_point') return { ...request, creates: { kind: 'point', name: proposal.name } };
  const { procedure, name } = state.findCase(proposal, proposed_at) ?? proposal;
  const subject = { kind: 'case', procedure, name } as const;
  return proposal.type === 'test_case'
    ? { ...request, creates: subject }
    : { ...request, about: subject, adds_line: lineText(proposal.line) };
}

export const approvedProposalKind: RequestKind = {
  name: APPROVED_PROPOSAL,
  label: 'approved proposal',
  approval: true,
  warning({ data }, draft) {
    const stands = new CoverageState(draft).standingDecision(String(data?.proposal))?.decision === 'approved';
    return stands
      ? undefined
      : `The approval no longer stands: ${data?.requirement} has changed or is gone, or it was decided anew.`;
  },
  withdrawn({ data }, draft) {
    const decisions = readDecisions((path) => draft.readFile(path));
    if (decisions.get(String(data?.proposal))?.decision !== 'approved') return;
    decisions.delete(String(data?.proposal));
    writeDecisions(draft, decisions);
  },
};
