import { isRefusal, messageOf, refuse } from '@benchchain/schema';
import { Kysely, PostgresDialect } from 'kysely';
import { type ResultsDatabase, TABLES_VERSION, type Tables } from '../database/tables.js';

/** The tables keep to a schema of their own, so the database can hold other things too. */
export const FLEET_SCHEMA = `benchchain_${TABLES_VERSION}`;

const CONNECT_MS = 10_000;
/** A server that vanishes without a word must not hold a station for ever. */
const QUERY_MS = 120_000;
const UNDEFINED_TABLE = '42P01';

/** Where a URL leads, without its password. */
function placeOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^postgres(ql)?:$/.test(parsed.protocol))
    refuse(
      'invalid',
      'The address of the fleet database is not a PostgreSQL URL.',
      'Write postgres://user@host/database.',
    );
  return `${parsed.host || parsed.searchParams.get('host')}${parsed.pathname}`;
}

/** Connects, runs `work` and disconnects. */
export async function withFleet<T>(url: string, work: (database: ResultsDatabase) => Promise<T>): Promise<T> {
  const place = placeOf(url);
  const { default: pg } = await import('pg').catch(() =>
    refuse('unavailable', 'The fleet database needs the package pg.', 'Install it with `npm install pg`.'),
  );
  const pool = new pg.Pool({
    connectionString: url,
    max: 1,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: QUERY_MS,
  });
  // A lost connection fails the query too; unheard, its event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const database = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    return await work(database.withSchema(FLEET_SCHEMA));
  } catch (error) {
    if (isRefusal(error) || error instanceof TypeError) throw error;
    const { code } = error as { code?: string };
    if (code === UNDEFINED_TABLE)
      refuse('not-found', `No station has sent runs to ${place} yet.`, 'Run `benchchain sync`.');
    return refuse('unavailable', `The fleet database at ${place} failed: ${messageOf(error) || code}.`);
  } finally {
    await database.destroy();
  }
}
