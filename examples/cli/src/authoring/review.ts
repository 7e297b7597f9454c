import { acceptReview, callOperation, listReviews } from '@benchchain/operations';
import { listed, plural, refuse } from '@benchchain/schema';
import { confirm } from '@clack/prompts';
import { asPerson, openApp } from '../app.js';
import { type GlobalOptions, print, printable } from '../output.js';

/** Shows the diffs, all or those named. It accepts them with `--yes` or, in a terminal, one by one on request. */
export async function review(
  ids: string[],
  options: GlobalOptions & { yes?: boolean; operator?: string },
): Promise<void> {
  const context = asPerson(await openApp(options), options.operator);
  const all = (await callOperation(listReviews, { limit: 100_000 }, context)).fields.changes;
  const unknown = ids.filter((id) => !all.some((change) => change.id === id));
  if (unknown.length > 0) refuse('not-found', `${listed(unknown)}: changed again, or already reviewed.`);
  const changes = all.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const asking = !options.yes && !options.json && process.stdin.isTTY;
  const accepted = options.yes ? changes.map(({ id }) => id) : [];
  if (!options.json && !asking) console.log(printable(listReviews.text({ changes, total: changes.length })));
  for (const { id, summary, diff } of asking ? changes : []) {
    console.log(printable(`\n${summary}\n${diff}`));
    const answer = await confirm({ message: 'Accept this change?', initialValue: false });
    if (typeof answer !== 'boolean') break;
    if (answer) accepted.push(id);
  }
  if (accepted.length > 0) await callOperation(acceptReview, { ids: accepted }, context);
  const left = changes.length - accepted.length;
  print(
    options,
    { changes, accepted },
    () => `\nAccepted ${plural(accepted.length, 'change')}.${left ? ` ${left} left; accept with --yes.` : ''}`,
  );
}
