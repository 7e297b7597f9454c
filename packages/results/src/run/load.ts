import type { Snapshot } from '@benchchain/chain';
import { type RunStore, readRecord, readSnapshot, type Store } from '@benchchain/operations';
import { headerOf, type RunRecord, RunRecorder, recordOf } from '@benchchain/runner';
import { type RunEvent, refuse } from '@benchchain/schema';
import { forEachPaced } from '../pace.js';
import { type Integrity, integrityOf } from './integrity.js';

/** A run as it is on record, sensitive values included. */
export interface LoadedRun {
  record: RunRecord;
  snapshot: Snapshot;
  integrity: Integrity;
}

interface Follower {
  recorder: RunRecorder;
  snapshot: Snapshot;
  next: number;
}

/** The run that is going is read on from where the last call stopped. */
const followers = new WeakMap<Store, Follower>();

/** `readRecord`, without holding up the process. */
export async function readRecordPaced(runs: RunStore, id: string): Promise<RunRecord> {
  const events: RunEvent[] = [];
  await forEachPaced(runs.events(id), (event) => events.push(event));
  // Where there is no record, readRecord refuses.
  return recordOf(events) ?? readRecord(runs, id);
}

export async function loadRun(store: Store, id: string, going: boolean): Promise<LoadedRun> {
  const { runs } = store;
  if (!going) {
    if (followers.get(store)?.recorder.record.header.id === id) followers.delete(store);
    const record = await readRecordPaced(runs, id);
    const integrity = await integrityOf(runs, id);
    return { record, integrity, snapshot: snapshotOf(store, id, integrity) };
  }
  let follower = followers.get(store);
  if (follower?.recorder.record.header.id !== id) follower = undefined;
  const { events, next } = runs.tail(id, follower?.next ?? 0);
  if (!follower) {
    const [first] = events;
    if (first?.type !== 'run_started') return refuse('busy', `Run ${id} is just starting.`, 'Ask again.');
    follower = { recorder: new RunRecorder(headerOf(first)), snapshot: readSnapshot(runs, id), next };
    followers.set(store, follower);
  }
  for (const event of events) follower.recorder.add(event);
  follower.next = next;
  return { record: follower.recorder.record, snapshot: follower.snapshot, integrity: {} };
}

function snapshotOf({ runs }: Store, id: string, { problem }: Integrity): Snapshot {
  try {
    return readSnapshot(runs, id);
  } catch (error) {
    if (!problem) throw error;
    // Without it, nothing says which of the run's values are sensitive.
    return refuse('findings', `Run ${id} cannot be shown. ${problem}`, 'Restore its folder from a copy.');
  }
}
