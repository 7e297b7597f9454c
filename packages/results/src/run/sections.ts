import type { CaseRecord, RunRecord, StepRecord } from '@benchchain/runner';
import { isSound, type Outcome, rollUp } from '@benchchain/schema';
import { caseLabel } from './wording.js';

/** One attempt at a row of a case, or a procedure's own preparation or clean-up. */
export interface Section {
  /** Its place in the run, counted from 1. The report's anchor for it is `#case-<number>`. */
  number: number;
  procedure: string;
  testCase?: CaseRecord;
  label: string;
  outcome: Outcome;
  steps: StepRecord[];
}

/** All of a run, in the order it ran. */
export function sectionsOf(record: RunRecord): Section[] {
  const sections: Section[] = [];
  for (const { name: procedure, before, cases, after } of record.procedures) {
    const around = (label: string, steps: StepRecord[]): void => {
      const outcome = rollUp(steps.map((step) => step.outcome));
      if (steps.length > 0) sections.push({ number: sections.length + 1, procedure, label, outcome, steps });
    };
    around('Preparation', before);
    for (const testCase of cases) {
      const { outcome, steps } = testCase;
      sections.push({ number: sections.length + 1, procedure, testCase, label: caseLabel(testCase), outcome, steps });
    }
    around('Clean-up', after);
  }
  return sections;
}

export function wentWrong({ outcome }: { outcome: Outcome }): boolean {
  return !isSound(outcome) && outcome !== 'skipped';
}

/** Whether it counts against the run. An attempt that was tried again does not. */
export function isFailure(section: Section): boolean {
  return wentWrong(section) && !section.testCase?.retried;
}

export function failuresFirst(sections: readonly Section[]): Section[] {
  return [...sections.filter(isFailure), ...sections.filter((section) => !isFailure(section))];
}
