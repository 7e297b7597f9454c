import { groupBy, isSound, listed, plural, quote } from '@benchchain/schema';
import { distinct } from '../collections.js';
import type { CaseRow, RunRow } from '../database/tables.js';
import type { CaseName } from '../run/names.js';
import { clip } from '../run/wording.js';
import { LEFT_OUT_LABEL } from '../suites/request.js';
import type { CaseEvidence, ReleaseEvidence } from './evidence.js';

export interface Regression extends CaseName {
  mode: 'real' | 'simulated';
  run_id: string;
  units: number;
}

export interface ReleaseVerdict {
  recommendation: 'Go' | 'Go with risks' | 'No-go';
  blockers: string[];
  risks: string[];
  regressions: Regression[];
}

export interface Comparison {
  now: ReleaseEvidence;
  before: ReleaseEvidence | undefined;
  /** Whether what the case does has changed since that result. */
  isStale(row: CaseRow): boolean;
  /** Today's test cases of the suites that were run. */
  expected: ReadonlyMap<string, CaseName>;
}

const failing = ({ latest }: CaseEvidence): CaseRow[] => latest.filter(({ outcome }) => outcome === 'failed');
const broken = ({ latest }: CaseEvidence): boolean =>
  latest.some(({ outcome }) => outcome !== 'failed' && !isSound(outcome));
const passing = ({ latest }: CaseEvidence): boolean => latest.every(({ outcome }) => outcome === 'passed');
const passedSomewhere = ({ latest }: CaseEvidence): boolean => latest.some(({ outcome }) => outcome === 'passed');

function aboutCases(cases: readonly CaseName[], what: string): string[] {
  return cases.length
    ? [
        clip(
          `${plural(cases.length, 'test case')} ${what}: ${listed(
            cases.map(({ name }) => quote(name)),
            4,
          )}.`,
          360,
        ),
      ]
    : [];
}

function aboutRuns(runs: readonly RunRow[], what: string): string[] {
  return runs.length
    ? [
        `${plural(runs.length, 'run')} ${what}: ${listed(
          runs.map(({ id }) => id),
          2,
        )}.`,
      ]
    : [];
}

function regressionsOf({ now, before }: Comparison): Regression[] {
  return (['real', 'simulated'] as const).flatMap((mode) =>
    [...now[mode]].flatMap(([key, evidence]) => {
      const [earlier, failures] = [before?.[mode].get(key), failing(evidence)];
      const { procedure, name } = evidence;
      const run_id = failures.at(-1)?.run_id;
      return run_id && earlier && passing(earlier) ? { procedure, name, mode, run_id, units: failures.length } : [];
    }),
  );
}

export function verdictOfRelease(comparison: Comparison): ReleaseVerdict {
  const { now, before, isStale, expected } = comparison;
  const real = [...now.real.values()];
  const realRuns = now.runs.filter(({ mode, problem }) => mode === 'real' && !problem);
  const lastRuns = [...groupBy(realRuns, ({ serial, procedures }) => serial + procedures).values()].map(
    (all) => all.at(-1) as RunRow,
  );
  const explained = new Set(
    real.flatMap(({ latest }) => latest.filter(({ outcome }) => !isSound(outcome)).map(({ run_id }) => run_id)),
  );
  const outside = lastRuns.filter(
    ({ id, outcome, counts }) => !isSound(outcome) && !explained.has(id) && !JSON.parse(counts)[outcome],
  );
  const regressions = regressionsOf(comparison);
  const blockers = [
    ...aboutRuns(
      now.runs.filter(({ problem }) => problem),
      'cannot be trusted (see `benchchain verify`)',
    ),
    ...(real.some(passedSomewhere)
      ? []
      : ['No test case has passed on a real unit, and simulated evidence alone is never a Go.']),
    ...aboutCases(
      regressions.filter(({ mode }) => mode === 'real'),
      'passed in the release before and now failed',
    ),
    ...aboutCases(
      real.filter((item) => failing(item).length > 0),
      'failed on a real unit',
    ),
    ...aboutCases(
      real.filter((item) => broken(item) && !passedSomewhere(item) && failing(item).length === 0),
      'broke before giving a verdict',
    ),
    ...aboutRuns(
      lastRuns.filter(({ id }) => now.failedOutside.has(id)),
      'failed in preparation or clean-up',
    ),
  ];
  const notRun = new Map(
    [...(before?.real ?? []), ...expected, ...now.simulated].filter(([key]) => !now.real.has(key)),
  );
  const risks = [
    ...aboutCases(
      [...notRun.values()],
      'did not run on a real unit, though in its suites, its simulated runs or the release before',
    ),
    ...aboutCases(
      real.filter((item) => passing(item) && isStale(item.latest.at(-1) as CaseRow)),
      'changed after passing',
    ),
    ...aboutCases(
      real.filter(({ retested }) => retested),
      'passed only on a retry or a retest',
    ),
    ...aboutCases(
      real.filter((item) => broken(item) && passedSomewhere(item)),
      'gave no verdict on some unit',
    ),
    ...aboutCases(
      real.filter(({ latest }) => latest.every(({ outcome }) => outcome === 'done')),
      'judged nothing',
    ),
    ...aboutCases(
      [...now.simulated.values()].filter((item) => failing(item).length > 0 || broken(item)),
      'did not pass in simulation',
    ),
    ...aboutRuns(
      outside.filter(({ outcome }) => outcome !== 'failed'),
      'broke or stopped outside the test cases',
    ),
    ...aboutRuns(
      lastRuns.filter(({ labels }) => LEFT_OUT_LABEL in JSON.parse(labels)),
      'left out test cases that were not ready',
    ),
    ...distinct(
      realRuns.flatMap(({ cautions }): string[] => JSON.parse(cautions)),
      (caution) => `In a real run: ${caution}`,
    ).slice(0, 3),
  ];
  return {
    recommendation: blockers.length ? 'No-go' : risks.length ? 'Go with risks' : 'Go',
    blockers,
    risks,
    regressions,
  };
}
