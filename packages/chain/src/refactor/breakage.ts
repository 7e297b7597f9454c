import type { Problem, Step } from '@benchchain/schema';
import { describeSubject, type Subject, subjectKey } from '../edit/change.js';
import type { Model } from '../model.js';
import { shiftsOf, stepProblemsOf } from './meaning.js';
import { holderOf, linesMatching } from './places.js';
import { stepSubject, stepsReaching } from './users.js';

/** Something that could run before an edit and cannot after it. */
export interface Breakage {
  subject: Subject;
  rule: string;
  message: string;
}

/** Makes an edit to `subjects`, and tells which steps and cases it broke. `arriving` are steps that it brings in. */
export function breakageOf(
  model: Model,
  subjects: readonly Subject[],
  edit: () => void,
  arriving: readonly Step[] = [],
): Breakage[] {
  const steps = [...new Set(subjects.flatMap((subject) => stepsReaching(model, subject)))];
  const sound = steps.filter((step) => stepProblemsOf(model, step).length === 0);
  const shifts = shiftsOf(model, linesMatching(model, [...sound, ...arriving]), edit);
  const broken = new Map<string, Breakage>();
  const add = (subject: Subject, problem: Problem | undefined): void => {
    if (!problem || broken.has(subjectKey(subject))) return;
    broken.set(subjectKey(subject), {
      subject,
      rule: problem.rule,
      message: `${describeSubject(subject)}: ${problem.message}`,
    });
  };
  for (const step of sound) add(stepSubject(step), stepProblemsOf(model, model.get('step', step.sentence))[0]);
  for (const { place, before, after } of shifts) {
    if (before.action && !after.action) add(holderOf(place), after.problems[0]);
  }
  return [...broken.values()];
}
