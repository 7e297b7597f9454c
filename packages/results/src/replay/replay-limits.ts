import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { formatValue, groupBy, plural, refuse, Scalar, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { withIndex } from '../database/source.js';
import { fleetKey, type ResultsOptions, withSource } from '../fleet/choose.js';
import { filterKeys } from '../history/filter.js';
import { givesLimits, requireWhole } from '../loaded.js';
import { caseLabel, clip, percent } from '../run/wording.js';
import type { PastReading } from '../statistics/readings.js';
import { Attempts } from '../statistics/yield.js';
import { effectText, outcomesAfter, Replay, unitsThat } from './replay.js';

const toolset = 'results';
const MOST_READINGS = 3;

function readingText({ check, value }: PastReading): string {
  const place = caseLabel({ name: check.case ?? check.procedure, row: check.row });
  return clip(`${check.point} ${formatValue(value, { type: 'number', unit: check.unit })} in ${place}`);
}

const { since, until, mode, procedure, part, release, labels } = filterKeys;

export const replayLimits = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'replay_limits',
    toolset,
    description:
      "Judge recorded readings again under today's limits, or under a min or max proposed for a point: which units would change verdict, and the yield. Changes no record.",
    effect: 'read',
    input: z.strictObject({
      ...{ point: z.string().optional(), min: Scalar.optional(), max: Scalar.optional(), case: Title.optional() },
      ...{ procedure, since, until, mode, part, release, labels, ...fleetKey, ...pagingKeys },
    }),
    async run({ min, max, fleet, cursor, limit, mode = 'real', ...rest }, { store }) {
      const proposal = min === undefined && max === undefined ? undefined : { min, max };
      if (proposal && rest.point === undefined)
        refuse('invalid', 'A proposed limit needs the point that it is for.', 'Pass point.');
      const model = await store.model();
      requireWhole(model, (document) => givesLimits(document, rest.procedure));
      if (rest.procedure !== undefined) model.require('procedure', rest.procedure);
      if (rest.point !== undefined && !model.get('step', rest.point)) model.require('point', rest.point);
      return withSource(store, fleet && options, async (source) => {
        const replay = await Replay.load(source, model, { ...rest, mode }, proposal);
        const verdicts = replay.verdicts();
        const attempts = mode === 'real' ? await Attempts.load(source) : undefined;
        const [changed, info] = page(verdicts, { cursor, limit }, ({ run, now, readings }) => {
          return {
            run_id: run.id,
            serial: run.serial,
            was: run.outcome,
            now,
            readings: readings.slice(0, MOST_READINGS).map(readingText),
          };
        });
        return {
          summary: replay.replayed.length ? effectText(verdicts) : 'No recorded reading could be judged again',
          ...{
            mode,
            runs: replay.runs.length,
            readings: replay.replayed.length,
            readings_changed: replay.flipped.length,
          },
          readings_not_replayed: replay.unmatched,
          ...{
            would_pass: unitsThat('passed', verdicts),
            would_fail: unitsThat('failed', verdicts),
            undecided: unitsThat('undecided', verdicts),
          },
          yield_recorded: attempts?.yieldOf(replay.runs).first_pass ?? null,
          yield_replayed: attempts?.yieldOf(replay.runs, outcomesAfter(verdicts)).first_pass ?? null,
          ...{ changed, ...info },
        };
      });
    },
    text(replay) {
      const {
        summary,
        runs,
        mode,
        readings,
        readings_changed,
        readings_not_replayed: kept,
        yield_recorded,
        yield_replayed,
      } = replay;
      const lines = [
        ...(yield_recorded === null
          ? []
          : [`First-pass yield would be ${percent(yield_replayed)}; it was ${percent(yield_recorded)}.`]),
        `${plural(readings, 'reading')} of ${plural(runs, `${mode} run`)} judged again; ${readings_changed} changed.`,
        ...(kept
          ? [
              `${kept} more keep their verdict: today's test has no such check under the same condition, or its limits are worked out as it runs.`,
            ]
          : []),
        ...replay.changed.map(
          ({ serial, run_id, was, now, readings }) =>
            `${serial ?? 'no serial'} (${run_id}): ${was} -> ${now}: ${readings.join('; ')}`,
        ),
      ];
      return pageText(`${summary}.`, lines, replay);
    },
  });

const Scope = z.object({
  procedure: Title,
  case: Title.nullish(),
  row: wholeNumber(1).nullish(),
  point: z.string().nullish(),
});

export const limitEffects = defineOperation({
  name: 'limit_effects',
  toolset,
  description:
    "For each of several checks, what today's limits would do to the units on record. A key that is left out means any.",
  effect: 'read',
  only: ['person'],
  input: z.strictObject({ checks: z.array(Scope) }),
  async run({ checks }, { store }) {
    if (checks.length === 0) return { effects: [] };
    const model = await store.model();
    if (model.brokenDocuments().some((document) => givesLimits(document)))
      return { effects: checks.map(() => 'Not known while a file does not load') };
    const replay = await withIndex(store, (source) => Replay.load(source, model, { mode: 'real' }));
    const oneOfEach = [...new Map(replay.replayed.map((reading) => [reading.check, reading])).values()];
    const [known, flipped] = [oneOfEach, replay.flipped].map((readings) => {
      const byProcedure = groupBy(readings, ({ check }) => check.procedure);
      const byCase = groupBy(readings, ({ check }) => `${check.procedure}\n${check.case}`);
      return ({ procedure, case: name, row, point }: z.infer<typeof Scope>): PastReading[] =>
        ((name ? byCase.get(`${procedure}\n${name}`) : byProcedure.get(procedure)) ?? []).filter(
          ({ check }) => (row ?? check.row) === check.row && (point ?? check.point) === check.point,
        );
    });
    return {
      effects: checks.map((scope) => (known?.(scope).length ? effectText(replay.verdicts(flipped?.(scope))) : null)),
    };
  },
  text: ({ effects }) => effects.map((effect) => effect ?? 'No real run has a comparable reading').join('\n'),
});
