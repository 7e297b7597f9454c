import { plural, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { type HistoryEntry, historyEntries, historyKey } from '../change/history.js';
import { defineOperation } from '../operation.js';
import { pageText, pagingKeys, takePage } from '../paging.js';

export const history = defineOperation({
  name: 'history',
  toolset: 'history',
  description: 'Who changed what and when, newest first.',
  effect: 'read',
  input: z.strictObject({
    actor: z.string().optional().describe('A name, or assistant or person'),
    limit: pagingKeys.limit,
    cursor: wholeNumber(0).optional(),
  }),
  async run({ actor, cursor, limit }, { store }) {
    // Opening the store finishes a commit that a dead process left, so that its entry is there.
    await store.model();
    const all = historyEntries(store.state);
    function* wanted(): Generator<HistoryEntry> {
      for (const [, entry] of all.scan({
        reverse: true,
        after: cursor === undefined ? undefined : historyKey(cursor),
      })) {
        if (actor === undefined || entry.actor.name === actor || entry.actor.kind === actor) yield entry;
      }
    }
    const { shown: entries, more } = takePage(wanted(), limit, (entry) => entry);
    const [newest] = all.scan({ reverse: true });
    return { entries, total: newest?.[1].id ?? 0, next_cursor: more ? String(entries.at(-1)?.id) : undefined };
  },
  text(list) {
    const lines = list.entries.map(({ id, at, actor, operation, changes, count }) => {
      const more = count > changes.length ? `; and ${count - changes.length} more` : '';
      return `${id} ${at} ${actor.name} (${actor.kind}) ${operation}: ${changes.join('; ')}${more}`;
    });
    return pageText(`${plural(list.total, 'entry', 'entries')} in the history.`, lines, list);
  },
});

export const historyToolset = [history];
