import type { RunStore } from '@benchchain/operations';
import type { RunSealed, RunStarted } from '@benchchain/schema';
import { type ChainCheck, checkChain, JOURNAL_FILE, journalLines } from '@benchchain/workspace';
import { forEachPaced } from '../pace.js';
import { sha256 } from './sha256.js';

export interface Integrity {
  /** The journal's last hash, which stands for all of the run. Absent until the run has ended. */
  seal?: string;
  /** The hashes of the files that the seal covers. */
  files?: RunSealed['files'];
  /** Why the run cannot be trusted. */
  problem?: string;
  /** Where the problem lies, if not in the journal. */
  file?: string;
}

export async function integrityOf(runs: RunStore, id: string): Promise<Integrity> {
  const journal = runs.read(id, JOURNAL_FILE);
  // A store that keeps no journal file has no chain to check.
  if (!journal) return {};
  let chain: ChainCheck = { sealed: false };
  await forEachPaced(checkChain(journal), (soFar) => {
    chain = soFar;
  });
  const { sealed, brokenAt, head } = chain;
  if (brokenAt !== undefined) return { problem: `Its journal was edited at or before line ${brokenAt}.` };
  const [first] = journalLines(journal);
  if (first === undefined) return {};
  const header: RunStarted = JSON.parse(first);
  if (header.id !== id) return { problem: `Its folder holds the journal of another run, ${header.id}.` };
  if (sha256(runs.read(id, 'snapshot.json') ?? '') !== header.definitions_hash)
    return { problem: 'Its snapshot.json is missing, or is not the one that ran.', file: 'snapshot.json' };
  if (!sealed) return {};
  const [last = ''] = journalLines(journal.subarray(journal.lastIndexOf(10, -2) + 1));
  return { seal: head, files: (JSON.parse(last) as RunSealed).files };
}
