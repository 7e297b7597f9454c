import {
  type Change,
  describeSubject,
  holdersOf,
  linesMatching,
  type Model,
  type Subject,
  stepsReaching,
  subjectOf,
} from '@benchchain/chain';
import { plural, refuse, type Step } from '@benchchain/schema';
import { type BoundCase, snapshotOf } from './bound-case.js';

/**
 * Refuses a change that reaches beyond the bound case, given the model before it. It looks at the change and not at
 * the tool, so it holds for every tool. A refusal names no other case.
 */
export function requireInScope(model: Model, bound: BoundCase, change: Change): void {
  const subject = subjectOf(change);
  const isBound = ({ kind, name, procedure }: Subject): boolean =>
    kind === 'case' && name === bound.case && procedure === bound.procedure;
  const { before, after } = change;
  if (before && after && isBound(before) && isBound(after)) return;
  const what = describeSubject(subject);
  const allowed = subject.kind === 'step' || (!before && (subject.kind === 'point' || subject.kind === 'type'));
  if (!allowed || !after)
    refuse('forbidden', `This conversation cannot change the ${what}.`, 'Tell the person what is needed.');

  const steps = subject.kind === 'step' ? [after.content as Step] : stepsReaching(model, subject);
  const places = linesMatching(model, steps);
  const users = holdersOf(places);
  const others = users.filter((user) => !isBound(user)).length;
  if (others > 0) {
    refuse(
      'forbidden',
      `The ${what} is shared: it reaches ${plural(others, 'other test case or preparation', 'other test cases or preparations')}.`,
      'Create a step with a sentence of its own, and use that in this case.',
    );
  }
  if (before && users.length === 0)
    refuse('forbidden', `This test case does not use the ${what}.`, 'Use it in the case first.');
  if (before) return;
  // An ambiguous line has no limits, so making it so would be a way to lose them.
  const served = new Set(linesMatching(model, snapshotOf(model, bound).steps).map(({ line }) => line));
  if (subject.kind === 'step' && places.some(({ line }) => served.has(line)))
    refuse(
      'invalid',
      `The ${what} fits a line of this case that has a step already.`,
      'Give it a sentence of its own.',
    );
}
