import { type Paging, page } from '@benchchain/operations';
import { groupBy } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { type RunFilter, runsWhere } from '../history/filter.js';
import { pastFailures } from '../triage/failures.js';
import { type Group, groupOf, splittingKeys } from './groups.js';
import { type Measurement, measurementOf, seriesOf } from './measurements.js';
import { paretoOf } from './pareto.js';
import { pastReadings, type ReadingFilter, trustedRuns } from './readings.js';
import { Attempts, type Yield } from './yield.js';

export interface MetricsQuery extends ReadingFilter, Paging {
  group_by?: string[];
  weakest_first?: boolean;
}

/** What a default answer has room for beside its measurements. */
const MOST_PARETO = 5;
const MOST_GROUPS = 10;

async function instrumentsOf(source: Source, filter: RunFilter): Promise<Map<string, { value: string }[]>> {
  const facets = runsWhere(source, filter)
    .innerJoin('facets', 'facets.run_id', 'runs.id')
    .where('key', '=', 'instrument');
  return groupBy(await facets.select(['run_id', 'value']).execute(), ({ run_id }) => run_id);
}

/** A run counts for each instrument that it used. */
async function groupYields(source: Source, filter: RunFilter, keys: string[], runs: RunRow[], attempts: Attempts) {
  const instruments = keys.includes('instrument') ? await instrumentsOf(source, filter) : undefined;
  const members = runs.flatMap((run) =>
    (instruments?.get(run.id) ?? [{ value: null }]).map(({ value }) => ({ run, group: groupOf(keys, run, value) })),
  );
  return [...groupBy(members, ({ group }) => JSON.stringify(group)).values()]
    .map((all): Yield & { group: Group } => ({ group: all[0].group, ...attempts.yieldOf(all.map(({ run }) => run)) }))
    .filter(({ units }) => units > 0);
}

export async function metricsOf(
  source: Source,
  { group_by = [], weakest_first, cursor, limit, ...given }: MetricsQuery,
) {
  const filter = { ...given, mode: given.mode ?? 'real' };
  const runs = await trustedRuns(source, filter);
  const series = seriesOf(await pastReadings(source, filter, runs), group_by);
  const ppk = ({ ppk }: Measurement): number => ppk ?? Number.MAX_VALUE;
  const [measurements, info] = weakest_first
    ? page(
        series.map(measurementOf).sort((a, b) => ppk(a) - ppk(b)),
        { cursor, limit },
      )
    : page(series, { cursor, limit }, measurementOf);
  const attempts = filter.mode === 'real' ? await Attempts.load(source) : undefined;
  const keys = splittingKeys(group_by);
  const groups = attempts && keys.length > 0 ? await groupYields(source, filter, keys, runs, attempts) : [];
  const failures = await pastFailures(source, filter);
  const pareto = paretoOf(
    failures.filter(({ point, name }) => (filter.point ?? point) === point && (filter.case ?? name) === name),
  );
  return {
    mode: filter.mode,
    runs: runs.length,
    yield: attempts?.yieldOf(runs) ?? null,
    runs_without_serial: runs.filter(({ serial }) => serial === null).length,
    yield_by_group: groups.slice(-(limit ?? MOST_GROUPS)),
    groups_total: groups.length,
    pareto: pareto.slice(0, limit ?? MOST_PARETO),
    pareto_total: pareto.length,
    measurements,
    ...info,
  };
}
