import { type Snapshot, textOf } from '@benchchain/chain';
import { type RunRecord, type RunSummary, recordOf, redactRecord, SUMMARY_FILE, summaryOf } from '@benchchain/runner';
import { quote, refuse } from '@benchchain/schema';
import type { RunStore } from '../store.js';

function missing(id: string): never {
  return refuse('not-found', `There is no run ${quote(id)}.`, 'list_runs names them.');
}

/** A run as its journal has it. One that is still going reads as `interrupted`; `RunStore.active` tells them apart. */
export function readRecord(runs: RunStore, id: string): RunRecord {
  return recordOf(runs.events(id)) ?? missing(id);
}

/** From `run.json`, or from the journal where the run never got to write that. */
export function readSummary(runs: RunStore, id: string): RunSummary {
  const written = runs.read(id, SUMMARY_FILE);
  return written ? JSON.parse(textOf(written)) : summaryOf(redactRecord(readRecord(runs, id), readSnapshot(runs, id)));
}

export function readSnapshot(runs: RunStore, id: string): Snapshot {
  return JSON.parse(textOf(runs.read(id, 'snapshot.json') ?? missing(id)));
}
