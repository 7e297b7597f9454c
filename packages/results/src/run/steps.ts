import { defineOperation } from '@benchchain/operations';
import type { StepDetail, StepRecord } from '@benchchain/runner';
import { type Outcome, plural, type VariantsRow, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { type DetailView, describerOf } from './details.js';
import { openRun } from './open.js';
import { overviewOf, overviewText } from './overview.js';
import { isFailure, sectionsOf } from './sections.js';

export interface StepView extends Omit<StepRecord, 'type' | 'details'> {
  /** Each as the journal has it, and in words. */
  details: (StepDetail & DetailView)[];
}

export interface SectionView {
  /** Its place in the run, counted from 1. */
  number: number;
  procedure: string;
  /** Null for a procedure's own preparation and clean-up. */
  case: string | null;
  row: number | null;
  label: string;
  values?: VariantsRow;
  retried?: boolean;
  outcome: Outcome | 'running';
  steps: StepView[];
}

export const runSteps = defineOperation({
  name: 'run_steps',
  toolset: 'runs',
  description:
    "A run's test cases in order, with their steps, readings and limits. To follow a run that is going, pass `next` as `from` and replace the sections by their numbers.",
  effect: 'read',
  only: ['person', 'pipeline'],
  waits: true,
  input: z.strictObject({
    run_id: z.string().optional(),
    from: wholeNumber(1).optional(),
    last: wholeNumber(1, 5_000).optional().describe('Only the final few sections'),
    limit: wholeNumber(0, 5_000).optional(),
    failures_only: z.boolean().optional(),
  }),
  async run({ run_id, from = 1, last, limit = 200, failures_only }, { store }) {
    const run = await openRun(store, run_id);
    const describe = describerOf(run.snapshot);
    const all = sectionsOf(run.record);
    const wanted = all
      .slice(from - 1)
      .filter((section) => !failures_only || isFailure(section))
      .slice(-(last ?? Infinity));
    const sections = wanted.slice(0, limit).map(({ testCase, outcome, steps, ...section }): SectionView => {
      const open = run.going && section.number === all.length && (!testCase || outcome === 'interrupted');
      return {
        ...section,
        ...{ case: testCase?.name ?? null, row: testCase?.row ?? null, values: testCase?.values },
        retried: testCase?.retried,
        outcome: open ? 'running' : outcome,
        steps: steps.map(({ type: _, details, ...step }) => ({
          ...step,
          details: details.map((detail) => ({ ...describe(detail), ...detail })),
        })),
      };
    });
    // The last section of a run that is going may still grow, so it is sent again.
    const next = wanted[limit]?.number ?? (run.going ? Math.max(1, all.length) : null);
    return { ...overviewOf(run), sections, total: all.length, next };
  },
  text: (run) => `${overviewText(run)}\n${plural(run.sections.length, 'section')} of ${run.total}, in the fields.`,
});
