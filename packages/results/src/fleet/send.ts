import type { Store } from '@benchchain/operations';
import { sql } from 'kysely';
import { chunksOf, insertRuns } from '../database/insert.js';
import { RowReader, type RunRows, sizeOf } from '../database/rows.js';
import { withIndex } from '../database/source.js';
import { CREATE_TABLES, type ResultsDatabase } from '../database/tables.js';
import { marksOf } from '../run/marks.js';
import { namesOf } from '../run/names.js';
import { FLEET_SCHEMA, withFleet } from './postgres.js';

export interface SyncResult {
  sent: number;
  /** Sealed runs that the fleet had before. */
  already_there: number;
  /** Runs that are not sealed or cannot be trusted. They are never sent. */
  held_back: number;
  /** Runs that the fleet has with another seal: one of the two was rewritten. */
  conflicts: string[];
}

/** Rows in one transaction. What was committed before an outage is not sent again. */
const BATCH_ROWS = 2_000;

async function prepare(fleet: ResultsDatabase): Promise<void> {
  // A station whose role may only write rows can sync once the tables are there.
  const { rows } = await sql<{
    there: boolean;
  }>`select to_regclass(${`${FLEET_SCHEMA}.readings`}) is not null as there`.execute(fleet);
  if (rows[0]?.there) return;
  await fleet.transaction().execute(async (transaction) => {
    // `if not exists` does not hold against another station that does the same at this moment.
    await sql`select pg_advisory_xact_lock(hashtext(${FLEET_SCHEMA}))`.execute(transaction);
    await sql
      .raw(`create schema if not exists ${FLEET_SCHEMA}; set local search_path to ${FLEET_SCHEMA}; ${CREATE_TABLES}`)
      .execute(transaction);
  });
}

/** Sends every sealed run that the fleet lacks, oldest first, each whole or not at all. It is safe to repeat and to interrupt. */
export async function sendRuns(store: Store, url: string): Promise<SyncResult> {
  const local = await withIndex(store, ({ database }) =>
    database.selectFrom('runs').select(['id', 'seal']).orderBy('id').execute(),
  );
  const sealed = local.filter(({ seal }) => seal !== null);
  const reader = new RowReader(store, marksOf(await store.model()), namesOf(store));
  const result: SyncResult = { sent: 0, already_there: 0, held_back: local.length - sealed.length, conflicts: [] };
  return withFleet(url, async (fleet) => {
    await prepare(fleet);
    let [batch, size]: [RunRows[], number] = [[], 0];
    const send = async (): Promise<void> => {
      const added = batch.length ? (await insertRuns(fleet, batch)).length : 0;
      result.sent += added;
      result.already_there += batch.length - added;
      [batch, size] = [[], 0];
    };
    for (const chunk of chunksOf(sealed)) {
      const there = await fleet
        .selectFrom('runs')
        .select(['id', 'seal'])
        .where(
          'id',
          'in',
          chunk.map(({ id }) => id),
        )
        .execute();
      const seals = new Map(there.map(({ id, seal }) => [id, seal]));
      for (const { id, seal } of chunk) {
        if (seals.get(id) === seal) result.already_there++;
        else if (seals.has(id)) result.conflicts.push(id);
        else {
          // It is read afresh, so that one which was edited since it was indexed stays here.
          const rows = await reader.read(id);
          if (rows?.run.seal) batch.push(rows);
          else result.held_back++;
          size += sizeOf(rows);
          if (size >= BATCH_ROWS) await send();
        }
      }
    }
    await send();
    return result;
  });
}
