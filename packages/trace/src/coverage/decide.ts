import { defineChange } from '@benchchain/operations';
import { isoTime, listed, quote, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { APPROVED_PROPOSAL, requestFor } from './approval-request.js';
import { Words } from './proposal.js';
import { proposalViews } from './proposal-views.js';
import { writeDecisions } from './records.js';
import { CoverageState } from './state.js';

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
