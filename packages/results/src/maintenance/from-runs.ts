import { formatQuantity, groupBy, plural } from '@benchchain/schema';
import { distinct } from '../collections.js';
import type { Source } from '../database/source.js';
import { type RunFilter, runsWhere } from '../history/filter.js';
import { caseKey } from '../run/names.js';
import { rounded } from '../run/numbers.js';
import { trendOf } from '../statistics/capability.js';
import { measurementLabel, measurementOf, type Sample, seriesOf } from '../statistics/measurements.js';
import { pastReadings, trustedRuns } from '../statistics/readings.js';
import { pastFailures } from '../triage/failures.js';
import type { MaintenanceFinding } from './finding.js';

const RECENT_RUNS = 100;
/** A step whose latest result is good is still listed if it went wrong in this share of the recent runs. */
const OFTEN = 0.1;
/** A drift needs this many values, a slope of this many standard errors, and the limit within this many more readings. */
const [FEWEST_VALUES, LEAST_STRENGTH, HORIZON] = [6, 4, 200];

async function recent(source: Source, mode: 'real' | 'simulated'): Promise<RunFilter> {
  const oldest = await runsWhere(source, { mode })
    .select('id')
    .orderBy('id', 'desc')
    .offset(RECENT_RUNS - 1)
    .limit(1)
    .executeTakeFirst();
  return { mode, from_run: oldest?.id };
}

async function* failing(source: Source, filter: RunFilter): AsyncGenerator<MaintenanceFinding> {
  const failures = (await pastFailures(source, filter)).filter(
    ({ outcome }) => outcome === 'failed' || outcome === 'error',
  );
  if (failures.length === 0) return;
  const runs = await trustedRuns(source, filter);
  const results = runsWhere(source, filter).innerJoin('cases', 'cases.run_id', 'runs.id').orderBy('runs.id');
  const rows = await results.select(['run_id', 'procedure', 'name', 'cases.started_at']).execute();
  const latest = new Map(rows.map((row) => [caseKey(source.names.currentCase(row, row.started_at)), row.run_id]));
  for (const [step, group] of groupBy(failures, ({ sentence }) => sentence)) {
    const ids = distinct(group, ({ run_id }) => run_id);
    const still = group.some(
      ({ procedure, name, run_id }) =>
        run_id === (procedure && name ? latest.get(caseKey({ procedure, name })) : runs.at(-1)?.id),
    );
    if (!still && (ids.length < 2 || ids.length < OFTEN * runs.length)) continue;
    const last = group.at(-1) ?? group[0];
    const cases = plural(distinct(group, ({ name }) => name).length, 'test case');
    yield {
      step,
      concern: last.outcome === 'error' ? 'breaking' : 'failing',
      detail:
        `It went wrong in ${ids.length} of the last ${plural(runs.length, `${filter.mode} run`)}, in ${cases}${still ? ', and still does' : ''}. ${last.message ?? ''}`.trim(),
      action: `Call explain_failure with run_id ${last.run_id}.`,
      weight: ids.length + (filter.mode === 'real' ? RECENT_RUNS : 0),
    };
  }
}

async function* drifting(source: Source, filter: RunFilter): AsyncGenerator<MaintenanceFinding> {
  const readings = await pastReadings(source, filter, await trustedRuns(source, filter));
  for (const series of seriesOf(readings.filter(({ passed }) => passed))) {
    // One value a run: a sweep or a list rises within a run without anything drifting.
    const values = [...new Map(series.samples.map(({ run, value }) => [run.id, value])).values()];
    if (values.length < FEWEST_VALUES) continue;
    const { slope, level, strength } = trendOf(values);
    const { low, high, check } = series.samples.at(-1) as Sample;
    const limit = slope > 0 ? high : low;
    const left = limit === undefined ? Infinity : Math.max(0, Math.round((limit - level) / slope));
    if (strength < LEAST_STRENGTH || left > HORIZON) continue;
    const rate = formatQuantity(Number(rounded(Math.abs(slope), 2)), check.unit);
    yield {
      step: check.sentence,
      concern: 'drifting',
      detail: `${measurementLabel(measurementOf(series))} ${slope > 0 ? 'rises' : 'falls'} by ${rate} a run over ${values.length} runs, and would reach its limit of ${limit} in about ${plural(left, 'run')}.`,
      action:
        'Check the calibration and the contacts with a known good unit; get_metrics can group by instrument and by lot.',
      weight: HORIZON - left,
    };
  }
}

/** What the latest runs say of each step. Drift is looked for in real runs only. */
export async function runFindings(source: Source): Promise<MaintenanceFinding[]> {
  const [real, simulated] = [await recent(source, 'real'), await recent(source, 'simulated')];
  const findings: MaintenanceFinding[] = [];
  for (const found of [failing(source, real), failing(source, simulated), drifting(source, real)])
    for await (const finding of found) findings.push(finding);
  return findings;
}
