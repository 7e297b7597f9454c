import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { groupBy, listed, plural, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { distinct } from '../collections.js';
import { withIndex } from '../database/source.js';
import { countRuns, filterKeys, type RunFilter } from '../history/filter.js';
import { caseLabel, clip } from '../run/wording.js';
import { CAUSES, type Cause, type FailureClass } from './causes.js';
import { diagnose } from './diagnose.js';
import { type PastFailure, pastFailures } from './failures.js';
import { endedRun, linkTo } from './which-run.js';

export interface FailureGroup extends Cause {
  /** The data point or the step that its failures share. */
  subject: string;
  count: number;
  runs: number;
  units: number;
  /** The first few of the test cases. */
  cases: string;
  /** The latest few. */
  failures: {
    run_id: string;
    case: string;
    serial: string | null;
    step: string;
    message: string | null;
    link: string;
  }[];
}

const MOST_EXAMPLES = 3;

function labelOf({ name, row, procedure }: PastFailure): string {
  return name === null ? (procedure ?? 'Outside the test cases') : caseLabel({ name, row });
}

/** One device that does not answer breaks many points, so those failures stay together. */
function subjectOf({ cause, point, sentence }: PastFailure): string {
  return cause === 'no-answer' || cause === 'stopped' ? 'any step' : (point ?? clip(sentence));
}

function groupOf(group: [PastFailure, ...PastFailure[]], examples: number): FailureGroup {
  return {
    ...CAUSES[group[0].cause],
    subject: subjectOf(group[0]),
    count: group.length,
    runs: distinct(group, ({ run_id }) => run_id).length,
    units: distinct(group, ({ serial }) => serial).length,
    cases: clip(
      listed(
        distinct(group, labelOf).map((label) => `"${label}"`),
        6,
      ),
    ),
    failures: group.slice(-examples).map((failure) => {
      const { run_id, serial, step, message } = failure;
      return { run_id, case: labelOf(failure), serial, step: clip(step), message, link: linkTo(failure) };
    }),
  };
}

const { since, until, mode, procedure, suite, release, bench, labels } = filterKeys;

export const investigateFailures = defineOperation({
  name: 'investigate_failures',
  toolset: 'results',
  description:
    'Group the failures of one run (by default the latest) or of a range of runs by likely cause, each with a class (unit, bench, test definition, operator, unclassified), a confidence and what to do. Pass limit for every failure of a group.',
  effect: 'read',
  input: z.strictObject({
    ...{ run_id: z.string().optional(), from_run: z.string().optional(), to_run: z.string().optional() },
    ...{ since, until, mode, procedure, suite, release, bench, labels, ...pagingKeys },
  }),
  run: ({ run_id, cursor, limit, ...range }, { store }) =>
    withIndex(store, async (source) => {
      const ranged = Object.values(range).some((value) => value !== undefined);
      if (ranged && run_id !== undefined) refuse('invalid', 'Give either run_id or a range of runs.');
      const idOf = async (id: string | undefined): Promise<string> => (await endedRun(source, store, id)).id;
      const one = ranged ? undefined : await idOf(run_id);
      const [from, to] = [range.from_run && (await idOf(range.from_run)), range.to_run && (await idOf(range.to_run))];
      const filter: RunFilter = { ...range, from_run: one ?? from, to_run: one ?? to };
      // Over a range, rehearsals would bury what matters, since they often fail on purpose.
      const all = (await pastFailures(source, filter)).filter(
        ({ first, mode }) => first && (one || range.mode || mode !== 'dry'),
      );
      const failures = await diagnose(source, all);
      const found = [...groupBy(failures, (failure) => `${failure.cause}\n${subjectOf(failure)}`).values()];
      const [groups, info] = page(
        found.sort((a, b) => b.length - a.length),
        { cursor, limit },
        (group) => groupOf(group, limit === undefined ? MOST_EXAMPLES : Math.max(limit, 100)),
      );
      const by_class: Partial<Record<FailureClass, number>> = {};
      for (const { cause } of failures) by_class[CAUSES[cause].class] = (by_class[CAUSES[cause].class] ?? 0) + 1;
      return {
        run_id: one,
        runs: await countRuns(source, filter),
        failures: failures.length,
        by_class,
        groups,
        ...info,
      };
    }),
  text(answer) {
    const { run_id, runs, failures, by_class, groups } = answer;
    const classes = Object.entries(by_class).map(([name, count]) => `${count} ${name}`);
    const lines = groups.flatMap((group) => [
      `\n${group.class} (${group.confidence} confidence), ${plural(group.count, 'failure')} at ${group.subject}${group.units ? ` on ${plural(group.units, 'unit')}` : ''}: ${group.cause} ${group.action}`,
      `  In ${group.cases}.`,
      ...group.failures.map(
        (item) =>
          `  ${item.case}${item.serial ? `, unit ${item.serial}` : ''}: ${item.message ?? item.step} ${item.link}`,
      ),
    ]);
    const scope = run_id ? `run ${run_id}` : plural(runs, 'run');
    return pageText(
      failures ? `${plural(failures, 'failure')} in ${scope}: ${classes.join(', ')}.` : `Nothing failed in ${scope}.`,
      lines,
      answer,
    );
  },
});
