import { ALL_TIME, type Model, type Names, type Period } from '@benchchain/chain';
import type { Store } from '@benchchain/operations';
import type { Outcome } from '@benchchain/schema';
import { chunksOf } from '../database/insert.js';
import { type Source, withIndex } from '../database/source.js';
import type { CaseRow } from '../database/tables.js';
import type { CaseName } from '../run/names.js';
import { meaningsOf, meaningToday } from './meaning.js';

/** A test case's latest result on a real unit. */
export interface CaseResult {
  run_id: string;
  at: string;
  outcome: Outcome;
  /** What the case does has changed since. */
  stale: boolean;
  serial?: string;
  bench?: string;
}

export type Standing = 'passed' | 'stale' | 'failed' | 'error' | 'not_run';

/** A case that judged nothing, or was cut short, has not passed. */
export function standingOf(result: CaseResult | undefined): Standing {
  if (!result) return 'not_run';
  if (result.outcome === 'passed') return result.stale ? 'stale' : 'passed';
  return result.outcome === 'failed' ? 'failed' : 'error';
}

export function isStale(model: Model, names: Names, { procedure, name }: CaseName, row: CaseRow): boolean {
  const definition = model.get('procedure', procedure);
  const part = row.part === null ? undefined : names.current('part', row.part, row.started_at);
  const today = definition && meaningsOf(model, definition, part).get(name);
  return JSON.stringify(today) !== meaningToday(row, names);
}

async function latestRows({ database, names }: Source, cases: readonly CaseName[], period: Period): Promise<CaseRow[]> {
  const { sql } = await import('kysely');
  const wanted = cases.flatMap(({ procedure, name }, place) =>
    names.former({ kind: 'case', procedure, name }).map(({ since, until, ...then }) => {
      const within = [[since, period.since].sort()[1], [until, period.until].sort()[0]];
      return [place, then.procedure, then.name, ...within];
    }),
  );
  const latest: CaseRow[] = [];
  for (const chunk of chunksOf(wanted, 20_000)) {
    // One seek in the index for each case, however many runs there are.
    const { rows } = await sql<CaseRow & { place: number }>`
      select wanted.value ->> 0 as place, cases.* from json_each(${JSON.stringify(chunk)}) as wanted
      join cases on cases.rowid = (
        select rowid from cases
        where procedure = wanted.value ->> 1 and name = wanted.value ->> 2 and mode = 'real'
          and started_at between wanted.value ->> 3 and wanted.value ->> 4
        order by started_at desc, run_id desc limit 1)
      order by wanted.key`.execute(database);
    // A case's names come newest first.
    for (const row of rows) latest[row.place] ??= row;
  }
  return latest;
}

/** The latest real result of each case, under any name that it has had. Dry and simulated runs never count. */
export async function latestResults(
  store: Store,
  cases: readonly CaseName[],
  { since = ALL_TIME.since, until = ALL_TIME.until }: Partial<Period> = {},
): Promise<(CaseResult | undefined)[]> {
  return withIndex(store, async (source) => {
    const rows = await latestRows(source, cases, { since, until });
    const model = await store.model();
    return cases.map((name, place) => {
      const row = rows[place];
      if (!row) return undefined;
      const { run_id, started_at: at, outcome, serial, bench } = row;
      const stale = isStale(model, source.names, name, row);
      return { run_id, at, outcome, stale, serial: serial ?? undefined, bench: bench || undefined };
    });
  });
}
