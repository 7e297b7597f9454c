import { requireCase } from '@benchchain/chain';
import { defineOperation, type Operation } from '@benchchain/operations';
import { isoTime, Title, timeOrderedId } from '@benchchain/schema';
import * as z from 'zod';
import { Conversation, chatRecords } from '../conversation.js';
import { requireRights } from '../modes.js';
import { resume } from '../resume.js';
import { viewText } from '../text.js';
import { CHAT_MODES, type ChatMode, type ChatView } from '../types.js';
import { NO_USAGE } from '../usage.js';
import { type ConfigSource, forPeople, idKey } from './shared.js';

const LONGEST_MESSAGE = 100_000;
const LONGEST_TITLE = 80;
const CANCEL_WAIT_MS = 10_000;

export function startChat(
  config: ConfigSource,
): Operation<{ procedure: string; case: string; mode: ChatMode }, ChatView, 'start_chat'> {
  return defineOperation({
    name: 'start_chat',
    ...forPeople,
    description: 'Start a conversation that is bound to one test case.',
    effect: 'run',
    input: z.strictObject({ procedure: Title, case: Title, mode: z.enum(CHAT_MODES) }),
    async run({ procedure, case: name, mode }, context) {
      const { store, clock, actor } = context;
      config();
      requireRights(mode, actor);
      const { definition } = (await store.model()).require('procedure', procedure);
      const [id, now] = [timeOrderedId(clock), isoTime(clock)];
      chatRecords(store.state).put(id, {
        ...{ id, mode, procedure: definition.name, case: requireCase(definition, name).name, title: '' },
        ...{ started_by: actor.name, started_at: now, updated_at: now },
        ...{ usage: NO_USAGE, turns: 0, revision: 0, entry_count: 0, message_count: 0 },
      });
      return new Conversation(context, id).view();
    },
    text: viewText,
  });
}

export function sendChat(config: ConfigSource): Operation<{ id: string; text: string }, ChatView, 'send_chat'> {
  return defineOperation({
    name: 'send_chat',
    ...forPeople,
    description: 'Send a message and return at once; read_chat follows the answer. It declines whatever was waiting.',
    effect: 'run',
    input: z.strictObject({ ...idKey, text: z.string().trim().min(1).max(LONGEST_MESSAGE) }),
    run: async ({ id, text }, context) =>
      resume(context, config(), id, (conversation) => {
        const { pending, title } = conversation.record;
        const declined =
          pending && `(The ${pending.kind === 'protocol' ? 'protocol' : 'held edit'} is not accepted.)\n`;
        conversation.save({ held: undefined, title: title || text.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE) });
        conversation.show({ kind: 'person', name: context.actor.name, text });
        conversation.tell({ role: 'user', content: `${declined ?? ''}${text}` });
        return {};
      }),
    text: viewText,
  });
}

export const cancelChat = defineOperation({
  name: 'cancel_chat',
  ...forPeople,
  description: 'Stop the assistant, in whichever process it works. Edits that it has made stay.',
  effect: 'run',
  input: z.strictObject(idKey),
  async run({ id }, context) {
    const conversation = new Conversation(context, id);
    requireRights(conversation.record.mode, context.actor);
    conversation.requestCancel(context.actor.name);
    const deadline = performance.now() + CANCEL_WAIT_MS;
    while (new Conversation(context, id).summary().state === 'working' && performance.now() < deadline)
      await context.store.state.nextChange(50);
    return new Conversation(context, id).view();
  },
  text: viewText,
});
