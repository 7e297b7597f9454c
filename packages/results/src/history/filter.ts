import { OUTCOMES, Scalar, Title } from '@benchchain/schema';
import type { ExpressionBuilder, ExpressionWrapper, SelectQueryBuilder, SqlBool } from 'kysely';
import * as z from 'zod';
import type { Source } from '../database/source.js';
import type { Tables } from '../database/tables.js';

const IsoTime = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** A date stands for all of that day. Without a zone, a time is UTC, like those of the runs. */
function timeAt(edge: string): z.ZodType<string, unknown> {
  return z
    .string()
    .trim()
    .transform((text) => text.replace(' ', 'T').replace(/T\d\d:\d\d(?=$|[Z+-])/, '$&:00'))
    .refine(
      (text) => IsoTime.safeParse(text).success,
      'must be a date or a time, such as 2027-03-01 or 2027-03-01T08:00Z',
    )
    .transform((text) => (text.includes('T') ? text : `${text}T${edge}`))
    .transform((text) => new Date(/T.*[Z+-]/.test(text) ? text : `${text}Z`).toISOString());
}

const Mode = z.enum(['real', 'simulated', 'dry']);

const Text = Scalar.pipe(Title).optional();

/** Spread into the input of an operation over many runs. */
export const filterKeys = {
  since: timeAt('00:00:00').optional(),
  until: timeAt('23:59:59.999').optional(),
  mode: Mode.optional(),
  procedure: Title.optional(),
  suite: Title.optional(),
  serial: Text,
  release: Text,
  part: Text,
  bench: Text,
  station: Text,
  operator: Text,
  instrument: Text,
  definitions: Text,
  labels: z.record(Title, Scalar).optional(),
};

export const outcomeKey = { outcome: z.enum(OUTCOMES).optional() };

export type RunFilter = z.infer<z.ZodObject<typeof filterKeys & typeof outcomeKey>> & {
  /** A range of run ids, both included. */
  from_run?: string;
  to_run?: string;
};

export type RunsQuery = SelectQueryBuilder<Tables, 'runs', object>;
type Builder = ExpressionBuilder<Tables, 'runs'>;
type Condition = ExpressionWrapper<Tables, 'runs', SqlBool>;

const PLAIN = ['mode', 'outcome', 'serial', 'release', 'part', 'bench', 'station', 'operator'] as const;

/** The runs that pass a filter. Join other tables to it, and select. */
export function runsWhere({ database, names }: Source, filter: RunFilter): RunsQuery {
  return database.selectFrom('runs').where((where) => {
    const { since, until, from_run, to_run, procedure, suite, instrument, definitions, labels = {} } = filter;
    const renamed = (kind: 'procedure' | 'suite', today: string, named: (name: string) => Condition): Condition =>
      where.or(
        names
          .former({ kind, name: today })
          .map((span) => where.and([named(span.name), where.between('runs.started_at', span.since, span.until)])),
      );
    const conditions = [
      ...PLAIN.map((key) => filter[key] && where(`runs.${key}`, '=', filter[key])),
      since && where('runs.started_at', '>=', since),
      until && where('runs.started_at', '<=', until),
      from_run && where('runs.id', '>=', from_run),
      to_run && where('runs.id', '<=', to_run),
      definitions && where.between('runs.definitions', definitions, `${definitions}g`),
      suite && renamed('suite', suite, (name) => where('runs.suite', '=', name)),
      procedure && renamed('procedure', procedure, (name) => hasFacet(where, 'procedure', name)),
      instrument && where.or(['instrument', 'device'].map((key) => hasFacet(where, key, instrument))),
      ...Object.entries(labels).map(([key, value]) => hasFacet(where, `label:${key}`, value)),
    ];
    return where.and(conditions.flatMap((condition) => condition || []));
  });
}

function hasFacet(where: Builder, key: string, value: string): Condition {
  return where(
    'runs.id',
    'in',
    where.selectFrom('facets').select('run_id').where('key', '=', key).where('value', '=', value),
  );
}

export async function countRuns(source: Source, filter: RunFilter): Promise<number> {
  const all = Object.values(filter).every((value) => value === undefined);
  // Without a `where`, SQLite counts pages instead of rows.
  const query = all ? source.database.selectFrom('runs') : runsWhere(source, filter);
  // PostgreSQL's counts arrive as text.
  return Number((await query.select(({ fn }) => fn.countAll().as('n')).executeTakeFirstOrThrow()).n);
}
