import { CASE_PHASES, type Line, type Phase, PROCEDURE_PHASES, type Step, type TestCase } from '@benchchain/schema';
import { type Change, type Subject, subjectKey, subjectOf } from '../../edit/change.js';
import type { Model } from '../../model.js';
import { holderOf, linesMatching } from '../places.js';
import type { Lists } from './checks.js';

export type Content = Lists & Pick<TestCase, 'variants' | 'retries'>;

/** A case, or a procedure's own preparation and clean-up, before and after some changes. */
export interface Holder {
  subject: Subject;
  phases: readonly Phase[];
  before: Content;
  /** Undefined where it was deleted. */
  after: Content | undefined;
  /** The procedure that a case was taken out of. */
  left?: string;
  /** Its lines, as they are now, whose steps may have changed their meaning. */
  reached: Set<Line>;
}

/** Whatever was there before the changes and was edited itself, or uses one of the steps. */
export function holdersAffected(model: Model, changes: readonly Change[], steps: readonly Step[]): Holder[] {
  const holders = new Map<string, Holder | undefined>();
  const phasesOf = ({ kind }: Subject): readonly Phase[] => (kind === 'case' ? CASE_PHASES : PROCEDURE_PHASES);
  const deleted: Holder[] = [];
  for (const change of changes) {
    const subject = subjectOf(change);
    if (subject.kind !== 'case' && subject.kind !== 'procedure') continue;
    const { before, after } = change;
    const home = before?.procedure;
    const left =
      after && home !== undefined && home !== after.procedure && model.get('procedure', home) ? home : undefined;
    const holder = before && {
      subject,
      phases: phasesOf(subject),
      before: before.content as Content,
      after: after?.content as Content | undefined,
      left,
      reached: new Set<Line>(),
    };
    if (after) holders.set(subjectKey(subject), holder);
    else if (holder) deleted.push(holder);
  }
  for (const place of linesMatching(model, steps)) {
    const subject = holderOf(place);
    const content = place.testCase ?? place.procedure;
    if (!holders.has(subjectKey(subject)))
      holders.set(subjectKey(subject), {
        subject,
        phases: phasesOf(subject),
        before: content,
        after: content,
        reached: new Set(),
      });
    holders.get(subjectKey(subject))?.reached.add(place.line);
  }
  return [...deleted, ...[...holders.values()].filter((holder) => holder !== undefined)];
}
