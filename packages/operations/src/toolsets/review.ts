import {
  type Change,
  type Draft,
  describeChange,
  describeSubject,
  looseningsOf,
  restoreVersions,
} from '@benchchain/chain';
import { acceptChanges, dropMarks, listUnreviewed, reviewId, type Unreviewed } from '@benchchain/marking';
import { listed, plural, refuse, type Step } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { contentOf } from '../change/earlier-content.js';
import { readDraft } from '../change/read-draft.js';
import { revertChanges } from '../change/revert.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { type ChangeView, changeText, loosenedFirst, viewChange } from './diffs.js';

const toolset = 'review';

const Ids = z.strictObject({ ids: z.array(z.string()).min(1) });

export interface ReviewView extends ChangeView {
  id: string;
  by: string[];
  since?: string;
}

export function reviewText(view: ReviewView): string {
  return changeText(`[${view.id}] ${view.summary}${view.by.length > 0 ? `, by ${listed(view.by)}` : ''}`, view);
}

export const listReviews = defineOperation({
  name: 'list_unreviewed',
  toolset,
  description:
    'What assistants changed, each as a diff since its last review. What loosens a limit or removes a check comes first.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject(pagingKeys),
  run: (paging, { store }) =>
    readDraft(store, (draft) => {
      const all = listUnreviewed(draft);
      const loosened = looseningsOf(draft.model, all, { doubt: true });
      const [changes, info] = page(loosenedFirst(all, loosened), paging, ([change, own]): ReviewView => {
        const { by, since } = change;
        return { id: reviewId(change), by, since, ...viewChange(change, own, paging.limit !== undefined) };
      });
      return { changes, loosened_total: loosened.length, ...info };
    }),
  text(list) {
    const items = list.changes.map(reviewText);
    return pageText(list.total ? `${plural(list.total, 'change')} to review.` : 'Nothing awaits review.', items, list);
  },
});

function chosen(all: readonly Unreviewed[], ids: readonly string[]): Unreviewed[] {
  const waiting = new Map(all.map((change) => [reviewId(change), change]));
  const stale = ids.filter((id) => !waiting.has(id));
  if (stale.length > 0)
    refuse('conflict', `${listed(stale)}: changed again since you read it, or already reviewed.`, 'Read it again.');
  return [...new Set(ids)].flatMap((id) => waiting.get(id) ?? []);
}

export const acceptReview = defineChange({
  name: 'accept_review',
  toolset,
  description: 'Accept changes that you have read, by their ids, and take the tag off them.',
  effect: 'change',
  only: ['person'],
  input: Ids,
  plan(draft, { ids }, { record }) {
    const accepted = chosen(listUnreviewed(draft), ids);
    draft.keepsMeaning = true;
    acceptChanges(draft, accepted);
    for (const change of accepted)
      if (!change.after || change.subject.kind === 'file') record(`accepted: ${describeChange(change)}`);
    return [`Accepted ${plural(accepted.length, 'change')}.`];
  },
});

export const revertReview = defineChange({
  name: 'revert_unreviewed',
  toolset,
  description: 'Put unreviewed changes, by their ids, back to their last reviewed state.',
  effect: 'change',
  only: ['person'],
  input: Ids,
  plan(draft, { ids }, { store }) {
    const all = listUnreviewed(draft);
    const named = chosen(all, ids);
    const unknown = named.find(({ since }) => since === undefined);
    if (unknown) {
      const message = `The ${describeSubject(unknown.subject)} carries the tag, but no earlier state of it was kept.`;
      refuse('unavailable', message, 'Accept, edit or delete it.');
    }
    const changes = [...new Set([...named, ...picturesOf(named, all)])];
    dropMarks(draft, changes);
    const restorable = withHomes(draft, changes);
    revertChanges(draft, restorable, () => {
      restoreVersions(draft, restorable);
      for (const { subject, before } of changes)
        if (subject.kind === 'file') draft.writeFile(subject.name, before && contentOf(before, store.state));
    });
    return [`Reverted ${plural(changes.length, 'change')}.`];
  },
});

/** A step's pictures go back with it. */
function picturesOf(changes: readonly Unreviewed[], all: readonly Unreviewed[]): Unreviewed[] {
  const steps = changes.filter(({ subject }) => subject.kind === 'step');
  const paths = new Set(
    steps.flatMap(({ before, after }) =>
      [before, after].map((version) => (version?.content as Step | undefined)?.picture),
    ),
  );
  return all.filter(({ subject }) => subject.kind === 'file' && paths.has(subject.name));
}

/** Gives each case the name that its earlier procedure will have once these changes are taken back. */
function withHomes({ model }: Draft, changes: readonly Unreviewed[]): Change[] {
  const procedures = changes.filter(({ subject }) => subject.kind === 'procedure');
  const formerly = new Map(procedures.map(({ subject, before }) => [subject.name, before?.name]));
  const returning = new Set(formerly.values());
  return changes.map(({ before, after }) => {
    if (before?.procedure === undefined) return { before, after };
    const exists = returning.has(before.procedure) || model.get('procedure', before.procedure);
    const home = exists ? before.procedure : (after?.procedure ?? before.procedure);
    return { before: { ...before, procedure: formerly.get(home) ?? home }, after };
  });
}

export const reviewToolset = [listReviews, acceptReview, revertReview];
