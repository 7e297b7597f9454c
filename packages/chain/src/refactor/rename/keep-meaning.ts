import { quote, type Reason, refuseAll, type Step } from '@benchchain/schema';
import { describeSubject } from '../../edit/change.js';
import type { Model } from '../../model.js';
import type { ResolvedLine } from '../../resolve/resolver.js';
import type { LinePlace } from '../../uses.js';
import { shiftsOf, stepProblemsOf } from '../meaning.js';
import { holderOf } from '../places.js';
import { sameButNames } from './same-action.js';

const MOST_REASONS = 20;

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
  const same = sameButNames(names);
  const alike = new Map<ResolvedLine, ResolvedLine>();
  for (const { place, before, after } of reasons.length > 0 ? [] : shifts) {
    if (alike.get(before) === after) continue;
    const sameStep = (before.step && sentenceNow(before.step.sentence)) === after.step?.sentence;
    if (sameStep && same(before.action, after.action)) alike.set(before, after);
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
