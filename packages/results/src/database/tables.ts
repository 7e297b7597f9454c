import type { Actor, Mode, Outcome } from '@benchchain/schema';
import type { Kysely } from 'kysely';
import type { CauseCode } from '../triage/causes.js';

// The same tables in SQLite and in PostgreSQL. All is redacted, and names are as they were when the run started.

type Bit = 0 | 1;
type Json = string;

export interface RunRow {
  id: string;
  started_at: string;
  finished_at: string | null;
  mode: Mode;
  outcome: Outcome;
  partial: Bit;
  /** Every step ran, so other limits can give it another verdict. */
  whole: Bit;
  serial: string | null;
  station: string | null;
  bench: string | null;
  operator: string | null;
  part: string | null;
  suite: string | null;
  plan: string | null;
  release: string | null;
  definitions: string;
  starter: string;
  starter_kind: Actor['kind'];
  procedures: Json;
  counts: Json;
  labels: Json;
  cautions: Json;
  seal: string | null;
  problem: string | null;
  /** In the local index, the state of the run's files when it was read. */
  files?: string | null;
}

/** What a run can be found by: `procedure`, `device`, `instrument` or `label:<key>`. */
export interface FacetRow {
  run_id: string;
  key: string;
  value: string;
}

/** A test case in one run, with its rows rolled up. One that was skipped has none. */
export interface CaseRow {
  run_id: string;
  procedure: string;
  name: string;
  mode: Mode;
  started_at: string;
  /** Empty without a bench. */
  bench: string;
  serial: string | null;
  part: string | null;
  outcome: Outcome;
  retried: Bit;
  meaning: Json;
}

/** A step that went wrong, or something that did outside any step. */
export interface FailureRow {
  run_id: string;
  seq: number;
  /** The number of its section; 0 outside any. */
  section: number;
  procedure: string | null;
  name: string | null;
  row: number | null;
  /** The first in its section, from which the others may follow. */
  first: Bit;
  step: string;
  sentence: string;
  outcome: Outcome;
  message: string | null;
  point: string | null;
  cause: CauseCode;
  /** It failed by a reading that is in `readings`. */
  measured: Bit;
}

/** What readings have in common across runs. Its id is the hash of its content. */
export interface CheckRow {
  id: string;
  point: string;
  content: Json;
}

export interface ReadingRow {
  run_id: string;
  seq: number;
  check_id: string;
  value: number | null;
  /** A value that is not a number. */
  data: Json | null;
  passed: Bit | null;
  retried: Bit;
  instrument: string;
}

export interface Tables {
  runs: RunRow;
  facets: FacetRow;
  cases: CaseRow;
  failures: FailureRow;
  checks: CheckRow;
  readings: ReadingRow;
}

export type ResultsDatabase = Kysely<Tables>;

/** Raise it with any change to the tables or to what goes in them. */
export const TABLES_VERSION = 1;

const OF_RUN = 'run_id text not null references runs (id) on delete cascade';

export const CREATE_TABLES = `
create table if not exists runs (id text primary key, started_at text not null, finished_at text, mode text not null,
  outcome text not null, partial integer not null, whole integer not null, serial text, station text, bench text,
  operator text, part text, suite text, plan text, release text, definitions text not null, starter text not null,
  starter_kind text not null, procedures text not null, counts text not null, labels text not null,
  cautions text not null, seal text, problem text, files text);
create index if not exists runs_by_time on runs (started_at);
create index if not exists runs_by_mode on runs (mode, id);
create index if not exists runs_by_outcome on runs (outcome, id);
create index if not exists runs_by_serial on runs (serial, id);
create index if not exists runs_by_suite on runs (suite, id);
create index if not exists runs_by_release on runs (release, id);
create table if not exists facets (${OF_RUN}, key text not null, value text not null);
create index if not exists facets_by_run on facets (run_id);
create index if not exists facets_by_value on facets (key, value);
create table if not exists cases (${OF_RUN}, procedure text not null, name text not null, mode text not null,
  started_at text not null, bench text not null, serial text, part text, outcome text not null,
  retried integer not null, meaning text not null, primary key (run_id, procedure, name));
create index if not exists cases_by_time on cases (procedure, name, mode, started_at, run_id);
create index if not exists cases_by_outcome on cases (procedure, name, mode, bench, outcome, started_at, run_id);
create table if not exists failures (${OF_RUN}, seq integer not null, section integer not null, procedure text,
  name text, "row" integer, first integer not null, step text not null, sentence text not null, outcome text not null,
  message text, point text, cause text not null, measured integer not null, primary key (run_id, seq));
create index if not exists failures_by_case on failures (procedure, name, run_id);
create table if not exists checks (id text primary key, point text not null, content text not null);
create table if not exists readings (${OF_RUN}, seq integer not null, check_id text not null, value double precision,
  data text, passed integer, retried integer not null, instrument text not null, primary key (run_id, seq));
`;
