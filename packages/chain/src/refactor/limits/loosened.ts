import { type Bounds, describeBounds, type Phase, type Step, sameData } from '@benchchain/schema';
import { isBlocksPath } from '../../blocks/files.js';
import { type Change, describeSubject, type Subject, subjectKey, subjectOf } from '../../edit/change.js';
import type { Model } from '../../model.js';
import { stepsReaching } from '../users.js';
import type { Check } from './checks.js';
import { easingsOf } from './compare.js';
import type { Sides } from './compare-row.js';
import { earlierModel } from './earlier-model.js';
import { holdersAffected } from './holders.js';
import { renamerOf } from './renamer.js';

/** A way in which changes let a unit pass that would have failed. */
export interface Loosening {
  kind: 'loosened' | 'removed';
  /** All of it, in one sentence. */
  text: string;
  procedure: string;
  /** Absent in a procedure's own preparation and clean-up. */
  case?: string;
  row?: number;
  /** Where the line stands, from 0, and its text; for a check that was removed, where it stood. */
  list?: Phase;
  index?: number;
  line?: string;
  point?: string;
  part?: string;
  before?: { bounds: Bounds; text: string };
  after?: { bounds: Bounds; text: string };
  /** The changes that had a part in it. */
  causes: Subject[];
}

/**
 * The limits that `changes` loosened and the checks that they removed, given the model after them. Resolved bounds
 * are compared, so it makes no difference whether a line, a variants cell, a step, a unit or a part was edited.
 * With `doubt`, a replaced check line that no longer resolves counts as removed.
 */
export function looseningsOf(model: Model, changes: readonly Change[], { doubt = false } = {}): Loosening[] {
  const library = changes.filter(altersLibrary);
  const causesByStep = new Map<string, Subject[]>();
  const edited = library.filter(({ before }) => before);
  if (edited.length === 0 && !changes.some(({ before }) => before?.kind === 'case' || before?.kind === 'procedure'))
    return [];
  const earlier = library.length > 0 ? earlierModel(model, library) : model;
  const steps = new Set<Step>();
  for (const change of edited) {
    for (const step of stepsReaching(earlier, subjectOf({ before: change.before }))) {
      steps.add(step);
      causesByStep.set(step.sentence, [...(causesByStep.get(step.sentence) ?? []), subjectOf(change)]);
    }
  }
  const sides: Sides = { earlier, model, doubt, namesNow: renamerOf(edited) };
  return holdersAffected(model, changes, [...steps]).flatMap((holder) =>
    easingsOf(holder, sides).map(({ kind, what, row, before, after }): Loosening => {
      const { subject } = holder;
      const place = describeSubject(subject) + (row === undefined ? '' : `, row ${row}`);
      const shared = causesByStep.get(before?.step.sentence ?? '') ?? [];
      const own = shared.length === 0 || (holder.before !== holder.after && before?.line !== after?.line);
      const check = after ?? before;
      return {
        kind,
        text: `${kind === 'loosened' ? 'LIMIT LOOSENED' : 'CHECK REMOVED'} in ${place}: ${what}.`,
        procedure: subject.procedure ?? subject.name,
        case: subject.kind === 'case' ? subject.name : undefined,
        row,
        ...(check && {
          list: check.phase,
          index: check.index,
          line: check.line,
          point: check.point || undefined,
          part: check.part,
        }),
        before: before && limitOf(before),
        after: after && limitOf(after),
        causes: own ? [subject, ...shared] : shared,
      };
    }),
  );
}

/** Loosenings by the `subjectKey` of each of their causes. */
export function looseningsByCause(loosenings: readonly Loosening[]): Map<string, Loosening[]> {
  const byCause = new Map<string, Loosening[]>();
  for (const loosening of loosenings) {
    for (const key of loosening.causes.map(subjectKey)) {
      if (!byCause.get(key)?.push(loosening)) byCause.set(key, [loosening]);
    }
  }
  return byCause;
}

function limitOf({ bounds, type }: Check): Loosening['before'] {
  return { bounds, text: describeBounds(bounds, type) };
}

/** Whether a change is to something on which the meaning of lines depends, and to more than its description. */
function altersLibrary({ before, after }: Change): boolean {
  const { kind, name } = subjectOf({ before, after });
  if (kind === 'file') return isBlocksPath(name);
  if (!['type', 'point', 'step', 'part'].includes(kind)) return false;
  const substance = (content: unknown): object => ({ ...(content as object), description: undefined, tags: undefined });
  return !before || !after || !sameData(substance(before.content), substance(after.content));
}
