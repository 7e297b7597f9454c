import type { RunRecord, StepRecord } from '@benchchain/runner';
import { isFailure, type Section, sectionsOf, wentWrong } from '../run/sections.js';
import { clip } from '../run/wording.js';
import { causeOfMessage, causeOfStep, failedReading } from '../triage/causes.js';
import { isIndexed } from './reading-rows.js';
import type { FailureRow } from './tables.js';

/** What a run's definitions say of a step. */
export interface StepFacts {
  does: ReadonlyMap<string, string>;
  points: ReadonlyMap<string, string>;
}

type Failure = Omit<FailureRow, 'run_id' | 'seq'>;

function outside(step: string, outcome: Failure['outcome'], cause: Failure['cause'], message?: string): Failure {
  const nowhere = { section: 0, procedure: null, name: null, row: null, point: null };
  return { ...nowhere, first: 1, measured: 0, step, sentence: step, outcome, cause, message: clip(message) ?? null };
}

/** Causes are read from the run as it was recorded, and everything else from its redacted twin. */
export function failureRows(
  raw: RunRecord,
  shown: RunRecord,
  sections: readonly Section[],
  facts: StepFacts,
): FailureRow[] {
  const rawSections = raw === shown ? sections : sectionsOf(raw);
  const inSteps = sections.filter(isFailure).flatMap(({ number, procedure, testCase, steps }) => {
    const first = steps.findIndex(wentWrong);
    return steps.flatMap((step, index): Failure[] => {
      if (!wentWrong(step)) return [];
      const asRecorded = rawSections[number - 1]?.steps[index] as StepRecord;
      const reading = failedReading(step);
      const named = reading && reading.point !== step.text ? reading.point : undefined;
      return [
        {
          ...{ section: number, procedure, name: testCase?.name ?? null, row: testCase?.row ?? null },
          ...{ step: step.text, sentence: step.sentence, outcome: step.outcome, message: clip(step.message) ?? null },
          first: index === first ? 1 : 0,
          point: named ?? facts.points.get(asRecorded.sentence) ?? null,
          cause: causeOfStep(asRecorded, facts.does.get(asRecorded.sentence), raw.header.mode === 'dry'),
          measured: step.outcome === 'failed' && reading && isIndexed(reading) ? 1 : 0,
        },
      ];
    });
  });
  const stopped = inSteps.some(({ cause }) => cause === 'stopped');
  const incidents = shown.incidents.flatMap(({ outcome, message }) => {
    if (outcome === 'aborted') return stopped ? [] : outside('The run', outcome, 'stopped', message);
    return outside('The bench', outcome, causeOfMessage(message) ?? 'device-fault', message);
  });
  const { safe_state, finished_at } = shown;
  return [
    ...inSteps,
    ...incidents,
    ...(safe_state?.confirmed === false ? [outside('The safe state', 'error', 'unsafe', safe_state.message)] : []),
    ...(finished_at ? [] : [outside('The run', 'interrupted', 'interrupted')]),
  ].map((failure, seq) => ({ run_id: shown.header.id, seq, ...failure }));
}
