import {
  acceptReview,
  callOperation,
  listReviews,
  type ReviewView,
  revertReview,
  reviewText,
} from '@benchchain/operations';
import { listed, plural, refuse } from '@benchchain/schema';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions, print, printable } from '../output.js';
import { asPerson } from '../workbench.js';
import { addEffects } from './effects.js';

interface Options extends GlobalOptions {
  yes?: boolean;
  revert?: boolean;
  operator?: string;
}

interface Decisions {
  accepted: string[];
  reverted: string[];
}

/** Shows the diffs, all or those named. `--yes` accepts and `--revert` reverts them; a terminal asks for each. */
export async function review(ids: string[], options: Options): Promise<void> {
  if (options.revert && (options.yes || ids.length === 0))
    await asUsage(() => refuse('invalid', '--revert needs the ids of the changes, and does not go with --yes.'));
  const context = asPerson(await openApp(options), options.operator);
  const all = (await callOperation(listReviews, { limit: 100_000 }, context)).fields;
  const unknown = ids.filter((id) => !all.changes.some((change) => change.id === id));
  if (unknown.length > 0) refuse('not-found', `${listed(unknown)}: changed again, or already reviewed.`);
  const changes = all.changes.filter(({ id }) => ids.length === 0 || ids.includes(id));
  await addEffects(changes, context);
  const asking = !options.yes && !options.revert && !options.json && process.stdin.isTTY && changes.length > 0;
  if (!options.json && !asking) console.log(printable(listReviews.text({ ...all, changes, total: changes.length })));
  const shown = changes.map(({ id }) => id);
  const { accepted, reverted } = asking
    ? await ask(changes)
    : { accepted: options.yes ? shown : [], reverted: options.revert ? shown : [] };
  if (accepted.length > 0) await callOperation(acceptReview, { ids: accepted }, context);
  const undone = reverted.length > 0 ? await callOperation(revertReview, { ids: reverted }, context) : undefined;
  const left = changes.length - accepted.length - reverted.length;
  const summary = [
    accepted.length > 0 && `Accepted ${plural(accepted.length, 'change')}.`,
    undone?.text,
    left > 0 && `${left} left: accept with --yes, or take one back with --revert ID.`,
  ].filter(Boolean);
  if (options.json || summary.length > 0)
    print(options, { changes, accepted, reverted }, () => `\n${summary.join('\n')}`);
}

async function ask(changes: readonly ReviewView[]): Promise<Decisions> {
  const { select } = await import('@clack/prompts');
  const decisions: Decisions = { accepted: [], reverted: [] };
  for (const change of changes) {
    console.log(printable(reviewText(change)));
    const answer = await select<keyof Decisions | 'later'>({
      message: 'This change',
      options: [
        { value: 'later', label: 'Leave for later' },
        { value: 'accepted', label: 'Accept' },
        { value: 'reverted', label: 'Revert' },
      ],
    });
    if (typeof answer !== 'string') break;
    if (answer !== 'later') decisions[answer].push(change.id);
  }
  return decisions;
}
