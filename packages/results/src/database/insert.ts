import { forEachPaced } from '../pace.js';
import type { RunRows } from './rows.js';
import type { ResultsDatabase, Tables } from './tables.js';

/** SQLite takes 32,766 values in one statement, and the widest table has 25 columns. */
const ROWS_AT_ONCE = 1_000;

export function* chunksOf<T>(items: readonly T[], size: number = ROWS_AT_ONCE): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Adds runs, all of each or none of it, and gives the ids that were added. One that is there sealed stays as it is. */
export function insertRuns(database: ResultsDatabase, runs: readonly RunRows[]): Promise<string[]> {
  return database.transaction().execute(async (transaction) => {
    const ids = new Set<string>();
    for (const chunk of chunksOf(runs.map(({ run }) => run))) {
      const replaced = chunk.map(({ id }) => id);
      await transaction.deleteFrom('runs').where('id', 'in', replaced).where('seal', 'is', null).execute();
      const insert = transaction.insertInto('runs').values(chunk);
      const added = await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .execute();
      for (const { id } of added) ids.add(id);
    }
    const added = runs.filter(({ run }) => ids.has(run.id));
    const insert = async (table: keyof Tables, rows: Tables[keyof Tables][]): Promise<void> => {
      await forEachPaced(chunksOf(rows), (chunk) =>
        transaction
          .insertInto(table)
          .values(chunk)
          .onConflict((conflict) => conflict.doNothing())
          .execute(),
      );
    };
    const checks = new Map(added.flatMap((rows) => rows.checks.map((check) => [check.id, check] as const)));
    // In one order, so that two stations that send the same checks cannot deadlock.
    await insert(
      'checks',
      [...checks.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    );
    for (const table of ['facets', 'cases', 'failures', 'readings'] as const)
      await insert(
        table,
        added.flatMap((rows): Tables[typeof table][] => rows[table]),
      );
    return [...ids];
  });
}
