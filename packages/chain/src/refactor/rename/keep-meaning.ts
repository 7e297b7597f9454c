import { isRecord, quote, type Reason, refuseAll, type Step } from '@benchchain/schema';
import { describeSubject } from '../../edit/change.js';
import type { Model } from '../../model.js';
import type { ResolvedLine } from '../../resolve/resolver.js';
import type { LinePlace } from '../../uses.js';
import { shiftsOf, stepProblemsOf } from '../meaning.js';
import { holderOf } from '../places.js';

const MOST_REASONS = 20;

/** Below these keys of an action stand values, which no rename may touch. */
const VALUE_KEYS = new Set(['value', 'parameters', 'expect', 'not', 'matches', 'pattern']);

export interface Renaming {
  /** The steps and lines whose meaning is at stake. */
  steps: readonly Step[];
  places: readonly LinePlace[];
  sentenceNow?(sentence: string): string;
  /** Finds the old and the new name, where actions hold them. */
  names?: RegExp;
}

/** Makes an edit, and refuses it unless every line resolves as it did. */
export function keepingMeaning(model: Model, renaming: Renaming, edit: () => void): void {
  const { steps, places, sentenceNow = (sentence) => sentence, names } = renaming;
  const faults = steps.map((step) => stepProblemsOf(model, step).length);
  const shifts = shiftsOf(model, places, edit);
  const reasons = steps.flatMap(({ sentence }, index): Reason[] => {
    const problems = stepProblemsOf(model, model.get('step', sentenceNow(sentence)));
    const { message = 'It would start to resolve.', fix } = problems.at(-1) ?? {};
    return problems.length === faults[index]
      ? []
      : [{ code: 'conflict', message: `The step ${quote(sentence)} would change. ${message}`, fix }];
  });
  const alike = new Map<ResolvedLine, ResolvedLine>();
  for (const { place, before, after } of reasons.length > 0 ? [] : shifts) {
    if (alike.get(before) === after) continue;
    const sameStep = (before.step && sentenceNow(before.step.sentence)) === after.step?.sentence;
    if (sameStep && sameButNames(before.action, after.action, names, false)) alike.set(before, after);
    else if (reasons.length < MOST_REASONS) {
      const message = `In the ${describeSubject(holderOf(place))}, ${quote(before.text)} would resolve differently.`;
      const cause =
        after.problems[0]?.message ??
        before.problems[0]?.message ??
        `It would do something else as ${quote(after.text)}.`;
      reasons.push({
        code: 'conflict',
        message: `${message} ${cause}`,
        fix: 'Choose another name, or change that line first.',
      });
    }
  }
  refuseAll(reasons);
}

function sameButNames(a: unknown, b: unknown, names: RegExp | undefined, isValue: boolean): boolean {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string')
    return !isValue && names !== undefined && a.replace(names, '\0') === b.replace(names, '\0');
  if (!(isRecord(a) && isRecord(b)) && !(Array.isArray(a) && Array.isArray(b))) return false;

  const [left, right] = [a, b].map((side) => Object.entries(side)) as [[string, unknown][], [string, unknown][]];
  return (
    left.length === right.length &&
    left.every(([key, value], index) => {
      const [otherKey, other] = right[index] as [string, unknown];
      // All else about a point follows from its definition, which the rename leaves as it was.
      if (key === 'point' && !isValue && isRecord(value) && isRecord(other) && 'access' in value)
        return sameButNames(value.name, other.name, names, false);
      return (
        sameButNames(key, otherKey, names, false) && sameButNames(value, other, names, isValue || VALUE_KEYS.has(key))
      );
    })
  );
}
