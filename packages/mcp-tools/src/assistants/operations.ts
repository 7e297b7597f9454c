import { type Context, defineOperation, type Operation, pageText, pagingKeys, takePage } from '@benchchain/operations';
import { isoTime, plural, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { type ActivityEntry, activityKey, activityLog } from './activity.js';
import { type Disconnection, disconnection, setDisconnection } from './connection.js';
import { type ConnectedAssistant, isPresent, presences } from './presence.js';

const forPeople = { toolset: 'assistants', only: ['person'] } as const;

export interface Assistants {
  /** False after Disconnect. */
  connected: boolean;
  disconnected?: Disconnection;
  working: boolean;
  assistants: ConnectedAssistant[];
}

function assistantsOf({ store: { state }, clock }: Context): Assistants {
  const disconnected = disconnection(state);
  const assistants = [...presences(state).scan()]
    .filter(([, presence]) => isPresent(presence, clock.now()))
    .map(([, { pid: _, ...assistant }]) => assistant);
  return { connected: !disconnected, disconnected, working: assistants.some(({ working }) => working), assistants };
}

function assistantsText({ disconnected, assistants }: Assistants): string {
  return [
    disconnected
      ? `Disconnected by ${disconnected.by} at ${disconnected.at}: every call by an assistant is refused.`
      : `Assistants may work here. ${plural(assistants.length, 'is', 'are')} connected.`,
    ...assistants.map(
      ({ name, role, since, working }) =>
        `${name} (${role}), since ${since}: ${working ? `calling ${working}` : 'idle'}`,
    ),
  ].join('\n');
}

export const listAssistants = defineOperation({
  name: 'list_assistants',
  ...forPeople,
  description: 'The assistants that are connected, in any process, and whether one is working.',
  effect: 'read',
  input: z.strictObject({}),
  run: async (_, context) => assistantsOf(context),
  text: assistantsText,
});

export const disconnectAssistants = defineOperation({
  name: 'disconnect_assistants',
  ...forPeople,
  description: 'Refuse every call by an assistant until connect_assistants.',
  effect: 'change',
  role: 'tester',
  input: z.strictObject({}),
  async run(_, context) {
    setDisconnection(context.store.state, { by: context.actor.name, at: isoTime(context.clock) });
    return assistantsOf(context);
  },
  text: assistantsText,
});

export const connectAssistants = defineOperation({
  name: 'connect_assistants',
  ...forPeople,
  description: 'Let assistants work again.',
  effect: 'change',
  input: z.strictObject({}),
  async run(_, context) {
    setDisconnection(context.store.state, undefined);
    return assistantsOf(context);
  },
  text: assistantsText,
});

export const assistantActivity = defineOperation({
  name: 'assistant_activity',
  ...forPeople,
  description: 'The latest calls by assistants, newest first.',
  effect: 'read',
  input: z.strictObject({
    assistant: z.string().optional(),
    limit: pagingKeys.limit,
    cursor: wholeNumber(0).optional(),
  }),
  async run({ assistant, cursor, limit }, { store }) {
    const log = activityLog(store.state);
    function* wanted(after?: string): Generator<ActivityEntry> {
      for (const [, entry] of log.scan({ reverse: true, after })) {
        if (assistant === undefined || entry.assistant === assistant) yield entry;
      }
    }
    const after = cursor === undefined ? undefined : activityKey(cursor);
    const { shown: entries, more } = takePage(wanted(after), limit, (entry) => entry);
    const total = assistant === undefined ? log.count() : [...wanted()].length;
    return { entries, total, next_cursor: more ? String(entries.at(-1)?.id) : undefined };
  },
  text: (list) =>
    pageText(
      `${plural(list.total, 'call')} by assistants.`,
      list.entries.map(
        ({ at, assistant, tool, outcome, summary }) => `${at} ${assistant} ${tool} ${outcome}: ${summary}`,
      ),
      list,
    ),
});

export const assistantOperations: readonly Operation[] = [
  listAssistants,
  assistantActivity,
  connectAssistants,
  disconnectAssistants,
];
