import * as fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Store } from '@benchchain/operations';
import { Folder, isBusy, JOURNAL_FILE } from '@benchchain/workspace';
import { forEachPaced } from '../pace.js';
import { marksOf } from '../run/marks.js';
import { namesOf } from '../run/names.js';
import { sha256 } from '../run/sha256.js';
import { chunksOf, insertRuns } from './insert.js';
import { RowReader, type RunRows, sizeOf } from './rows.js';
import { isDamage, openSqlite, stampOf } from './sqlite.js';
import { type ResultsDatabase, TABLES_VERSION } from './tables.js';

const INDEX_FILE = 'results.sqlite';
/** Rows in one transaction, which other processes have to wait for. */
const BATCH_ROWS = 5_000;
/** How many of the newest unsealed runs are looked at in every call: one may be going, or half copied. */
const WATCHED = 8;
/** How often and how long to try while another process is adding runs. */
const POLL_MS = 100;
const PATIENCE_MS = 120_000;

export interface Freshness {
  /** Look at the files of sealed runs too, in case one was edited since it was read. It costs a look for each run. */
  recheck?: boolean;
}

async function whenFree<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(POLL_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}

function statOf(path: string): fs.Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}

/** A change within the file system's clock tick leaves the time as it was, so a fresh time proves nothing. */
function settledTime(stats: fs.Stats | undefined): number | undefined {
  const tick = stats && stats.ctimeMs % 1000 === 0 ? 2_500 : 50;
  return stats && Date.now() - stats.ctimeMs > tick ? stats.ctimeMs : undefined;
}

/** The runs of one store in SQLite. It follows `runs/` when it is asked, so that a run never waits for it. */
export class LocalIndex {
  readonly #folder: Folder | undefined;
  #open: (ReturnType<typeof openSqlite> & { inode: number | undefined }) | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #scanned: number | undefined;
  /** Runs that may still change, with the state of their files when they were last read. */
  #unsettled = new Map<string, string | undefined>();

  constructor(private readonly store: Store) {
    this.#folder = store.files instanceof Folder ? store.files : undefined;
  }

  /** Runs `work` on the index once it is up to date. A damaged index is made anew. */
  use<T>(work: (database: ResultsDatabase) => Promise<T>, { recheck = false }: Freshness = {}): Promise<T> {
    const attempt = (): Promise<T> => whenFree(async () => work(await this.#updated(recheck)));
    const result = this.#turn.then(attempt).catch((error) => {
      if (!isDamage(error)) throw error;
      this.close();
      if (this.#folder) fs.rmSync(this.#folder.localPath(INDEX_FILE), { force: true });
      return attempt();
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  close(): void {
    this.#open?.raw.close();
    this.#open = this.#scanned = undefined;
    this.#unsettled.clear();
  }

  async #updated(recheck: boolean): Promise<ResultsDatabase> {
    const { store } = this;
    const marks = marksOf(await store.model());
    const database = this.#database(Number.parseInt(sha256(TABLES_VERSION + marks.stamp).slice(0, 7), 16) + 1);
    const changed = this.#folder && settledTime(statOf(this.#folder.absolute('runs')));
    const scan = recheck || changed === undefined || changed !== this.#scanned;
    // Should this attempt fail, the next one sees what other processes have added.
    this.#scanned = undefined;
    if (scan) await this.#scan(database, recheck);
    const active = store.runs.active();
    const due = [...this.#unsettled.keys()]
      .slice(scan ? 0 : -WATCHED)
      .filter((id) => id !== active && this.#unsettled.get(id) !== this.#stateOf(id));
    if (due.length > 0) await this.#add(database, due, new RowReader(store, marks, namesOf(store)));
    this.#scanned = changed;
    return database;
  }

  #database(stamp: number): ResultsDatabase {
    const file = this.#folder?.local(INDEX_FILE);
    const inode = (): number | undefined => (file === undefined ? undefined : statOf(file)?.ino);
    if (this.#open && (this.#open.inode !== inode() || stampOf(this.#open.raw) !== stamp)) this.close();
    this.#open ??= { ...openSqlite(file ?? ':memory:', stamp), inode: inode() };
    return this.#open.database;
  }

  /** Drops the runs whose folders are gone, and notes those that are new or not sealed. */
  async #scan(database: ResultsDatabase, recheck: boolean): Promise<void> {
    // In this order, a run that another process adds meanwhile is not taken for one that is gone.
    const rows = await database.selectFrom('runs').select(['id', 'seal', 'files']).execute();
    const ids = new Set(this.store.runs.ids());
    const [gone, changed]: [string[], string[]] = [[], []];
    this.#unsettled = new Map([...ids].map((id) => [id, undefined]));
    await forEachPaced(rows, ({ id, seal, files }) => {
      if (!ids.has(id)) gone.push(id);
      else if (recheck && files !== this.#stateOf(id)) changed.push(id);
      else if (seal !== null) this.#unsettled.delete(id);
      else this.#unsettled.set(id, files ?? undefined);
    });
    await remove(database, gone);
    // Without its seal a run is read again, and until then other processes still find it.
    for (const chunk of chunksOf(changed))
      await database.updateTable('runs').set({ seal: null }).where('id', 'in', chunk).execute();
  }

  #stateOf(id: string): string {
    const files =
      this.#folder && [JOURNAL_FILE, 'snapshot.json'].map((name) => `${this.#folder?.root}/runs/${id}/${name}`);
    return JSON.stringify(files?.map(statOf).map((stats) => [stats?.size, stats?.ctimeMs]) ?? 'ended');
  }

  async #add(database: ResultsDatabase, ids: readonly string[], reader: RowReader): Promise<void> {
    let batch: { id: string; state: string; rows: RunRows | undefined }[] = [];
    let size = 0;
    for (const [index, id] of ids.entries()) {
      const state = this.#stateOf(id);
      const rows = await reader.read(id);
      if (rows) rows.run.files = state;
      batch.push({ id, state, rows });
      size += sizeOf(rows);
      if (size < BATCH_ROWS && index < ids.length - 1) continue;
      await insertRuns(
        database,
        batch.flatMap(({ rows }) => rows ?? []),
      );
      await remove(
        database,
        batch.flatMap(({ id, rows }) => (rows ? [] : id)),
      );
      for (const { id, state, rows } of batch) {
        if (rows?.run.seal) this.#unsettled.delete(id);
        else this.#unsettled.set(id, state);
      }
      [batch, size] = [[], 0];
    }
  }
}

async function remove(database: ResultsDatabase, ids: readonly string[]): Promise<void> {
  for (const chunk of chunksOf(ids)) await database.deleteFrom('runs').where('id', 'in', chunk).execute();
}
