import {
  type Change,
  describeChange,
  type FileContent,
  type FileWrite,
  type Subject,
  subjectOf,
  textOf,
} from '@benchchain/chain';
import { type Actor, hashOf } from '@benchchain/schema';
import type { Collection, State, StateWrite } from '../store.js';

const ENTRIES = 'history';
const DETAILS = 'history-details';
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
}

/** How to get a file's earlier bytes back from its later ones. */
export interface FileUndo {
  path: string;
  /** Null where the commit deleted the file. */
  after_hash: string | null;
  /** Null where the commit created it. For text, `length` characters from `start` were `text`. */
  undo: { start: number; length: number; text: string } | { base64: string } | null;
}

export interface HistoryDetail {
  changes: Change[];
  files: FileUndo[];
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

export function historySubjects(state: State, id: number): Subject[] {
  return historyDetails(state).get(historyKey(id))?.changes.map(subjectOf) ?? [];
}

/** The next entry, and the writes that record it. Call it while holding the write lock. */
export function nextHistoryEntry(
  state: State,
  about: Pick<HistoryEntry, 'at' | 'actor' | 'operation'>,
  { changes, events, writes }: { changes: Change[]; events: string[]; writes: readonly FileWrite[] },
): { entry: HistoryEntry; state: StateWrite[] } {
  const [last] = historyEntries(state).scan({ reverse: true });
  const id = (last?.[1].id ?? 0) + 1;
  const entry: HistoryEntry = {
    id,
    ...about,
    changes: [...changes.slice(0, MOST_LISTED).map(describeChange), ...events].slice(0, MOST_LISTED),
    count: changes.length + events.length,
  };
  const detail: HistoryDetail = { changes, files: writes.map(undoOf) };
  const key = historyKey(id);
  return {
    entry,
    state: [
      { collection: ENTRIES, key, value: entry },
      { collection: DETAILS, key, value: detail },
    ],
  };
}

function undoOf({ path, before, after }: FileWrite): FileUndo {
  const after_hash = after === undefined ? null : hashOf(after);
  if (before === undefined) return { path, after_hash, undo: null };
  if (typeof before !== 'string' && typeof after !== 'string')
    return { path, after_hash, undo: { base64: toBase64(before) } };
  const [old, now] = [textOf(before), textOf(after ?? '')];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old.charCodeAt(start) === now.charCodeAt(start)) start++;
  let tail = 0;
  while (start + tail < shorter && old.charCodeAt(old.length - 1 - tail) === now.charCodeAt(now.length - 1 - tail))
    tail++;
  return {
    path,
    after_hash,
    undo: { start, length: now.length - start - tail, text: old.slice(start, old.length - tail) },
  };
}

/** A file as it was before a commit, given what the commit left in it. */
export function undoFile({ undo }: FileUndo, after: FileContent | undefined): FileContent | undefined {
  if (!undo) return undefined;
  if ('base64' in undo) return Uint8Array.from(atob(undo.base64), (character) => character.charCodeAt(0));
  const now = textOf(after ?? '');
  return now.slice(0, undo.start) + undo.text + now.slice(undo.start + undo.length);
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
