import {
  describeChange,
  describeSubject,
  type Model,
  reachOf,
  requireCase,
  requireField,
  type Subject,
  subjectOf,
  type User,
  verbOf,
} from '@benchchain/chain';
import { Identifier, listed, nameOf, plural, refuse, Scalar, Sentence, Title } from '@benchchain/schema';
import * as z from 'zod';
import { changesSince } from '../change/since.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';

const toolset = 'uses';
const MOST_USERS_EACH = 12;

const Used = z.strictObject({
  step: Sentence.optional(),
  data_point: Identifier.optional(),
  record_type: Identifier.optional(),
  field: Identifier.optional(),
  part: Title.optional(),
  procedure: Title.optional(),
  test_case: Title.optional(),
});
type Used = z.infer<typeof Used>;

const KIND_BY_KEY = {
  step: 'step',
  data_point: 'point',
  record_type: 'type',
  part: 'part',
  procedure: 'procedure',
} as const;

function lookUp(model: Model, { field, test_case, ...named }: Used): { subject: string; users: User[] } {
  const [first, second] = Object.entries(named).filter(([, name]) => name !== undefined);
  if (!first || second || (field && !named.record_type) || (test_case && !named.procedure))
    refuse(
      'invalid',
      'Name one thing.',
      'Give step, data_point, part, record_type (and field) or procedure (and test_case).',
    );
  const kind = KIND_BY_KEY[first[0] as keyof typeof named];
  const name = nameOf(model.require(kind, first[1]).definition);
  if (field) requireField(model, name, field);
  const subject: Subject = test_case
    ? { kind: 'case', procedure: name, name: requireCase(model.require('procedure', name).definition, test_case).name }
    : { kind, name };
  return {
    subject: (field ? `field ${field} of the ` : '') + describeSubject(subject),
    users: reachOf(model, subject, field),
  };
}

function countByKind(users: readonly User[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { kind } of users) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

function verdict({ subject, counts }: { subject: string; counts: Record<string, number> }): string {
  const kinds = Object.entries(counts).map(([kind, count]) => `${kind} ${count}`);
  return kinds.length > 0 ? `The ${subject} is used by: ${kinds.join(', ')}.` : `Nothing uses the ${subject}.`;
}

function userText(user: User): string {
  return `- ${describeSubject(user)}${user.direct ? '' : ', indirectly'}`;
}

export const whatUses = defineOperation({
  name: 'what_uses',
  toolset,
  description:
    'What depends on one thing, directly or through steps: cases, preparation, steps, benches, block files, scripts, suites.',
  effect: 'read',
  input: Used.extend(pagingKeys),
  async run({ cursor, limit, ...used }, { store }) {
    const { subject, users: all } = lookUp(await store.model(), used);
    const [users, info] = page(all, { cursor, limit });
    return { subject, counts: countByKind(all), users, ...info };
  },
  text: (found) => pageText(verdict(found), found.users.map(userText), found),
});

export const whatUsesMany = defineOperation({
  name: 'what_uses_many',
  toolset,
  description: 'what_uses for several things at once, with the counts and the first users of each.',
  effect: 'read',
  input: z.strictObject({
    items: z
      .array(Used.meta({ brief: 'As in what_uses' }))
      .min(1)
      .max(1_000),
    ...pagingKeys,
  }),
  async run({ items, ...paging }, { store }) {
    const model = await store.model();
    const [results, info] = page(items, paging, (item) => {
      const { subject, users } = lookUp(model, item);
      return { subject, counts: countByKind(users), total: users.length, users: users.slice(0, MOST_USERS_EACH) };
    });
    return { results, ...info };
  },
  text(list) {
    const lines = list.results.flatMap((result) => {
      const more = result.total - result.users.length;
      return [
        verdict(result),
        ...result.users.map(userText),
        ...(more ? [`- and ${more} more, which what_uses lists`] : []),
      ];
    });
    return pageText(`${plural(list.total, 'thing')} looked up.`, lines, list);
  },
});

export const changedSince = defineOperation({
  name: 'changed_since',
  toolset,
  description:
    'The definitions changed since an ISO time, a run id or a history id. Edits by hand show only since a run.',
  effect: 'read',
  input: z.strictObject({ since: Scalar, ...pagingKeys }),
  async run({ since, ...paging }, context) {
    const { at, changes: all } = await changesSince(context, since);
    const [changes, info] = page(all, paging, (change) => {
      const { by, history_ids } = change;
      return {
        ...subjectOf(change),
        change: verbOf(change),
        summary: describeChange(change),
        by,
        history_ids: history_ids.slice(-10),
      };
    });
    return { since: at, changes, ...info };
  },
  text(list) {
    const lines = list.changes.map(({ summary, by, history_ids }) =>
      by.length > 0
        ? `${summary}, by ${listed(by)} (history ${listed(history_ids.map(String))})`
        : `${summary}, by hand`,
    );
    return pageText(`${plural(list.total, 'change')} since ${list.since}.`, lines, list);
  },
});

export const usesToolset = [whatUses, whatUsesMany, changedSince];
