import type { Model } from '@benchchain/chain';
import { defineOperation, pageText, pagingKeys } from '@benchchain/operations';
import { didYouMean, Flag, plural, quote, refuse, Title } from '@benchchain/schema';
import * as z from 'zod';
import { fleetKey, type ResultsOptions, withSource } from '../fleet/choose.js';
import { filterKeys } from '../history/filter.js';
import { percent } from '../run/wording.js';
import { histogramOf } from './capability.js';
import { groupKey, groupText } from './groups.js';
import { idOf, measurementOf, measurementText, seriesOf } from './measurements.js';
import { metricsOf } from './metrics.js';
import { pastReadings, trustedRuns } from './readings.js';
import { yieldText } from './yield.js';

const toolset = 'results';
const MOST_VALUES = 5_000;

const queryKeys = { point: z.string().optional(), case: Title.optional(), ...filterKeys, ...groupKey, ...fleetKey };

/** A name that is no longer defined may still have a history, so it is only remarked on where it has none. */
function unknownName(model: Model, query: { point?: string; procedure?: string }): string | undefined {
  for (const kind of ['procedure', 'point'] as const) {
    const name = query[kind];
    if (name === undefined || model.get(kind, name)) continue;
    const known = model.all(kind).map((definition) => definition.name);
    return `No ${kind} is named ${quote(name)}. ${didYouMean(name, known, 'Check its spelling.')}`;
  }
  return undefined;
}

export const getMetrics = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'get_metrics',
    toolset,
    description:
      'First-pass yield, the failure Pareto, and n, mean, stdev, Cpk and Ppk for each check and row. Real runs unless mode is given. To find why yield dropped, group_by one key after another.',
    effect: 'read',
    input: z.strictObject({ ...queryKeys, weakest_first: Flag.optional(), ...pagingKeys }),
    async run({ fleet, ...query }, { store }) {
      const metrics = await withSource(store, fleet && options, (source) => metricsOf(source, query));
      return { ...metrics, note: metrics.total === 0 ? unknownName(await store.model(), query) : undefined };
    },
    text(metrics) {
      const {
        mode,
        runs,
        yield_by_group: groups,
        groups_total,
        pareto,
        pareto_total,
        runs_without_serial: anonymous,
      } = metrics;
      const some = (shown: number, total: number): string =>
        shown < total ? `, ${shown} of ${total}; pass limit for more` : '';
      const overall = metrics.yield
        ? `First-pass yield: ${yieldText(metrics.yield)}.`
        : `There is no yield: ${mode} runs are no evidence about units.`;
      const lines = [
        ...(metrics.note ? [metrics.note] : []),
        ...(anonymous && metrics.yield
          ? [`${plural(anonymous, 'run')} without a serial number stay out of the yield.`]
          : []),
        ...(groups.length ? [`Yield by group${some(groups.length, groups_total)}:`] : []),
        ...groups.map((entry) => `  ${groupText(entry.group)}: ${yieldText(entry)}`),
        ...(pareto.length ? [`What goes wrong most${some(pareto.length, pareto_total)}:`] : []),
        ...pareto.map(
          (entry) =>
            `  ${plural(entry.runs, 'run')} (${percent(entry.share)}${entry.errors ? `, ${entry.errors} by an error` : ''}): ${entry.case ?? entry.procedure ?? 'outside the test'}: ${entry.step}`,
        ),
        `${plural(metrics.total, 'measurement')}${metrics.total ? ':' : '.'}`,
        ...metrics.measurements.map((measurement) => `  ${measurementText(measurement)}`),
      ];
      return pageText(`${overall} From ${plural(runs, `${mode} run`)}.`, lines, metrics);
    },
  });

export const measurementValues = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'measurement_values',
    toolset,
    description:
      'The values behind one measurement of get_metrics, for a trend and a histogram. Pass its id and the same filters.',
    effect: 'read',
    only: ['person', 'pipeline'],
    input: z.strictObject({ id: z.string(), ...queryKeys }),
    run: ({ id, fleet, group_by, mode = 'real', ...rest }, { store }) =>
      withSource(store, fleet && options, async (source) => {
        const filter = { ...rest, mode };
        const readings = await pastReadings(source, filter, await trustedRuns(source, filter));
        const series =
          seriesOf(readings, group_by).find((candidate) => idOf(candidate) === id) ??
          refuse(
            'not-found',
            `These runs have no measurement ${quote(id)}.`,
            'Pass the filters that get_metrics was given.',
          );
        const values = series.samples.slice(-MOST_VALUES).map(({ run, value, low = null, high = null, passed }) => {
          return { run_id: run.id, at: run.started_at, serial: run.serial, value, low, high, passed };
        });
        return {
          measurement: measurementOf(series),
          values,
          histogram: histogramOf(series.samples.map(({ value }) => value)),
        };
      }),
    text: ({ measurement, values }) =>
      `${measurementText(measurement)}\nThe latest ${plural(values.length, 'value')} are in the fields.`,
  });
