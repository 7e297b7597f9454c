import { readSnapshot, type Store } from '@benchchain/operations';
import type { Outcome, VariantsRow } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { CaseRow } from '../database/tables.js';
import { isStale } from '../history/latest.js';
import { describerOf } from '../run/details.js';
import { type ExplainedStep, explainStep } from '../run/explain.js';
import { marksOf, withMarks } from '../run/marks.js';
import { reportPath, type ShownRun } from '../run/open.js';
import { isFailure, sectionsOf, wentWrong } from '../run/sections.js';
import { clip } from '../run/wording.js';
import { CAUSES, type Cause, failedReading } from './causes.js';
import { changesBetween, type DefinitionChange } from './changes.js';
import { refine, trackOf } from './diagnose.js';
import type { PastFailure } from './failures.js';
import { hintsOf } from './hints.js';
import { failingSince, Timeline } from './timeline.js';
import { linkTo } from './which-run.js';

export interface PastResult {
  run_id: string;
  at: string;
  serial: string | null;
}

export interface FailureEvidence extends Cause {
  procedure: string | null;
  /** Null for preparation, clean-up, and what went wrong outside any step. */
  case: string | null;
  outcome: Outcome;
  step: string;
  message: string | null;
  expected?: string;
  actual?: string;
  /** The three steps before it, with what each did. */
  before: ExplainedStep[];
  first_failing_row?: { row: number; values: VariantsRow | undefined; failing_rows: number; rows: number };
  /** On the same bench. */
  history?: { last_passed: PastResult | null; failing_since: PastResult; flaky: boolean; recent: Outcome[] };
  /** In the definitions, since it last passed. */
  changes: DefinitionChange[];
  changes_total: number;
  hints: string[];
  links: { report: string; last_passed?: string };
}

const STEPS_BEFORE = 3;
const MOST_CHANGES = 4;
const MOST_RECENT = 10;

const resultOf = ({ run_id, started_at: at, serial }: CaseRow): PastResult => ({ run_id, at, serial });

export async function evidenceOf(
  source: Source,
  store: Store,
  run: ShownRun,
  failure: PastFailure,
): Promise<FailureEvidence> {
  const { record, snapshot } = run;
  const { names } = source;
  const model = await store.model();
  const sections = sectionsOf(record);
  const section = sections[failure.section - 1];
  const place = section?.steps.findIndex(wentWrong) ?? 0;
  const step = section?.steps[place];
  const describe = describerOf(snapshot);
  const reading = step && failedReading(step);
  const { expected, actual } = reading ? describe(reading) : {};
  const rows = sections.filter(
    ({ procedure, testCase }) =>
      testCase && !testCase.retried && procedure === section?.procedure && testCase.name === section.testCase?.name,
  );

  const track = trackOf(failure);
  const at = failure.started_at;
  const around = track && (await Timeline.load(source, track, { since: at, until: at })).around(failure.run_id);
  const lastPass = around?.lastPass;
  const passed = lastPass && {
    snapshot: withMarks(readSnapshot(store.runs, lastPass.run_id), marksOf(model), names, lastPass.started_at),
    at: lastPass.started_at,
  };
  const changes = track && passed ? changesBetween(passed, { snapshot, at }, track, names) : [];
  // The timeline has given the meaning today's names already.
  const staleToday = Boolean(track && around && isStale(model, names, track, { ...around.result, started_at: '9' }));
  return {
    ...{
      procedure: failure.procedure,
      case: failure.name,
      outcome: failure.outcome,
      step: clip(failure.step),
      message: failure.message,
    },
    ...{ expected: clip(expected), actual: clip(actual), ...CAUSES[refine(failure.cause, around)] },
    before: (section?.steps ?? [])
      .slice(Math.max(0, place - STEPS_BEFORE), place)
      .map((earlier) => explainStep(earlier, describe)),
    first_failing_row:
      failure.row === null
        ? undefined
        : {
            row: failure.row,
            values: section?.testCase?.values,
            failing_rows: rows.filter(isFailure).length,
            rows: rows.length,
          },
    history: track &&
      around && {
        last_passed: lastPass ? resultOf(lastPass) : null,
        failing_since: resultOf(await failingSince(source, track, around)),
        flaky: around.flaky,
        recent: around.nearby
          .filter(({ run_id }) => run_id <= failure.run_id)
          .slice(-MOST_RECENT)
          .map(({ outcome }) => outcome),
      },
    ...{ changes: changes.slice(0, MOST_CHANGES), changes_total: changes.length },
    hints: hintsOf({ record, step, rows, around, changes: changes.length, staleToday }).map((hint) => clip(hint)),
    links: { report: linkTo(failure), last_passed: lastPass && reportPath(lastPass.run_id) },
  };
}
