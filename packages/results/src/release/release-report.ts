import { type Model, type Names, selectCases } from '@benchchain/chain';
import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { didYouMean, listed, plural, quote, refuse, Scalar } from '@benchchain/schema';
import * as z from 'zod';
import { distinct } from '../collections.js';
import { withIndex } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { filterKeys } from '../history/filter.js';
import { isStale } from '../history/latest.js';
import { listedRun, listedRunText } from '../history/listed-run.js';
import { requireWhole, selectsCases } from '../loaded.js';
import { type CaseName, caseKey } from '../run/names.js';
import { evidenceOfRelease, releasesOf } from './evidence.js';
import { verdictOfRelease } from './verdict.js';

const MOST_REGRESSIONS = 6;
const RUNS_ON_A_PAGE = 8;

/** Today's test cases of the suites and procedures that the runs were of. */
function expectedOf(model: Model, names: Names, runs: readonly RunRow[]): Map<string, CaseName> {
  const suites = distinct(runs, ({ suite, started_at }) => suite && names.current('suite', suite, started_at));
  const whole = runs
    .filter(({ suite }) => suite === null)
    .flatMap(({ procedures, started_at }) =>
      (JSON.parse(procedures) as string[]).map((name) => names.current('procedure', name, started_at)),
    );
  const selected = [
    ...suites.flatMap((suite) => (model.get('suite', suite) ? selectCases(model, { suite }) : [])),
    ...selectCases(model, { procedures: [...new Set(whole)].filter((name) => model.get('procedure', name)) }),
  ];
  const cases = selected.flatMap(({ procedure, cases }) =>
    cases.map(({ name }) => ({ procedure: procedure.name, name })),
  );
  return new Map(cases.map((item) => [caseKey(item), item]));
}

export const releaseReport = defineOperation({
  name: 'release_report',
  toolset: 'results',
  description:
    'Go, Go with risks or No-go for a release (by default the newest), with reasons, regressions against the release before, and the runs labelled with it. Simulated evidence alone is never Go.',
  effect: 'read',
  input: z.strictObject({
    release: Scalar.optional(),
    previous: Scalar.optional(),
    bench: filterKeys.bench,
    ...pagingKeys,
  }),
  run: ({ bench, cursor, limit, ...given }, { store }) =>
    withIndex(
      store,
      async (source) => {
        const { names } = source;
        const releases = await releasesOf(source, bench);
        const known = (name: string | undefined): string => {
          if (name !== undefined && releases.includes(name)) return name;
          const fix = releases.length
            ? didYouMean(name ?? '', releases, `The latest are ${listed(releases.slice(-8))}.`)
            : 'Start runs with a release.';
          return refuse(
            'not-found',
            `No run${bench ? ` on ${quote(bench)}` : ''} is labelled with ${name === undefined ? 'a release' : `the release ${quote(name)}`}.`,
            fix,
          );
        };
        const release = known(given.release ?? releases.at(-1));
        const previous = given.previous === undefined ? releases[releases.indexOf(release) - 1] : known(given.previous);
        const now = await evidenceOfRelease(source, release, bench);
        const model = await store.model();
        requireWhole(model, selectsCases);
        const { regressions, ...verdict } = verdictOfRelease({
          now,
          before: previous === undefined ? undefined : await evidenceOfRelease(source, previous, bench),
          isStale: (row) => isStale(model, names, row, row),
          expected: expectedOf(model, names, now.runs),
        });
        const real = now.runs.filter(({ mode }) => mode === 'real');
        const [runs, info] = page(now.runs.toReversed(), { cursor, limit: limit ?? RUNS_ON_A_PAGE }, (row) =>
          listedRun(row, names),
        );
        return {
          ...{ release, ...verdict, previous: previous ?? null, releases: releases.slice(-(limit ?? 10)) },
          ...{ regressions: regressions.slice(0, limit ?? MOST_REGRESSIONS), regressions_total: regressions.length },
          ...{
            real_runs: real.length,
            simulated_runs: now.runs.length - real.length,
            units: distinct(real, ({ serial }) => serial).length,
          },
          ...{ runs, ...info },
        };
      },
      { recheck: true },
    ),
  text(report) {
    const { recommendation, release, previous, regressions, regressions_total } = report;
    const evidence = `${plural(report.real_runs, 'real run')} on ${plural(report.units, 'identified unit')}, ${report.simulated_runs} simulated`;
    const lines = [
      ...report.blockers.map((reason) => `Blocker: ${reason}`),
      ...report.risks.map((reason) => `Risk: ${reason}`),
      ...(recommendation === 'Go'
        ? ['Every test case passed on every real unit that it ran on, and none has changed since.']
        : []),
      previous === null
        ? 'There is no earlier release to compare with.'
        : `${plural(regressions_total, 'regression')} against ${previous}.`,
      ...regressions.map(({ procedure, name, mode, run_id }) => `  ${procedure} / ${name} (${mode}, run ${run_id})`),
      ...report.runs.map(listedRunText),
    ];
    return pageText(`${recommendation}: ${release} has ${evidence}.`, lines, report);
  },
});
