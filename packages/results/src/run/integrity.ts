import type { RunStore } from '@benchchain/operations';
import type { RunHeader } from '@benchchain/schema';
import { checkChain, JOURNAL_FILE } from '@benchchain/workspace';
import { sha256 } from './sha256.js';

export interface Integrity {
  /** The journal's last hash, which stands for all of the run. Absent until the run has ended. */
  seal?: string;
  /** Why the run cannot be trusted. */
  problem?: string;
}

export function integrityOf(runs: RunStore, id: string, header: RunHeader): Integrity {
  const journal = runs.read(id, JOURNAL_FILE);
  // A store that keeps no journal file has no chain to check.
  if (!journal) return {};
  const { sealed, brokenAt, head } = checkChain(journal);
  if (brokenAt !== undefined) return { problem: `Its journal was edited at or before line ${brokenAt}.` };
  if (header.id !== id) return { problem: `Its folder holds the journal of another run, ${header.id}.` };
  if (sha256(runs.read(id, 'snapshot.json') ?? '') !== header.definitions_hash)
    return { problem: 'Its snapshot.json is missing, or is not the one that ran.' };
  return { seal: sealed ? head : undefined };
}
