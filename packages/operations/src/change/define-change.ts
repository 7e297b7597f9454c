import { type Change, type Draft, describeChange, type Model, resolveProcedure, resolverFor } from '@benchchain/chain';
import { Checker } from '@benchchain/checks';
import { type Finding, formatFinding, plural } from '@benchchain/schema';
import type { Operation } from '../operation.js';
import { page } from '../paging.js';
import type { Context } from '../workbench.js';
import { applyChange, type Planning } from './apply.js';

const MOST_LISTED = 10;
const MOST_LOOSENED = 5;

/** The answer of every operation that changes definitions. */
export interface Changed {
  /** The first few changes, in words. */
  changed: string[];
  changed_total: number;
  history_id?: number;
  /** The first few limits that it loosened and checks that it removed, in words. */
  loosened: string[];
  loosened_total: number;
  /** What `check_procedure` would say of the cases and preparation that were written. */
  findings: Finding[];
  findings_total: number;
  /** Whatever else the caller should know. */
  notes: string[];
}

export interface ChangeDeclaration<Input> extends Omit<Operation<Input>, 'run' | 'text' | 'effect'> {
  effect: 'write' | 'change';
  /** Edits the draft, or refuses. It may return notes for the answer. */
  plan(draft: Draft, input: Input, context: Context & Planning): string[] | undefined;
}

/** Declares an operation that takes the change path. */
export function defineChange<Input, const Name extends string = string>({
  plan,
  ...declaration
}: ChangeDeclaration<Input> & { name: Name }): Operation<Input, Changed, Name> {
  return {
    ...declaration,
    run: (input, context) =>
      commitChange(context, declaration.name, (draft, planning) => plan(draft, input, { ...context, ...planning })),
    text: changedText,
  };
}

/** Takes the change path and gives the usual answer, for an operation that has to await something before it plans. */
export async function commitChange(
  context: Context,
  operation: string,
  plan: (draft: Draft, planning: Planning) => string[] | undefined,
): Promise<Changed> {
  const { result, changes, loosened, keepsMeaning, entry } = await applyChange(context, { operation }, plan);
  const all = keepsMeaning ? [] : findingsOf(changes, await context.store.model(), context);
  const [findings] = page(all.slice(0, MOST_LISTED), {});
  return {
    changed: changes.slice(0, MOST_LISTED).map(describeChange),
    changed_total: changes.length,
    history_id: entry?.id,
    loosened: loosened.slice(0, MOST_LOOSENED).map(({ text }) => text),
    loosened_total: loosened.length,
    findings,
    findings_total: all.length,
    notes: result ?? [],
  };
}

export function changedText(answer: Changed): string {
  const { changed, changed_total, history_id, loosened, loosened_total, findings, findings_total, notes } = answer;
  const unlisted = loosened_total - loosened.length;
  const eased =
    unlisted > 0 ? [...loosened, `And ${unlisted} more: history with id ${history_id} lists them.`] : loosened;
  const more = changed_total > changed.length ? [`and ${changed_total - changed.length} more`] : [];
  const done =
    history_id === undefined
      ? 'Nothing changed: it was already as asked.'
      : `Done (history entry ${history_id}): ${[...changed, ...more].join('; ') || 'no definition changed'}.`;
  const found = findings_total
    ? [`${plural(findings_total, 'finding')} in what was written; check_procedure lists them all:`]
    : [];
  return [done, ...eased, ...notes, ...found, ...findings.map(formatFinding)].join('\n');
}

function findingsOf(changes: readonly Change[], model: Model, { rules }: Context): Finding[] {
  const written = new Map<string, Set<string>>();
  for (const { after } of changes) {
    if (after?.kind !== 'case' && after?.kind !== 'procedure') continue;
    const procedure = after.procedure ?? after.name;
    const cases = written.get(procedure) ?? new Set<string>();
    written.set(procedure, after.kind === 'case' ? cases.add(after.name) : cases);
  }
  const checker = new Checker(model, { rules });
  for (const [name, cases] of written) {
    const procedure = model.get('procedure', name);
    if (procedure?.cases?.length)
      checker.procedure(resolveProcedure(resolverFor(model), procedure, (item) => cases.has(item.name)));
  }
  return checker.findings([]);
}
