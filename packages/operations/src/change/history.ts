import { type Change, describeChange, type FileWrite, type Loosening, subjectKey } from '@benchchain/chain';
import { type Actor, refuse } from '@benchchain/schema';
import type { Collection, State, StateWrite } from '../store.js';
import { type FileUndo, undoOf } from './undo.js';

const ENTRIES = 'history';
const DETAILS = 'history-details';
const TOUCHED = 'history-touched';
const MOST_LISTED = 10;

export interface HistoryEntry {
  /** Counts from 1. */
  id: number;
  at: string;
  actor: Actor;
  operation: string;
  /** The first few changes, in words. */
  changes: string[];
  /** How many there were. */
  count: number;
  /** How many limits it loosened and checks it removed. */
  loosened?: number;
}

export interface HistoryDetail {
  changes: Change[];
  files: FileUndo[];
  loosened: Loosening[];
  keeps_meaning: boolean;
}

export function historyKey(id: number): string {
  return String(id).padStart(12, '0');
}

export function historyEntries(state: State): Collection<HistoryEntry> {
  return state.collection(ENTRIES);
}

export function historyDetails(state: State): Collection<HistoryDetail> {
  return state.collection(DETAILS);
}

export function requireHistory(state: State, id: number): { entry: HistoryEntry; detail: HistoryDetail } {
  const [entry, detail] = [historyEntries(state).get(historyKey(id)), historyDetails(state).get(historyKey(id))];
  return entry && detail
    ? { entry, detail }
    : refuse('not-found', `There is no history entry ${id}.`, 'history lists them.');
}

/** For each entry, the `subjectKey` of all it changed, under the old name and the new. Far smaller than its detail. */
export function historyTouched(state: State): Collection<string[]> {
  return state.collection(TOUCHED);
}

/** The next entry, and the writes that record it. Call it while holding the write lock. */
export function nextHistoryEntry(
  state: State,
  about: Pick<HistoryEntry, 'at' | 'actor' | 'operation'>,
  { events, writes, ...given }: Omit<HistoryDetail, 'files'> & { events: string[]; writes: readonly FileWrite[] },
): { entry: HistoryEntry; state: StateWrite[] } {
  const { changes, loosened } = given;
  const [last] = historyEntries(state).scan({ reverse: true });
  const id = (last?.[1].id ?? 0) + 1;
  const entry: HistoryEntry = {
    id,
    ...about,
    changes: [...changes.slice(0, MOST_LISTED).map(describeChange), ...events].slice(0, MOST_LISTED),
    count: changes.length + events.length,
    loosened: loosened.length || undefined,
  };
  const detail: HistoryDetail = { ...given, files: writes.map(undoOf) };
  const touched = new Set(
    changes.flatMap(({ before, after }) => [before, after].flatMap((item) => (item ? subjectKey(item) : []))),
  );
  const key = historyKey(id);
  return {
    entry,
    state: [
      { collection: ENTRIES, key, value: entry },
      { collection: DETAILS, key, value: detail },
      { collection: TOUCHED, key, value: [...touched] },
    ],
  };
}
