import { describeChange } from '@benchchain/chain';
import { acceptChanges, diffOf, listUnreviewed, reviewId } from '@benchchain/marking';
import { listed, plural, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';

const toolset = 'review';

export const listReviews = defineOperation({
  name: 'list_unreviewed',
  toolset,
  description: 'What assistants changed, each as a diff since its last review.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject(pagingKeys),
  async run(paging, { store }) {
    const [changes, info] = page(await readDraft(store, listUnreviewed), paging, (change) => {
      const { subject, by, since } = change;
      return { id: reviewId(change), subject, summary: describeChange(change), by, since, diff: diffOf(change) };
    });
    return { changes, ...info };
  },
  text(list) {
    const items = list.changes.map(
      ({ id, summary, by, diff }) => `\n[${id}] ${summary}${by.length ? `, by ${listed(by)}` : ''}\n${diff}`,
    );
    return pageText(list.total ? `${plural(list.total, 'change')} to review.` : 'Nothing awaits review.', items, list);
  },
});

export const acceptReview = defineChange({
  name: 'accept_review',
  toolset,
  description: 'Accept changes that you have read, by their ids, and take the tag off them.',
  effect: 'change',
  only: ['person'],
  input: z.strictObject({ ids: z.array(z.string()).min(1) }),
  plan(draft, { ids }) {
    const waiting = new Map(listUnreviewed(draft).map((change) => [reviewId(change), change]));
    const stale = ids.filter((id) => !waiting.has(id));
    if (stale.length > 0)
      refuse('conflict', `${listed(stale)}: changed again since you read it, or already reviewed.`, 'Read it again.');
    draft.keepsMeaning = true;
    acceptChanges(
      draft,
      ids.flatMap((id) => waiting.get(id) ?? []),
    );
    return [`Accepted ${plural(ids.length, 'change')}.`];
  },
});

export const reviewToolset = [listReviews, acceptReview];
