import type { Names } from '@benchchain/chain';
import type { Store } from '@benchchain/operations';
import { namesOf } from '../run/names.js';
import type { Freshness, LocalIndex } from './local-index.js';
import type { ResultsDatabase } from './tables.js';

/** What every query takes: the local index or a fleet's database, and how to follow renames. */
export interface Source {
  database: ResultsDatabase;
  names: Names;
}

const indexes = new WeakMap<Store, LocalIndex>();

/** Runs `work` on a store's own runs. Calls take turns, so `work` must not call this again. */
export async function withIndex<T>(
  store: Store,
  work: (source: Source) => Promise<T>,
  freshness?: Freshness,
): Promise<T> {
  const { LocalIndex } = await import('./local-index.js');
  const index = indexes.get(store) ?? new LocalIndex(store);
  indexes.set(store, index);
  return index.use((database) => work({ database, names: namesOf(store) }), freshness);
}

/** Lets go of the index file. The next query opens it again. */
export function closeIndex(store: Store): void {
  indexes.get(store)?.close();
}
