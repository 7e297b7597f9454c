import {
  defineChange,
  defineOperation,
  type NewRequest,
  page,
  pageText,
  pagingKeys,
  type RequestKind,
  readDraft,
} from '@benchchain/operations';
import { isoTime, lineText, listed, plural, quote, refuse, Scalar } from '@benchchain/schema';
import * as z from 'zod';
import { Words } from './proposal.js';
import { PROPOSAL_STATES, type ProposalView, proposalViews } from './proposal-views.js';
import { readDecisions, writeDecisions } from './records.js';
import { CoverageState } from './state.js';

export const APPROVED_PROPOSAL = 'approved_proposal';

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

export const decideProposals = defineChange({
  name: 'decide_proposals',
  toolset: 'coverage',
  description: 'Approve or reject proposals, or reopen a decision. An approval becomes a request for an assistant.',
  effect: 'change',
  only: ['person'],
  input: z.strictObject({
    ids: z.array(z.string()).min(1),
    decision: z.enum(['approve', 'reject', 'reopen']),
    note: Words.optional(),
  }),
  plan(draft, { ids, decision, note }, { actor, clock, queue, attempt, record }) {
    const state = new CoverageState(draft);
    const views = proposalViews(state);
    const requests = new Map(
      [...queue.open()].filter(({ kind }) => kind === APPROVED_PROPOSAL).map(({ id, data }) => [data?.proposal, id]),
    );
    const queued: string[] = [];
    for (const id of new Set(ids)) {
      attempt(() => {
        const view =
          views.get(id) ?? refuse('not-found', `There is no proposal ${quote(id)}.`, 'list_proposals names them.');
        if (view.state === 'outdated')
          refuse(
            'conflict',
            `${view.requirement} has changed since ${id} was proposed.`,
            'Schedule a coverage run for it.',
          );
        if ((view.state === 'open') === (decision === 'reopen'))
          refuse(
            'conflict',
            `${id} is ${view.state}.`,
            view.decided ? 'Reopen it first.' : 'There is no decision to reopen.',
          );
        const waiting = requests.get(id);
        if (waiting) queue.withdraw(waiting, note ?? 'It was decided anew.', actor.name);
        record(
          `${{ approve: 'approved', reject: 'rejected', reopen: 'reopened' }[decision]} proposal ${id}: ${view.task}`,
        );
        if (decision === 'reopen') return void state.decisions.delete(id);
        const { requirement, revision, checkpoint, proposal, proposed_at } = view;
        const verdict = decision === 'approve' ? 'approved' : 'rejected';
        state.decisions.set(id, {
          requirement,
          revision,
          checkpoint,
          proposal,
          proposed_at,
          decision: verdict,
          by: actor.name,
          at: isoTime(clock),
          note,
        });
        if (decision === 'approve') queued.push(queue.add({ ...requestFor(view, state), note }, actor.name).id);
      });
    }
    writeDecisions(draft, state.decisions);
    return queued.length > 0 ? [`Waiting for an assistant as ${listed(queued)}.`] : [];
  },
});

function requestFor(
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
