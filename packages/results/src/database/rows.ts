import type { Names, Snapshot } from '@benchchain/chain';
import { type RunStore, readSnapshot, type Store } from '@benchchain/operations';
import { type CaseRecord, type RunRecord, recordOf, redactRecord, summaryOf } from '@benchchain/runner';
import { isRefusal, isSound, messageOf, type RunEvent, rollUp } from '@benchchain/schema';
import { meaningsIn, type RecordedMeanings } from '../history/meaning.js';
import { type Integrity, integrityOf } from '../run/integrity.js';
import { readRecordPaced } from '../run/load.js';
import { type Marks, withMarks } from '../run/marks.js';
import { caseKey } from '../run/names.js';
import { sectionsOf } from '../run/sections.js';
import { cautionsOf } from '../run/wording.js';
import { failureRows, type StepFacts } from './failure-rows.js';
import { readingRows } from './reading-rows.js';
import type { CaseRow, CheckRow, FacetRow, FailureRow, ReadingRow, RunRow } from './tables.js';

/** All that the tables hold of one run. */
export interface RunRows {
  run: RunRow;
  facets: FacetRow[];
  cases: CaseRow[];
  failures: FailureRow[];
  checks: CheckRow[];
  readings: ReadingRow[];
}

/** About how many rows a run makes. */
export function sizeOf(rows: RunRows | undefined): number {
  return 4 + (rows ? rows.readings.length + rows.cases.length : 0);
}

interface Definitions extends StepFacts {
  snapshot: Snapshot;
  meanings: RecordedMeanings;
}

const MOST_DEFINITIONS_KEPT = 16;
const NOTHING = { facets: [], cases: [], failures: [], checks: [], readings: [] };

/** Turns runs into rows. Runs of the same definitions share the work on those. */
export class RowReader {
  readonly #definitions = new Map<string, Definitions>();

  constructor(
    private readonly store: Store,
    private readonly marks: Marks,
    private readonly names: Names,
  ) {}

  /** A run that cannot be trusted or read is listed with its problem, and counts as evidence of nothing. */
  async read(id: string): Promise<RunRows | undefined> {
    try {
      const raw = await readRecordPaced(this.store.runs, id);
      const integrity = await integrityOf(this.store.runs, id);
      return integrity.problem ? { ...NOTHING, run: runRow(id, raw, integrity) } : await this.#rows(raw, integrity);
    } catch (error) {
      if (isRefusal(error) && error.reasons[0]?.code === 'not-found') return undefined;
      if (!isRefusal(error) && !(error instanceof TypeError)) throw error;
      return { ...NOTHING, run: unreadableRow(this.store.runs, id, `Its journal cannot be read: ${messageOf(error)}`) };
    }
  }

  async #rows(raw: RunRecord, integrity: Integrity): Promise<RunRows> {
    const { id, started_at, procedures, labels = {} } = raw.header;
    const definitions = await this.#definitionsOf(raw);
    const record = redactRecord(raw, withMarks(definitions.snapshot, this.marks, this.names, started_at));
    const sections = sectionsOf(record);
    const run = runRow(id, record, integrity);
    const facets = [
      ...procedures.map((name) => ['procedure', name]),
      ...record.devices.flatMap(({ name, identity }) => [
        ['device', name],
        ['instrument', identity ?? name],
      ]),
      ...Object.entries(labels).map(([key, value]) => [`label:${key}`, value]),
    ];
    return {
      run: storable(run),
      facets: facets.map(([key = '', value = '']) => storable({ run_id: id, key, value })),
      cases: caseRows(record, storable(run), definitions),
      failures: failureRows(raw, record, sections, definitions).map(storable),
      ...(await readingRows({ ...record, devices: record.devices.map(storable) }, sections, definitions.does)),
    };
  }

  async #definitionsOf({ header }: RunRecord): Promise<Definitions> {
    let definitions = this.#definitions.get(header.definitions_hash);
    if (!definitions) {
      const snapshot = readSnapshot(this.store.runs, header.id);
      const does = new Map(snapshot.steps.map(({ sentence, does }) => [sentence, does.type]));
      const points = new Map(
        snapshot.steps.flatMap(({ sentence, does }) => ('point' in does ? [[sentence, does.point]] : [])),
      );
      definitions = { snapshot, does, points, meanings: await meaningsIn(snapshot) };
      if (this.#definitions.size === MOST_DEFINITIONS_KEPT) this.#definitions.clear();
      this.#definitions.set(header.definitions_hash, definitions);
    }
    return definitions;
  }
}

