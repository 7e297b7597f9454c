import type { Names } from '@benchchain/chain';
import { groupBy, type Value } from '@benchchain/schema';
import { distinct } from '../collections.js';
import { chunksOf } from '../database/insert.js';
import type { Source } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { type RunFilter, runsWhere } from '../history/filter.js';
import { forEachPaced } from '../pace.js';
import { type Check, placeKey } from './checks.js';

/** A check under today's names. */
export interface NamedCheck extends Check {
  /** Its `placeKey`. */
  place: string;
  /** Equal for the readings of one measurement: each step of a sweep is one. */
  key: string;
}

export interface PastReading {
  run: RunRow;
  check: NamedCheck;
  value: Value;
  /** Null where it was not judged. */
  passed: boolean | null;
  retried: boolean;
  instrument: string;
}

export interface ReadingFilter extends RunFilter {
  point?: string;
  case?: string;
}

/** No single query then takes long, however long the history is. */
const RUNS_AT_ONCE = 200;

function named(content: string, names: Names, at: string): NamedCheck {
  const check: NamedCheck = JSON.parse(content);
  const { procedure, case: name, sentence, point } = check;
  const home = name === null ? undefined : names.currentCase({ procedure, name }, at);
  check.procedure = home?.procedure ?? names.current('procedure', procedure, at);
  check.case = home?.name ?? null;
  check.sentence = names.current('step', sentence, at);
  check.point = point === sentence ? check.sentence : names.current('point', point, at);
  for (const setting of [...check.condition, ...check.swept]) setting[0] = names.current('point', setting[0], at);
  check.place = placeKey(check);
  check.key = check.swept.length ? check.place + JSON.stringify(check.swept) : check.place;
  return check;
}

/** The runs that pass a filter and can be trusted, in time order. */
export function trustedRuns(source: Source, filter: RunFilter): Promise<RunRow[]> {
  return runsWhere(source, filter).selectAll().where('problem', 'is', null).orderBy('id').execute();
}

/** The readings of `runs`, which are those that pass the filter, in time order. */
export async function pastReadings(
  source: Source,
  filter: ReadingFilter,
  runs: readonly RunRow[],
): Promise<PastReading[]> {
  const { database, names } = source;
  const { point, procedure, case: testCase } = filter;
  const former =
    point &&
    (['point', 'step'] as const).flatMap((kind) => names.former({ kind, name: point }).map(({ name }) => name));
  const ofPoint = database
    .selectFrom('checks')
    .select('id')
    .where('point', 'in', former || []);
  const contents = new Map<string, string>();
  const eras = new Map<number, Map<string, NamedCheck>>();
  const readings: PastReading[] = [];
  await forEachPaced(chunksOf(runs, RUNS_AT_ONCE), async (chunk) => {
    const rows = await database
      .selectFrom('readings')
      .select(['run_id', 'check_id', 'value', 'data', 'passed', 'retried', 'instrument'])
      .where(
        'run_id',
        'in',
        chunk.map(({ id }) => id),
      )
      .$if(Boolean(former), (query) => query.where('check_id', 'in', ofPoint))
      .orderBy('run_id')
      .orderBy('seq')
      .execute();
    const unknown = distinct(rows, ({ check_id }) => (contents.has(check_id) ? null : check_id));
    await forEachPaced(chunksOf(unknown), async (ids) => {
      const stored = await database.selectFrom('checks').select(['id', 'content']).where('id', 'in', ids).execute();
      for (const { id, content } of stored) contents.set(id, content);
    });
    const byRun = groupBy(rows, ({ run_id }) => run_id);
    for (const run of chunk) {
      const era = names.era(run.started_at);
      const checks = eras.get(era) ?? new Map<string, NamedCheck>();
      eras.set(era, checks);
      await forEachPaced(byRun.get(run.id) ?? [], ({ check_id, value, data, passed, retried, instrument }) => {
        const check = checks.get(check_id) ?? named(contents.get(check_id) as string, names, run.started_at);
        checks.set(check_id, check);
        if ((point ?? check.point) !== check.point || (testCase ?? check.case) !== check.case) return;
        if ((procedure ?? check.procedure) !== check.procedure) return;
        readings.push({
          run,
          check,
          value: value ?? JSON.parse(data as string),
          passed: passed === null ? null : passed === 1,
          retried: retried === 1,
          instrument,
        });
      });
    }
  });
  return readings;
}
