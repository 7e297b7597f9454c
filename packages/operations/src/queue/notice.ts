import { Work } from '@benchchain/queue';
import { isRefusal, plural, quote } from '@benchchain/schema';
import { type Interceptor, withNotice } from '../operation.js';
import { takePage } from '../paging.js';
import type { Context } from '../workbench.js';
import { queueOf } from './queue-of.js';
import { closeRequest, openRequests } from './toolset.js';

const MOST_NAMED = 3;

/** Names the waiting requests above every answer that an assistant gets, and notes that it is at work. */
export const queueNotice: Interceptor = async ({ operation, context }, next) => {
  // A scoped conversation has no tool for the queue.
  const listens = context.actor.kind === 'assistant' && context.actor.channel !== 'chat';
  if (!listens || operation.name === openRequests.name) return next();
  try {
    const reply = await next();
    const notice = noticeFor(context, operation.name !== closeRequest.name);
    return notice ? withNotice(reply, notice) : reply;
  } catch (error) {
    const notice = isRefusal(error) && noticeFor(context, true);
    if (notice) Object.assign(error, { notices: [notice] });
    throw error;
  }
};

function noticeFor(context: Context, working: boolean): string {
  const queue = queueOf(context);
  const work = new Work(context.store.state, context.clock);
  const id = working ? work.called(context.actor.name) : undefined;
  const current = id === undefined ? undefined : queue.get(id);
  const lines: string[] = [];
  if (current?.ended) {
    work.take(context.actor.name, undefined);
    if (current.state === 'withdrawn') {
      lines.push(`STOP work on request ${id}: ${current.ended.by} withdrew it, saying ${quote(current.ended.text)}.`);
    }
  }
  const { shown, more } = takePage(
    queue.open(),
    MOST_NAMED,
    (item) => `${item.number}. [${item.id}] ${quote(item.task)}`,
  );
  if (shown.length > 0) {
    const waiting = plural(more ? queue.count() : shown.length, 'request waits', 'requests wait');
    lines.push(`${waiting} for you: ${shown.join('; ')}${more ? '; …' : ''}. open_requests has the whole of it.`);
  }
  return lines.join('\n');
}