/** PostgreSQL's text cannot hold a NUL, and a device may send one. */
function storable<T extends object>(row: T): T {
  const cells = Object.entries(row).map(([key, cell]) => [
    key,
    typeof cell === 'string' ? cell.replaceAll('\0', '␀') : cell,
  ]);
  return Object.fromEntries(cells);
}

function runRow(id: string, record: RunRecord, { seal, problem }: Integrity): RunRow {
  const run = summaryOf(record);
  const skipped = sectionsOf(record).some((section) =>
    [section, ...section.steps].some(({ outcome }) => outcome === 'skipped'),
  );
  return {
    ...{ id, started_at: run.started_at, finished_at: run.finished_at ?? null, mode: run.mode },
    ...{ outcome: problem ? 'error' : run.outcome, partial: run.partial ? 1 : 0, whole: skipped ? 0 : 1 },
    ...{ serial: run.serial ?? null, station: run.station ?? null, bench: run.bench ?? null },
    ...{ operator: run.operator ?? null, part: run.part ?? null, suite: run.suite ?? null, plan: run.plan ?? null },
    ...{ release: run.release ?? null, definitions: run.definitions_hash },
    ...{ starter: run.started_by.name, starter_kind: run.started_by.kind },
    ...{ procedures: JSON.stringify(run.procedures), counts: JSON.stringify(problem ? {} : run.counts) },
    ...{ labels: JSON.stringify(run.labels ?? {}), cautions: JSON.stringify(cautionsOf(record)) },
    ...{ seal: seal ?? null, problem: problem ?? null },
  };
}

/** What a damaged journal still says of its release and its unit keeps the damage from hiding a failure of theirs. */
function unreadableRow(runs: RunStore, id: string, problem: string): RunRow {
  const events: RunEvent[] = [];
  try {
    for (const event of runs.events(id))
      if (event.type === 'run_started' || event.type === 'serial') events.push(event);
  } catch {}
  const [start] = events;
  const record = start?.type === 'run_started' && start.started_by?.name && start.procedures && recordOf(events);
  if (record) return runRow(id, record, { problem });
  const started_by = { kind: 'person', name: 'unknown', role: 'viewer', channel: 'sdk' } as const;
  const header = { id, started_at: '', started_by, procedures: [], total: 0, partial: true, definitions_hash: '' };
  const nothing = { devices: [], procedures: [], incidents: [], unfinished: [] };
  return runRow(id, { header: { ...header, mode: 'real' }, outcome: 'error', ...nothing }, { problem });
}

function caseRows(record: RunRecord, run: RunRow, { meanings }: Definitions): CaseRow[] {
  const attempts = new Map<string, CaseRecord[]>();
  for (const attempt of record.procedures.flatMap(({ cases }) => cases)) {
    const others = attempts.get(caseKey(attempt));
    if (others) others.push(attempt);
    else attempts.set(caseKey(attempt), [attempt]);
  }
  return [...attempts].flatMap(([key, all]): CaseRow[] => {
    const ran = all.filter(({ retried, outcome }) => !retried && outcome !== 'skipped');
    const { meaning = '[]', rows = 1 } = meanings.get(key) ?? {};
    if (!ran[0]) return [];
    const worst = rollUp(ran.map(({ outcome }) => outcome));
    const { id: run_id, mode, started_at, bench, serial, part } = run;
    return [
      {
        ...{
          run_id,
          procedure: ran[0].procedure,
          name: ran[0].name,
          mode,
          started_at,
          bench: bench ?? '',
          serial,
          part,
        },
        // A case has not passed while one of its rows has not run.
        outcome: isSound(worst) && ran.length < rows ? 'aborted' : worst,
        retried: all.some(({ retried }) => retried) ? 1 : 0,
        meaning,
      },
    ];
  });
}
