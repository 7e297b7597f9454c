import { groupBy } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { CaseRow, RunRow } from '../database/tables.js';
import { runsWhere } from '../history/filter.js';
import { type CaseName, caseKey } from '../run/names.js';

/** How one test case stands in a release. */
export interface CaseEvidence extends CaseName {
  /** Each unit's latest result, the newest last. A later pass on another unit does not undo a failure. */
  latest: CaseRow[];
  /** Some unit passed only on a retry or a retest. */
  retested: boolean;
}

export interface ReleaseEvidence {
  /** Real and simulated, in time order. Dry runs are no evidence of anything. */
  runs: RunRow[];
  /** The runs in which a check failed in a procedure's own preparation or clean-up. */
  failedOutside: ReadonlySet<string>;
  real: Map<string, CaseEvidence>;
  simulated: Map<string, CaseEvidence>;
}

export async function evidenceOfRelease(
  source: Source,
  release: string,
  bench: string | undefined,
): Promise<ReleaseEvidence> {
  const query = runsWhere(source, { release, bench }).where('runs.mode', '!=', 'dry').orderBy('runs.id');
  const runs = await query.selectAll().execute();
  const rows = await query.innerJoin('cases', 'cases.run_id', 'runs.id').selectAll('cases').execute();
  const failures = await query
    .innerJoin('failures', 'failures.run_id', 'runs.id')
    .select(['run_id', 'procedure', 'name'])
    .where('failures.outcome', '=', 'failed')
    .execute();
  const keyOf = ({ run_id, procedure, name }: (typeof failures)[number]): string =>
    JSON.stringify([run_id, procedure, name]);
  const failed = new Set(failures.map(keyOf));
  const named = rows.map((row) => ({
    ...row,
    ...source.names.currentCase(row, row.started_at),
    // The unit has failed a check, even if the bench broke or someone stopped the run afterwards.
    outcome: failed.has(keyOf(row)) ? 'failed' : row.outcome,
  }));
  const failedOutside = new Set(failures.flatMap(({ run_id, name }) => (name === null ? run_id : [])));
  const inMode = (mode: string): Map<string, CaseEvidence> =>
    new Map(
      [
        ...groupBy(
          named.filter((row) => row.mode === mode),
          caseKey,
        ),
      ].map(([key, results]) => {
        const units = [...groupBy(results, ({ serial }) => serial ?? '').values()];
        // A retest that broke does not undo a failure either.
        const counted = (all: CaseRow[]): CaseRow => {
          const judged = all.findLast(({ outcome }) => outcome === 'passed' || outcome === 'failed');
          return judged?.outcome === 'failed' ? judged : (all.at(-1) as CaseRow);
        };
        const latest = units.map(counted).sort((a, b) => (a.run_id < b.run_id ? -1 : 1));
        const retested = units.some(
          (all) =>
            all.at(-1)?.outcome === 'passed' && all.some(({ outcome, retried }) => retried || outcome === 'failed'),
        );
        return [key, { procedure: results[0].procedure, name: results[0].name, latest, retested }];
      }),
    );
  return { runs, failedOutside, real: inMode('real'), simulated: inMode('simulated') };
}

/** Every release that runs are labelled with, in the order in which each was first tested. */
export async function releasesOf(source: Source, bench: string | undefined): Promise<string[]> {
  const rows = await runsWhere(source, { bench })
    .select('release')
    .where('release', 'is not', null)
    .where('mode', '!=', 'dry')
    .groupBy('release')
    .orderBy(({ fn }) => fn.min('id'))
    .execute();
  return rows.flatMap(({ release }) => release ?? []);
}
