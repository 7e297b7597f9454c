import type { Context } from '@benchchain/operations';
import { messageOf, refuse } from '@benchchain/schema';
import type { ChatConfig } from './config.js';
import { Conversation, SILENT_MS } from './conversation.js';
import { requireRights } from './modes.js';
import type { ChatView } from './types.js';
import { ceilingReached } from './usage.js';
import type { Work } from './work.js';

const WATCH_MS = 100;

/**
 * Records what the person said or decided, and lets the assistant go on in the background of this process. `say`
 * may refuse, which leaves the conversation as it was.
 */
export function resume(
  context: Context,
  config: ChatConfig,
  id: string,
  say: (conversation: Conversation) => Pick<Work, 'approved'>,
): ChatView {
  let said: Pick<Work, 'approved'> = {};
  const conversation = Conversation.claim(context, id, (claimed) => {
    requireRights(claimed.record.mode, context.actor);
    const ceiling = ceilingReached(claimed.record, config);
    said = say(claimed);
    // An edit that was paid for and approved is still made.
    if (ceiling && !said.approved) refuse('too-large', ceiling);
    claimed.save({ pending: undefined, done: false });
  });
  const { procedure, case: name } = conversation.summary();
  const work: Work = { conversation, context, bound: { procedure, case: name }, ...said };
  const cancel = new AbortController();
  const owned = {
    stop: (reason: string) => cancel.abort(new Error(`Stopped: ${reason}.`)),
    finished: inBackground(work, config, cancel),
  };
  context.owned.add(owned);
  const forget = (): boolean => context.owned.delete(owned);
  owned.finished.then(forget, forget);
  return conversation.view();
}

async function inBackground(work: Work, config: ChatConfig, cancel: AbortController): Promise<void> {
  const { conversation, context } = work;
  const { signal } = cancel;
  const watcher = setInterval(() => {
    const by = conversation.cancelledBy();
    if (by !== undefined) cancel.abort(new Error(`Cancelled by ${by}.`));
    if (context.clock.now() - (conversation.record.worker?.at ?? 0) > SILENT_MS / 4) conversation.save();
  }, WATCH_MS);
  try {
    // The model library is large, and only a conversation that goes on needs it.
    const { Agent } = await import('./agent.js');
    await new Agent(work, config, signal).run();
  } catch (error) {
    conversation.show({
      kind: 'notice',
      text: messageOf(signal.aborted ? signal.reason : error),
      error: !signal.aborted,
    });
  } finally {
    clearInterval(watcher);
    conversation.release();
  }
}
