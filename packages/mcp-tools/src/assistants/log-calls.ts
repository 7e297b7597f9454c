import type { Interceptor } from '@benchchain/operations';
import { isoTime } from '@benchchain/schema';
import { answerOf, failureOf, type ToolResult } from '../result.js';
import { logActivity } from './activity.js';

/** Puts an assistant's calls in the activity log where they do not come through a tool kit, such as over REST. */
export const logAssistantCalls: Interceptor = async ({ operation, args, context }, next) => {
  const { actor, clock, store, signal } = context;
  if (actor.kind !== 'assistant') return next();
  const started = clock.now();
  const { name: tool, effect } = operation;
  const call = { at: isoTime(clock), assistant: actor.name, channel: actor.channel, tool, effect, args };
  const reply = next();
  const result: ToolResult = await reply.then(answerOf, failureOf);
  const [ms, cancelled] = [Math.round(clock.now() - started), signal?.aborted === true];
  try {
    store.state.transaction(() => logActivity(store.state, { ...call, ms, result, cancelled }));
  } catch {
    // A change that was made must not be reported as failed because the log could not be written.
  }
  return reply;
};
