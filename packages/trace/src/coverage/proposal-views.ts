import { normalise } from '@benchchain/chain';
import { lineText } from '@benchchain/schema';
import { describeProposal, type Proposal } from './proposal.js';
import type { Decision } from './records.js';
import type { CoverageState } from './state.js';

export const PROPOSAL_STATES = ['open', 'approved', 'rejected', 'done', 'outdated'] as const;

export interface ProposalView
  extends Pick<Decision, 'requirement' | 'revision' | 'checkpoint' | 'proposal' | 'proposed_at'> {
  id: string;
  /** What is to be done, in words. */
  task: string;
  /** `done` is approved and now in the workspace; `outdated` is for a requirement that has changed since. */
  state: (typeof PROPOSAL_STATES)[number];
  decided?: Pick<Decision, 'by' | 'at' | 'note'>;
}

/** Those of the latest runs, and those with a decision that stands, which a later run cannot take away. */
export function proposalViews(state: CoverageState): Map<string, ProposalView> {
  const views = new Map<string, ProposalView>();
  for (const decomposition of state.decompositions.values()) {
    const { requirement, revision, at, checkpoints } = decomposition;
    if (!state.requirements.has(requirement)) continue;
    for (const { text, proposals } of checkpoints) {
      for (const proposal of proposals) {
        const view = {
          id: proposal.id,
          task: describeProposal(proposal),
          requirement,
          revision,
          checkpoint: text,
          proposal,
          proposed_at: at,
        };
        views.set(proposal.id, { ...view, state: state.isCurrent(decomposition) ? 'open' : 'outdated' });
      }
    }
  }
  for (const [id, record] of state.decisions) {
    if (!state.isCurrent(record)) continue;
    const { decision, by, at, note, ...subject } = record;
    const done = decision === 'approved' && isCarriedOut(state, subject.proposal, subject.proposed_at);
    views.set(id, {
      id,
      task: describeProposal(subject.proposal),
      ...subject,
      state: done ? 'done' : decision,
      decided: { by, at, note },
    });
  }
  return views;
}

export function isCarriedOut(state: CoverageState, proposal: Proposal, at?: string): boolean {
  if (proposal.type === 'data_point') return state.model.get('point', proposal.name) !== undefined;
  const found = state.findCase(proposal, at);
  if (!found || proposal.type === 'test_case') return found !== undefined;
  // The same line may stand elsewhere in the case for another reason, so its place counts too.
  const texts = found.testCase.steps.map((line) => normalise(lineText(line)));
  const anchor = proposal.anchor === undefined ? -1 : texts.indexOf(normalise(proposal.anchor));
  const wanted = normalise(lineText(proposal.line));
  if (proposal.replace === undefined) return texts.includes(wanted, anchor + 1);
  return texts[proposal.replace - 1] === wanted || (anchor < 0 && texts.includes(wanted));
}
