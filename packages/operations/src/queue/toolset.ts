import { describeSubject } from '@benchchain/chain';
import { NewRequest, type OpenRequest, RequestText, Work } from '@benchchain/queue';
import { hasRole, plural, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { applyChange } from '../change/apply.js';
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import type { Context } from '../workbench.js';
import { kindOf } from './kinds.js';
import { queueOf } from './queue-of.js';
import { endedText, requestText, requestViewer } from './view.js';

const toolset = 'requests';

export const openRequests = defineOperation({
  name: 'open_requests',
  toolset,
  description:
    'Requests that people left for you, oldest first. Your next calls count as work on the first, or on the id in `take`.',
  effect: 'read',
  waits: true,
  input: z.strictObject({ take: z.string().optional(), ...pagingKeys }),
  run: ({ take, ...paging }, context) =>
    readDraft(context.store, (draft) => {
      const queue = queueOf(context);
      const open = [...queue.open()];
      const taken = take === undefined ? undefined : queue.require(take);
      if (taken?.ended) refuse('conflict', `Request ${take} is no longer open: ${endedText(taken)}`);
      const work = new Work(context.store.state, context.clock);
      takeUp(context, work, open, take);
      const [requests, info] = page(open, paging, requestViewer(draft, context, work.workers()));
      return { requests, ...info };
    }),
  text: (list) =>
    pageText(
      list.total ? `${plural(list.total, 'open request')}, oldest first.` : 'No request is waiting.',
      list.requests.map((request) => requestText(request, list.total)),
      list,
    ),
});

/** An assistant stays on its request, or takes the oldest that no other is on. */
function takeUp({ actor }: Context, work: Work, open: readonly OpenRequest[], wanted: string | undefined): void {
  if (actor.kind !== 'assistant' || !hasRole(actor.role, 'author')) return;
  const workers = work.workers();
  const next = open.find(({ id }) => workers.get(id) === actor.name) ?? open.find(({ id }) => !workers.has(id));
  if (wanted ?? next) work.take(actor.name, wanted ?? next?.id);
}

export const closeRequest = defineOperation({
  name: 'close_request',
  toolset,
  description: 'Close a request by its id, such as q7. The answer tells the person what you did, or why you could not.',
  effect: 'write',
  input: z.strictObject({ id: z.string(), answer: RequestText }),
  async run({ id, answer }, context) {
    const { actor, store, clock } = context;
    const { result: request } = await applyChange(context, { operation: 'close_request' }, (draft, planning) => {
      const open = planning.queue.require(id);
      if (open.state === 'open') kindOf(open, context).closing?.(open, draft, { ...context, ...planning });
      return planning.queue.close(id, answer, actor.name);
    });
    const work = new Work(store.state, clock);
    if (work.called(actor.name) === id) work.take(actor.name, undefined);
    return { done: request.state === 'done', request };
  },
  text: ({ done, request: { id, ended } }) =>
    done
      ? `Request ${id} is done.`
      : `Request ${id} is NOT counted as done: ${ended?.by} withdrew it at ${ended?.at}, saying: ${ended?.text}\nTell the user what you had already changed for it.`,
});

export const addRequest = defineOperation({
  name: 'add_request',
  toolset,
  description: 'Leave a request for the next assistant that calls.',
  effect: 'write',
  only: ['person'],
  input: NewRequest,
  async run(input, context) {
    const { result: request } = await applyChange(context, { operation: 'add_request' }, (_, { queue }) => {
      const added = queue.add(input, context.actor.name);
      if (added.about && !added.seen) refuse('not-found', `There is no ${describeSubject(added.about)}.`);
      return { ...added, number: queue.count() };
    });
    return { request };
  },
  text: ({ request: { id, number } }) => `Request ${id} waits as number ${number}.`,
});

export const withdrawRequest = defineOperation({
  name: 'withdraw_request',
  toolset,
  description: 'Take a request back, with a reason. What an approval approved stands to be decided again.',
  effect: 'change',
  only: ['person'],
  input: z.strictObject({ id: z.string(), reason: RequestText }),
  async run({ id, reason }, context) {
    const { result: request } = await applyChange(context, { operation: 'withdraw_request' }, (draft, planning) => {
      const withdrawn = planning.queue.withdraw(id, reason, context.actor.name);
      kindOf(withdrawn, context).withdrawn?.(withdrawn, draft, { ...context, ...planning });
      return withdrawn;
    });
    return { request, worked_on_by: new Work(context.store.state, context.clock).workers().get(id) };
  },
  text: ({ request, worked_on_by }) =>
    `Request ${request.id} is withdrawn.${worked_on_by ? ` ${worked_on_by} was on it, and is told with its next call.` : ''}`,
});

export const recentRequests = defineOperation({
  name: 'recent_requests',
  toolset,
  description: 'What was done or withdrawn in the last seven days, newest first, with the answer or the reason.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject(pagingKeys),
  async run(paging, context) {
    const [requests, info] = page([...queueOf(context).recent()], paging);
    return { requests, ...info };
  },
  text: (list) =>
    pageText(`${plural(list.total, 'request')} ended in the last seven days.`, list.requests.map(endedText), list),
});

export const queueToolset = [openRequests, closeRequest, addRequest, withdrawRequest, recentRequests];
