import { callOperation, defineOperation, type Operation, revertChange } from '@benchchain/operations';
import { Flag, refuse, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { Conversation } from '../conversation.js';
import { resume } from '../resume.js';
import { viewText } from '../text.js';
import type { ChatRecord, ChatView, Pending } from '../types.js';
import { type ConfigSource, forPeople, idKey } from './shared.js';

const decision = { ...forPeople, role: 'author', effect: 'change', text: viewText } as const;

/** With the revision that the person was shown, a decision cannot land on something newer. */
const decisionKeys = { ...idKey, revision: wholeNumber(0).optional() };
type Decision = { id: string; revision?: number };

function requirePending(record: ChatRecord, kind: Pending['kind'], revision: number | undefined): Pending {
  if (record.pending?.kind !== kind)
    refuse('not-found', `No ${kind === 'protocol' ? 'protocol' : 'edit'} waits for you.`);
  if ((revision ?? record.revision) !== record.revision)
    refuse('conflict', 'The conversation has gone on since you read it.', 'Read it again before you decide.');
  return record.pending;
}

export function acceptChatProtocol(config: ConfigSource): Operation<Decision, ChatView, 'accept_chat_protocol'> {
  return defineOperation({
    name: 'accept_chat_protocol',
    ...decision,
    description: 'Accept the protocol that the assistant proposed, so that it may write.',
    input: z.strictObject(decisionKeys),
    run: async ({ id, revision }, context) =>
      resume(context, config(), id, (conversation) => {
        requirePending(conversation.record, 'protocol', revision);
        conversation.save({ protocol_accepted: true });
        conversation.show({ kind: 'notice', text: `${context.actor.name} accepted the protocol.` });
        conversation.tell({ role: 'user', content: 'I accept the protocol. Build it.' });
        return {};
      }),
  });
}

export function decideChatEdit(
  config: ConfigSource,
): Operation<Decision & { approve: boolean }, ChatView, 'decide_chat_edit'> {
  return defineOperation({
    name: 'decide_chat_edit',
    ...decision,
    description: 'Say yes or no to an edit that loosens a limit or removes a check.',
    input: z.strictObject({ ...decisionKeys, approve: Flag }),
    run: async ({ id, revision, approve }, context) =>
      resume(context, config(), id, (conversation) => {
        const pending = requirePending(conversation.record, 'loosening', revision);
        const reasons = pending.kind === 'loosening' ? pending.reasons.slice(0, 5).join(' ') : '';
        conversation.show({
          kind: 'notice',
          text: `${context.actor.name} said ${approve ? 'yes' : 'no'} to: ${reasons}`,
        });
        if (approve) return { approved: pending };
        conversation.save({ held: undefined });
        conversation.tell({
          role: 'user',
          content: 'I say no to the edit that was held. Keep those limits and checks.',
        });
        return {};
      }),
  });
}

export const revertChatEdit = defineOperation({
  name: 'revert_chat_edit',
  ...decision,
  description: 'Take back one edit of a conversation. Refused where a later change depends on it.',
  input: z.strictObject({ ...idKey, history_id: wholeNumber(1) }),
  async run({ id, history_id }, context) {
    const conversation = Conversation.claim(context, id, () => {});
    try {
      const entries = conversation.entries();
      const index = entries.findIndex(
        (entry) => entry.kind === 'edit' && entry.history_id === history_id && !entry.reverted,
      );
      const edit = entries[index];
      if (edit?.kind !== 'edit') refuse('not-found', `This conversation has no edit ${history_id} that still stands.`);
      await callOperation(revertChange, { id: history_id }, context);
      conversation.show({ ...edit, reverted: true }, index);
      conversation.tell({ role: 'user', content: `I reverted your edit, history entry ${history_id}.` });
      conversation.save({ done: false });
    } finally {
      conversation.release();
    }
    return conversation.view();
  },
});
