import { Draft, describeChange, type Subject, subjectKey } from '@benchchain/chain';
import { listUnreviewed, type Unreviewed } from '@benchchain/marking';
import { nameOf, plural, refuseAll } from '@benchchain/schema';
import type { Context, RunPlan } from '../workbench.js';

const MOST_LISTED = 20;

/** The unreviewed changes that bear on a run, in words. */
export function unreviewedIn(plan: RunPlan, { store }: Pick<Context, 'store'>): string[] {
  const { procedures, steps, points, types, parts, bench, code } = plan.snapshot;
  const groups = {
    procedure: procedures,
    step: steps,
    point: points,
    type: types,
    part: parts,
    bench: bench ? [bench] : [],
  };
  const subjects = Object.entries(groups).flatMap(([kind, definitions]) =>
    definitions.map((definition) => ({ kind, name: nameOf(definition) }) as Subject),
  );
  const files = [...Object.keys(code), ...steps.flatMap(({ picture }) => picture ?? [])];
  const used = new Set([...subjects, ...files.map((name): Subject => ({ kind: 'file', name }))].map(subjectKey));
  const byName =
    plan.request.procedures !== undefined && !plan.request.suite && !plan.request.plan && !plan.request.tags;
  const bears = ({ subject, before }: Unreviewed): boolean => {
    if (subject.kind === 'suite' || subject.kind === 'plan')
      return plan.request.plan !== undefined || subject.name === plan.request.suite;
    if (subject.kind !== 'case' && subject.kind !== 'procedure') return used.has(subjectKey(subject));
    // Where cases are not chosen by procedure, deleting or retagging any of them may have taken it out of this run.
    const homes = [subject.procedure ?? subject.name, before?.procedure];
    return (
      homes.some((name) => name !== undefined && used.has(subjectKey({ kind: 'procedure', name }))) ||
      (!byName && before !== undefined)
    );
  };
  return listUnreviewed(new Draft(plan.model, store.files)).filter(bears).map(describeChange);
}

/** A real run goes ahead with unreviewed changes only on a person's word, which the record keeps. */
export function acknowledgeUnreviewed(plan: RunPlan, context: Context): string[] | undefined {
  const unreviewed = plan.mode === 'real' ? unreviewedIn(plan, context) : [];
  if (unreviewed.length === 0) return undefined;
  if (plan.request.acknowledge_unreviewed && context.actor.kind === 'person') return unreviewed;
  const fix =
    context.actor.kind === 'person' ? 'Review them, or acknowledge them for this run.' : 'A person has to review them.';
  const message = `No person has reviewed ${plural(unreviewed.length, 'change')} by an assistant.`;
  refuseAll([
    { code: 'forbidden', message, fix },
    ...unreviewed.slice(0, MOST_LISTED).map((line) => ({ code: 'forbidden' as const, message: `- ${line}` })),
  ]);
  return undefined;
}
