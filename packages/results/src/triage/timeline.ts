import type { Period } from '@benchchain/chain';
import { groupBy, isSound, type Mode } from '@benchchain/schema';
import { distinct } from '../collections.js';
import type { Source } from '../database/source.js';
import type { CaseRow } from '../database/tables.js';
import { meaningToday } from '../history/meaning.js';
import type { CaseName } from '../run/names.js';

/** A test case under today's name, on one bench. */
export interface Track extends CaseName {
  mode: Mode;
  bench: string | null;
}

/** How many results on each side of a failure bear on it. */
const REACH = 50;

interface Stretch extends Period {
  newestFirst?: boolean;
  limit?: number;
  passed?: boolean;
}

/** In time order, with today's names in each meaning. */
async function resultsOf({ database, names }: Source, track: Track, stretch: Stretch): Promise<CaseRow[]> {
  const { newestFirst, limit = Number.MAX_SAFE_INTEGER, passed } = stretch;
  const spans = names.former({ kind: 'case', procedure: track.procedure, name: track.name });
  const order = newestFirst ? 'desc' : 'asc';
  let rows: CaseRow[] = [];
  for (const { procedure = '', name, since, until } of newestFirst ? spans : spans.reverse()) {
    if (rows.length >= limit) break;
    const found = await database
      .selectFrom('cases')
      .selectAll()
      .where((where) =>
        where.and({
          procedure,
          name,
          mode: track.mode,
          bench: track.bench ?? '',
          ...(passed && { outcome: 'passed' as const }),
        }),
      )
      .where((where) =>
        where.between(
          'started_at',
          [since, stretch.since].sort()[1] as string,
          [until, stretch.until].sort()[0] as string,
        ),
      )
      .orderBy('started_at', order)
      .orderBy('run_id', order)
      .limit(limit - rows.length)
      .execute();
    rows = rows.concat(found);
  }
  return (newestFirst ? rows.reverse() : rows).map((row) => ({ ...row, meaning: meaningToday(row, names) }));
}

/** What came before and after one result of a test case. */
export interface Surroundings {
  result: CaseRow;
  /** In time order, the result among them. */
  nearby: CaseRow[];
  lastPass: CaseRow | undefined;
  /** Different units in the unbroken row of failures that the result is in. */
  unitsInARow: number;
  /** The same unit flips between passing and failing, with the definition unchanged. */
  flaky: boolean;
  /** The result's own unit does. */
  unitFlips: boolean;
}

/** A test case's results around the failures of a period. */
export class Timeline {
  private constructor(
    private readonly rows: readonly CaseRow[],
    private readonly earlierPass: CaseRow | undefined,
    private readonly places = new Map(rows.map(({ run_id }, place) => [run_id, place])),
  ) {}

  static async load(source: Source, track: Track, { since, until }: Period): Promise<Timeline> {
    const earlier = { since: '0', until: since, newestFirst: true };
    const all = [
      ...(await resultsOf(source, track, { ...earlier, limit: REACH + 1 })),
      ...(since === until ? [] : await resultsOf(source, track, { since, until })),
      ...(await resultsOf(source, track, { since: until, until: '9', limit: REACH + 1 })),
    ];
    const rows = [...new Map(all.map((row) => [row.run_id, row])).values()];
    const [earlierPass] = await resultsOf(source, track, { ...earlier, limit: 1, passed: true });
    return new Timeline(rows, earlierPass);
  }

  around(runId: string): Surroundings | undefined {
    const place = this.places.get(runId) ?? -1;
    const result = this.rows[place];
    if (!result) return undefined;
    const [before, after] = [
      this.rows.slice(Math.max(0, place - REACH), place),
      this.rows.slice(place + 1, place + 1 + REACH),
    ];
    const nearby = [...before, result, ...after];
    const next = after.findIndex(({ outcome }) => isSound(outcome));
    const streak = [
      ...before.slice(before.findLastIndex(({ outcome }) => isSound(outcome)) + 1),
      result,
      ...after.slice(0, next < 0 ? undefined : next),
    ];
    const flipping = flippingUnits(nearby.filter(({ meaning }) => meaning === result.meaning));
    let lastPass = place - 1;
    while (lastPass >= 0 && this.rows[lastPass]?.outcome !== 'passed') lastPass--;
    return {
      ...{ result, nearby, lastPass: this.rows[lastPass] ?? this.earlierPass },
      unitsInARow: distinct(streak, ({ serial }) => serial).length,
      ...{ flaky: flipping.length > 0, unitFlips: flipping.includes(unitOf(result)) },
    };
  }
}

/** Without serial numbers, real runs cannot be told to be of one unit, whereas a simulation is always the same. */
function unitOf({ serial, mode, run_id }: CaseRow): string {
  return serial ?? (mode === 'real' ? run_id : '');
}

/** One change may be a fault or its repair. Flaky is a change and a change back, a retry that passed, or recoveries of several units. */
function flippingUnits(rows: readonly CaseRow[]): string[] {
  const judged = rows.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  const units = [...groupBy(judged, unitOf)].map(([unit, results]) => {
    const flips = results.filter(({ outcome }, index) => index > 0 && outcome !== results[index - 1]?.outcome);
    const onRetry = results.some(({ outcome, retried }) => retried && outcome === 'passed');
    return { unit, certain: flips.length > 1 || onRetry, recovered: flips[0]?.outcome === 'passed' };
  });
  const several = units.filter(({ recovered }) => recovered).length >= 3;
  return units.filter(({ certain, recovered }) => certain || (several && recovered)).map(({ unit }) => unit);
}

/** The first result after the last pass, however long ago that was. */
export async function failingSince(source: Source, track: Track, { lastPass, result }: Surroundings): Promise<CaseRow> {
  const first = await resultsOf(source, track, {
    since: lastPass?.started_at ?? '0',
    until: result.started_at,
    limit: REACH,
  });
  return first.find(({ outcome }) => !isSound(outcome)) ?? result;
}
