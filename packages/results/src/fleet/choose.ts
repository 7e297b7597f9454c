import type { Store } from '@benchchain/operations';
import { Flag, refuse } from '@benchchain/schema';
import { type Source, withIndex } from '../database/source.js';
import { namesOf } from '../run/names.js';

export interface ResultsOptions {
  /** The PostgreSQL that stations share, as a connection URL. A caller can never name one. */
  fleetUrl?: string;
  /** For a host that exits after each call: starts a process that calls `runWhenDue` with this id. */
  waitElsewhere?(ticketId: string): Promise<void>;
}

export const fleetKey = { fleet: Flag.optional().describe('Ask about all stations') };

/** Runs `work` on the fleet's database where its options are given, and otherwise on the store's own runs. */
export async function withSource<T>(
  store: Store,
  fleet: ResultsOptions | false | undefined,
  work: (source: Source) => Promise<T>,
): Promise<T> {
  if (!fleet) return withIndex(store, work);
  const { withFleet } = await import('./postgres.js');
  return withFleet(requireFleetUrl(fleet), (database) => work({ database, names: namesOf(store) }));
}

export function requireFleetUrl({ fleetUrl }: ResultsOptions): string {
  return (
    fleetUrl ||
    refuse('unavailable', 'No fleet database is set up.', 'Set BENCHCHAIN_FLEET_URL to its postgres:// URL.')
  );
}
