import { bytesOf, type FileContent, Model, textOf } from '@benchchain/chain';
import { hashOf, type RunEvent } from '@benchchain/schema';
import { Notifier } from './notifier.js';
import type { Collection, Commit, RunStore, State, Store } from './store.js';

export interface MemoryStore extends Store {
  /** The tracked files as they are now, by path. */
  readonly contents: ReadonlyMap<string, FileContent>;
}

/** A store that lives in memory: for tests, for a browser, and as a pattern for a store of your own. */
export function memoryStore(files: Readonly<Record<string, string>> = {}): MemoryStore {
  const contents = new Map<string, FileContent>(Object.entries(files));
  const model = Model.fromFiles(files);
  const state = memoryState();
  const commit = (change: Commit): void => {
    for (const { path, after } of change.writes) {
      if (after === undefined) contents.delete(path);
      else contents.set(path, after);
      model.setFile(path, after === undefined ? undefined : textOf(after));
    }
    applyStateWrites(state, change.state);
  };
  return {
    contents,
    state,
    runs: memoryRuns(),
    model: async () => model,
    transact: async (work) => work(model, commit),
    files: {
      read: (path) => bytesIfAny(contents.get(path)),
      list: (folder) => [...contents.keys()].filter((path) => path.startsWith(`${folder}/`)),
    },
  };
}

export function applyStateWrites(state: State, writes: Commit['state']): void {
  state.transaction(() => {
    for (const { collection, key, value } of writes) {
      if (value === undefined) state.collection(collection).delete(key);
      else state.collection(collection).put(key, value);
    }
  });
}

function bytesIfAny(content: FileContent | undefined): Uint8Array | undefined {
  return content === undefined ? undefined : bytesOf(content);
}

function memoryState(): State {
  const collections = new Map<string, Map<string, string>>();
  const notifier = new Notifier();
  let undo: (() => void)[] | undefined;
  return {
    nextChange: (ms) => notifier.next(ms),
    transaction(work) {
      if (undo) return work();
      undo = [];
      try {
        return work();
      } catch (error) {
        for (const step of undo.reverse()) step();
        throw error;
      } finally {
        undo = undefined;
      }
    },
    collection<T>(name: string): Collection<T> {
      const rows = collections.get(name) ?? new Map<string, string>();
      collections.set(name, rows);
      const assign = (key: string, json: string | undefined): unknown =>
        json === undefined ? rows.delete(key) : rows.set(key, json);
      const write = (key: string, json: string | undefined): void => {
        const old = rows.get(key);
        undo?.push(() => assign(key, old));
        assign(key, json);
        notifier.notify();
      };
      const get = (key: string): T | undefined => (rows.has(key) ? JSON.parse(rows.get(key) as string) : undefined);
      return {
        get,
        put: (key, value) => write(key, JSON.stringify(value)),
        delete: (key) => write(key, undefined),
        count: () => rows.size,
        scan({ after, reverse } = {}) {
          const keys = [...rows.keys()]
            .sort()
            .filter((key) => after === undefined || (reverse ? key < after : key > after));
          return (reverse ? keys.reverse() : keys).map((key) => [key, get(key) as T]);
        },
      };
    },
  };
}

function memoryRuns(): RunStore {
  const runs = new Map<string, { events: RunEvent[]; files: Map<string, FileContent> }>();
  let active: string | undefined;
  return {
    active: () => active,
    ids: () => [...runs.keys()],
    events: (id) => runs.get(id)?.events ?? [],
    tail(id, from) {
      const events = runs.get(id)?.events.slice(from) ?? [];
      return { events, next: from + events.length };
    },
    read: (id, name) => bytesIfAny(runs.get(id)?.files.get(name)),
    begin(id, { snapshot, pictures }) {
      const events: RunEvent[] = [];
      const files = new Map<string, FileContent>([['snapshot.json', snapshot], ...Object.entries(pictures)]);
      runs.set(id, { events, files });
      active = id;
      return {
        snapshotHash: hashOf(snapshot),
        append: (event) => void events.push(event),
        flush() {},
        writeFile: (name, content) => void files.set(name, content),
        close() {
          active = undefined;
        },
      };
    },
  };
}
