import { type Outcome, plural } from '@benchchain/schema';
import type { Source } from '../database/source.js';
import type { RunRow } from '../database/tables.js';
import { percent } from '../run/wording.js';

export interface Yield {
  /** Units whose first attempt is among the runs. */
  units: number;
  passed_first: number;
  /** The first attempt broke or was stopped, so the unit neither passed nor failed it. */
  broken_first: number;
  /** Of those units, the ones whose latest attempt passed, whenever that was. */
  passed_finally: number;
  first_pass: number | null;
  final: number | null;
}

type Attempt = Pick<RunRow, 'id' | 'outcome'>;

/** Each unit's first and latest attempt at each procedure, in all of history. */
export class Attempts {
  /** By the id of a run that was a first attempt: the unit, and its latest attempts at the same procedures. */
  readonly #first = new Map<string, { serial: string; stages: { latest: Attempt }[] }>();

  static async load({ database, names }: Source): Promise<Attempts> {
    const runs = await database
      .selectFrom('runs')
      .select(['id', 'serial', 'procedures', 'outcome', 'started_at'])
      .where('mode', '=', 'real')
      .where('partial', '=', 0)
      .where('outcome', 'not in', ['done', 'skipped'])
      .orderBy('id')
      .execute();
    const attempts = new Attempts();
    const stages = new Map<string, { latest: Attempt }>();
    for (const run of runs) {
      const { id, serial, started_at } = run;
      if (serial === null) continue;
      const opened = (JSON.parse(run.procedures) as string[]).flatMap((name) => {
        const key = `${serial}\n${names.current('procedure', name, started_at)}`;
        const known = stages.get(key);
        stages.set(key, Object.assign(known ?? {}, { latest: run }));
        return known ? [] : (stages.get(key) ?? []);
      });
      if (opened.length > 0) attempts.#first.set(id, { serial, stages: opened });
    }
    return attempts;
  }

  /** The yield of the units that had a first attempt among `runs`. `outcomeOf` can put other outcomes in. */
  yieldOf(runs: readonly Attempt[], outcomeOf: (run: Attempt) => Outcome = ({ outcome }) => outcome): Yield {
    const units = new Map<string, { first: Outcome[]; latest: Outcome[] }>();
    for (const run of runs) {
      const attempt = this.#first.get(run.id);
      if (!attempt) continue;
      const unit = units.get(attempt.serial) ?? { first: [], latest: [] };
      units.set(attempt.serial, unit);
      unit.first.push(outcomeOf(run));
      unit.latest.push(...attempt.stages.map(({ latest }) => outcomeOf(latest)));
    }
    const all = [...units.values()];
    const passed = (outcomes: Outcome[]): boolean => outcomes.every((outcome) => outcome === 'passed');
    const passed_first = all.filter(({ first }) => passed(first)).length;
    const passed_finally = all.filter(({ latest }) => passed(latest)).length;
    const broken_first = all.filter(({ first }) => !passed(first) && !first.includes('failed')).length;
    const share = (count: number): number | null => (all.length ? count / all.length : null);
    return {
      units: all.length,
      passed_first,
      broken_first,
      passed_finally,
      first_pass: share(passed_first),
      final: share(passed_finally),
    };
  }
}

export function yieldText({ units, passed_first, broken_first, first_pass, final }: Yield): string {
  if (units === 0) return 'no unit had its first attempt';
  const broken = broken_first ? `, ${broken_first} with a first attempt that broke or was stopped` : '';
  return `${percent(first_pass)} (${passed_first} of ${plural(units, 'unit')}${broken}), ${percent(final)} after retests`;
}
