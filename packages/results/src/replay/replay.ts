import type { Model } from '@benchchain/chain';
import { judge } from '@benchchain/runner';
import {
  type Bounds,
  convert,
  groupBy,
  isMistake,
  type Outcome,
  parseNumberIn,
  plural,
  refuse,
  type Value,
} from '@benchchain/schema';
import { distinct } from '../collections.js';
import type { Source } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { runsWhere } from '../history/filter.js';
import { forEachPaced } from '../pace.js';
import { limitsOf } from '../run/numbers.js';
import { type PastReading, pastReadings, type ReadingFilter, trustedRuns } from '../statistics/readings.js';
import { type TodaysCheck, todaysLimits } from './todays-limits.js';

/** Each replaces that side of the limits. A bare number is in the point's unit. */
export interface Proposal {
  min?: string;
  max?: string;
}

export interface ChangedVerdict {
  run: RunRow;
  /** `undecided`: what failed would pass, but the run skipped steps because of it. */
  now: 'passed' | 'failed' | 'undecided';
  readings: PastReading[];
}

function proposed({ bounds, unit }: TodaysCheck, { min, max }: Proposal): Bounds {
  const limit = (text: string): number => {
    const number = parseNumberIn(text, unit);
    return isMistake(number) ? refuse('invalid', number.message, number.fix) : number;
  };
  const result: Bounds = {
    ...bounds,
    ...(min !== undefined && { min: limit(min), above: undefined }),
    ...(max !== undefined && { max: limit(max), below: undefined }),
  };
  const { low = -Infinity, high = Infinity } = limitsOf(result);
  if (low > high)
    refuse('invalid', `The lower limit ${low} would be above the upper one, ${high}.`, 'Propose both, or name a case.');
  return result;
}

/** Undefined where the value cannot be had in that unit. */
function inUnit(value: Value, from = '', to = ''): Value | undefined {
  return from === to ? value : typeof value === 'number' ? convert(value, from, to) : undefined;
}

/** Recorded readings, judged again. No record changes. */
export class Replay {
  private constructor(
    /** Partial runs give no verdict on a unit, so they are left out. */
    readonly runs: readonly RunRow[],
    /** Those that could be judged again. */
    readonly replayed: readonly PastReading[],
    /** Those of them whose verdict changes. */
    readonly flipped: readonly PastReading[],
    /** How many keep their verdict because today's test has no such check. */
    readonly unmatched: number,
    /** By run: what would all have to pass for the run to. */
    private readonly obstacles: ReadonlyMap<string, number>,
  ) {}

  static async load(source: Source, model: Model, filter: ReadingFilter, proposal?: Proposal): Promise<Replay> {
    const runs = (await trustedRuns(source, filter)).filter(({ partial }) => partial === 0);
    const judged = (await pastReadings(source, filter, runs)).filter(
      ({ passed, retried }) => passed !== null && !retried,
    );
    const find = todaysLimits(model);
    const [replayed, flipped]: [PastReading[], PastReading[]] = [[], []];
    await forEachPaced(judged, (reading) => {
      const { run, check } = reading;
      const part = run.part === null ? undefined : source.names.current('part', run.part, run.started_at);
      const today = find(check, part) ?? (proposal && { bounds: check.bounds ?? {}, unit: check.unit });
      const value = today && inUnit(reading.value, check.unit, today.unit);
      if (!today || value === undefined || (proposal && [value].flat().some((entry) => typeof entry !== 'number')))
        return;
      replayed.push(reading);
      if (judge(proposal ? proposed(today, proposal) : today.bounds, value) !== reading.passed) flipped.push(reading);
    });
    const obstacles = flipped.length > 0 ? await obstaclesOf(source, filter) : new Map();
    return new Replay(runs, replayed, flipped, judged.length - replayed.length, obstacles);
  }

  /** The runs whose verdict changes if just these readings change theirs. */
  verdicts(flipped: readonly PastReading[] = this.flipped): ChangedVerdict[] {
    return [...groupBy(flipped, ({ run }) => run.id).values()].flatMap((readings): ChangedVerdict[] => {
      const { run } = readings[0];
      if (run.outcome === 'passed') return [{ run, readings, now: 'failed' }];
      const cleared = readings.every(({ passed }) => !passed) && readings.length === this.obstacles.get(run.id);
      return run.outcome === 'failed' && cleared ? [{ run, readings, now: run.whole ? 'passed' : 'undecided' }] : [];
    });
  }
}

async function obstaclesOf(source: Source, filter: ReadingFilter): Promise<Map<string, number>> {
  const failed = runsWhere(source, { ...filter, outcome: 'failed' }).select('runs.id');
  const readings = failed
    .innerJoin('readings', 'readings.run_id', 'runs.id')
    .where('passed', '=', 0)
    .where('retried', '=', 0);
  const others = failed.innerJoin('failures', 'failures.run_id', 'runs.id').where('measured', '=', 0);
  const all = [...(await readings.execute()), ...(await others.execute())];
  return new Map([...groupBy(all, ({ id }) => id)].map(([id, rows]) => [id, rows.length]));
}

/** A run without a serial number stands for a unit of its own. */
export function unitsThat(now: ChangedVerdict['now'], verdicts: readonly ChangedVerdict[]): number {
  return distinct(verdicts, (verdict) => (verdict.now === now ? (verdict.run.serial ?? verdict.run.id) : null)).length;
}

export function effectText(verdicts: readonly ChangedVerdict[]): string {
  const phrases = {
    passed: 'that failed would now pass',
    failed: 'that passed would now fail',
    undecided: 'that failed would need a retest, because steps were skipped',
  };
  const effects = (['passed', 'failed', 'undecided'] as const).flatMap((now) => {
    const units = unitsThat(now, verdicts);
    return units ? `${plural(units, 'unit')} ${phrases[now]}` : [];
  });
  return effects.join('; ') || 'No unit would change its verdict';
}

export function outcomesAfter(verdicts: readonly ChangedVerdict[]): (run: { id: string; outcome: Outcome }) => Outcome {
  const changed = new Map(verdicts.map(({ run, now }) => [run.id, now === 'undecided' ? run.outcome : now]));
  return ({ id, outcome }) => changed.get(id) ?? outcome;
}
