import { defineOperation, type Operation, page, pageText, pagingKeys } from '@benchchain/operations';
import { isRefusal, plural, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { Conversation, chatRecords, summariser } from '../conversation.js';
import { MODES, mayUse } from '../modes.js';
import { summaryText, viewText } from '../text.js';
import { CHAT_MODES, type ChatMode } from '../types.js';
import { type ConfigSource, forPeople, idKey } from './shared.js';

const POLL_MS = 50;

export interface ChatStatus {
  configured: boolean;
  model?: string;
  /** How to configure a model, or what is missing from its set-up. */
  help?: string;
  modes: { mode: ChatMode; title: string; description: string; available: boolean }[];
}

function setupOf(config: ConfigSource): Omit<ChatStatus, 'modes'> {
  try {
    const { provider, model, prices, maxTokens, maxTurns } = config();
    const unpriced = `No prices are set, so no cost is shown and the ceilings are ${maxTokens} tokens and ${maxTurns} turns. Set BENCHCHAIN_CHAT_PRICES.`;
    return { configured: true, model: `${provider}/${model}`, help: prices ? undefined : unpriced };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { configured: false, help: error.message };
  }
}

export function chatStatus(config: ConfigSource): Operation<Record<string, never>, ChatStatus, 'chat_status'> {
  return defineOperation({
    name: 'chat_status',
    ...forPeople,
    description: 'Whether a model is configured, and which modes of conversation you may start.',
    effect: 'read',
    input: z.strictObject({}),
    async run(_, { actor }) {
      const setup = setupOf(config);
      const modes = CHAT_MODES.map((mode) => {
        const { title, description } = MODES[mode];
        return { mode, title, description, available: setup.configured && mayUse(mode, actor) };
      });
      return { ...setup, modes };
    },
    text: ({ model, help, modes }) =>
      [
        model && `Model: ${model}.`,
        help,
        ...modes.map(({ mode, title, description }) => `${mode}: ${title}. ${description}`),
      ]
        .filter(Boolean)
        .join('\n'),
  });
}

export const listChats = defineOperation({
  name: 'list_chats',
  ...forPeople,
  description: 'Saved conversations, newest first.',
  effect: 'read',
  input: z.strictObject({ procedure: Title.optional(), case: Title.optional(), ...pagingKeys }),
  async run({ procedure, case: name, ...paging }, context) {
    const summaryOf = summariser(context);
    const all = Array.from(chatRecords(context.store.state).scan({ reverse: true }), ([, record]) => summaryOf(record));
    const wanted = all.filter(
      (chat) => (procedure ?? chat.procedure) === chat.procedure && (name ?? chat.case) === chat.case,
    );
    const [chats, info] = page(wanted, paging);
    return { chats, ...info };
  },
  text: (list) => pageText(`${plural(list.total, 'conversation')}.`, list.chats.map(summaryText), list),
});

export const readChat = defineOperation({
  name: 'read_chat',
  ...forPeople,
  description: 'A conversation, with its entries from index `from` on. Given a revision, it waits for a newer one.',
  effect: 'read',
  waits: true,
  input: z.strictObject({
    ...idKey,
    revision: wholeNumber(0).optional(),
    from: wholeNumber(0).optional(),
    wait_seconds: wholeNumber(0, 20).optional(),
  }),
  async run({ id, revision, from, wait_seconds = 20 }, context) {
    const { state } = context.store;
    const deadline = performance.now() + wait_seconds * 1000;
    const unchanged = (): boolean => revision !== undefined && chatRecords(state).get(id)?.revision === revision;
    while (unchanged() && performance.now() < deadline && !context.signal?.aborted) await state.nextChange(POLL_MS);
    return new Conversation(context, id).view(from);
  },
  text: viewText,
});
