/** JSON values, ordered by key. */
export interface Rows<T> {
  get(key: string): T | undefined;
  put(key: string, value: T): void;
  delete(key: string): void;
  scan(options?: { reverse?: boolean }): Iterable<[key: string, value: T]>;
  count(): number;
}

/** Where a queue is kept. A Benchchain store's `state` is one. */
export interface QueueStorage {
  collection<T>(name: string): Rows<T>;
}

export function memoryStorage(): QueueStorage {
  const collections = new Map<string, Map<string, unknown>>();
  return {
    collection<T>(name: string): Rows<T> {
      const rows = (collections.get(name) ?? new Map()) as Map<string, T>;
      collections.set(name, rows);
      return {
        get: (key) => rows.get(key),
        put: (key, value) => void rows.set(key, value),
        delete: (key) => void rows.delete(key),
        count: () => rows.size,
        scan: (options) => inKeyOrder(rows, options?.reverse),
      };
    },
  };
}

/** Reads `storage` as if the writes had been made, and hands them to `write`, for a commit to make them. */
export function bufferedStorage(
  storage: QueueStorage,
  write: (write: { collection: string; key: string; value: unknown }) => void,
): QueueStorage {
  const buffer = memoryStorage();
  return {
    collection<T>(collection: string): Rows<T> {
      const stored = storage.collection<T>(collection);
      const pending = buffer.collection<{ value?: T }>(collection);
      const put = (key: string, value?: T): void => {
        pending.put(key, { value });
        write({ collection, key, value });
      };
      const merged = (): Map<string, T> => {
        const rows = new Map(stored.scan());
        for (const [key, { value }] of pending.scan()) {
          if (value === undefined) rows.delete(key);
          else rows.set(key, value);
        }
        return rows;
      };
      return {
        put,
        get: (key) => (pending.get(key) ? pending.get(key)?.value : stored.get(key)),
        delete: (key) => put(key),
        count: () => merged().size,
        scan: (options) => inKeyOrder(merged(), options?.reverse),
      };
    },
  };
}

function inKeyOrder<T>(rows: ReadonlyMap<string, T>, reverse = false): [string, T][] {
  return [...rows].sort(([a], [b]) => (a < b === reverse ? 1 : -1));
}
