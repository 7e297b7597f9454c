import { subjectKey } from '@benchchain/chain';
import { RequestSubject } from '@benchchain/queue';
import { plural, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { type HistoryEntry, historyEntries, historyKey, historyTouched, requireHistory } from '../change/history.js';
import { planRevert } from '../change/revert.js';
import { defineOperation } from '../operation.js';
import { type PageInfo, page, pageText, pagingKeys, takePage } from '../paging.js';
import { type ChangeView, changeText, loosenedFirst, viewChange } from './diffs.js';

const toolset = 'history';

export interface HistoryPage extends PageInfo {
  entries: HistoryEntry[];
  /** Of the one entry that was asked for by its id; `total` and the cursor are then theirs. */
  diffs?: ChangeView[];
}

export const history = defineOperation({
  name: 'history',
  toolset,
  description: 'Who changed what and when, newest first. With id: the diffs of that entry, and the limits it loosened.',
  effect: 'read',
  input: z.strictObject({
    id: wholeNumber(1).optional(),
    actor: z.string().optional().describe('A name, or assistant or person'),
    subject: RequestSubject.meta({ brief: '{kind: step|point|type|procedure|case|…, name, procedure?}' }).optional(),
    limit: pagingKeys.limit,
    cursor: wholeNumber(0).optional(),
  }),
  async run({ id, actor, subject, cursor, limit }, { store }): Promise<HistoryPage> {
    // Opening the store finishes a commit that a dead process left, so that its entry is there.
    await store.model();
    if (id !== undefined) {
      const { entry, detail } = requireHistory(store.state, id);
      const [diffs, info] = page(
        loosenedFirst(detail.changes, detail.loosened),
        { cursor: cursor?.toString(), limit },
        ([change, loosened]) => viewChange(change, loosened, limit !== undefined),
      );
      return { entries: [entry], diffs, ...info };
    }
    const all = historyEntries(store.state);
    function* wanted(): Generator<HistoryEntry> {
      for (const [key, entry] of all.scan({
        reverse: true,
        after: cursor === undefined ? undefined : historyKey(cursor),
      })) {
        if (actor !== undefined && entry.actor.name !== actor && entry.actor.kind !== actor) continue;
        if (!subject || historyTouched(store.state).get(key)?.includes(subjectKey(subject))) yield entry;
      }
    }
    const { shown: entries, more } = takePage(wanted(), limit, (entry) => entry);
    const [newest] = all.scan({ reverse: true });
    return { entries, total: newest?.[1].id ?? 0, next_cursor: more ? String(entries.at(-1)?.id) : undefined };
  },
  text(list) {
    const lines = list.entries.map(entryText);
    if (list.diffs)
      return pageText(
        lines.join(''),
        list.diffs.map((view) => changeText(view.summary, view)),
        list,
      );
    return pageText(`${plural(list.total, 'entry', 'entries')} in the history.`, lines, list);
  },
});

function entryText({ id, at, actor, operation, changes, count, loosened }: HistoryEntry): string {
  const more = count > changes.length ? `; and ${count - changes.length} more` : '';
  const warning = loosened
    ? ` [${plural(loosened, 'limit loosened or check removed', 'limits loosened or checks removed')}]`
    : '';
  return `${id} ${at} ${actor.name} (${actor.kind}) ${operation}: ${changes.join('; ')}${more}${warning}`;
}

export const revertChange = defineChange({
  name: 'revert_change',
  toolset,
  description: 'Take back a history entry by its id. Refused, naming the conflict, where later changes depend on it.',
  effect: 'change',
  input: z.strictObject({ id: wholeNumber(1) }),
  plan(draft, { id }, context) {
    planRevert(draft, id, context);
    return [`Reverted history entry ${id}.`];
  },
});

export const historyToolset = [history, revertChange];
