import { type Change, describeSubject, subjectOf } from '@benchchain/chain';
import {
  type Collection,
  historyDetails,
  historyEntries,
  historyKey,
  type Interceptor,
  type Reply,
  type State,
  withNotice,
} from '@benchchain/operations';
import { abortable, listed, messageOf, plural } from '@benchchain/schema';
import { LEDGER_FILE, Ledger, type UnmarkedChange } from './ledger.js';

const LARGEST_ENTRY = 256 * 1024;
const MARK_LIMIT_MS = 10_000;
const MOST_LISTED = 10;

export type ChangeToMark = UnmarkedChange & { changes: Change[] };

export interface HostMarkerOptions {
  /** Marks a change in the outside system, or throws. It can be asked twice for one change. */
  mark(change: ChangeToMark, signal: AbortSignal): Promise<void>;
  /** The path of the ledger, usually `() => workspace.files.local(LEDGER_FILE)`. */
  ledger(): string;
}

/**
 * Has each change by an assistant marked in a system of the host's own, such as a tracker. That second write can
 * fail: the change then stands, the answer says so, and the ledger keeps the entry until marking works again.
 */
export function hostMarker({ mark, ledger: file }: HostMarkerOptions): Interceptor {
  async function markAndClose(change: ChangeToMark, ledger: Ledger): Promise<void> {
    const signal = AbortSignal.timeout(MARK_LIMIT_MS);
    await abortable(mark(change, signal), signal);
    ledger.update((open) => open.filter(({ history_id }) => history_id !== change.history_id));
  }

  async function markAll(state: State, ledger: Ledger): Promise<string[]> {
    const fresh = enterNewChanges(state, ledger);
    const notes: string[] = [];
    for (const change of fresh) {
      await markAndClose(change, ledger).catch((error) => void notes.push(noteOn(change, error)));
    }
    if (fresh.length === 0 || notes.length > 0) return notes;
    // Marking works, so the open entries get another try. One that fails again stays.
    for (const { changes, ...entry } of ledger.read()) {
      if (changes) await markAndClose({ ...entry, changes }, ledger).catch(() => {});
    }
    return [];
  }

  return async ({ operation, context: { actor, store } }, next) => {
    const ledger = new Ledger(file, store.state);
    if (operation.name === 'about') return withOpenEntries(await next(), ledger);
    if (actor.kind !== 'assistant' || operation.effect === 'read') return next();
    startCounting(store.state);
    const reply = await next();
    const notes = await markAll(store.state, ledger).catch((error) => [
      `NOTE: what you changed stands, but was not marked in the host's system: ${messageOf(error)}.`,
    ]);
    return notes.reduce(withNotice, reply);
  };
}

const cursorIn = (state: State): Collection<number> => state.collection<number>('host-marker');

/** Changes from before the host had a marker are not its business. */
function startCounting(state: State): void {
  state.transaction(() => {
    if (cursorIn(state).get('entered') !== undefined) return;
    const [newest] = historyEntries(state).scan({ reverse: true });
    cursorIn(state).put('entered', newest?.[1].id ?? 0);
  });
}

/** Enters changes in the ledger before they are marked, so that a process that dies in between loses none. */
function enterNewChanges(state: State, ledger: Ledger): ChangeToMark[] {
  return state.transaction(() => {
    const fresh: ChangeToMark[] = [];
    const after = historyKey(cursorIn(state).get('entered') ?? 0);
    for (const [key, { id, at, actor, operation }] of historyEntries(state).scan({ after })) {
      cursorIn(state).put('entered', id);
      if (actor.kind !== 'assistant') continue;
      const changes = historyDetails(state).get(key)?.changes ?? [];
      fresh.push({ history_id: id, at, assistant: actor.name, operation, touched: changes.map(subjectOf), changes });
    }
    if (fresh.length > 0) ledger.update((open) => [...open, ...fresh.map(keepable)]);
    return fresh;
  });
}

function keepable(change: ChangeToMark): UnmarkedChange {
  return JSON.stringify(change.changes).length > LARGEST_ENTRY ? { ...change, changes: undefined } : change;
}

function noteOn(change: ChangeToMark, error: unknown): string {
  const then = keepable(change).changes
    ? 'It is tried again after the next change.'
    : 'It is too big to keep, so a person has to mark it by hand.';
  const what = listed(change.touched.map(describeSubject), MOST_LISTED);
  return `NOTE: written, but not marked in the host's system (${messageOf(error)}): ${what}. The change stands, so do not repeat it. ${then}`;
}

function withOpenEntries(reply: Reply, ledger: Ledger): Reply {
  let open: UnmarkedChange[];
  try {
    open = ledger.read();
  } catch (error) {
    return withNotice(reply, `NOTE: ${messageOf(error)}.`);
  }
  const unmarked = open.slice(0, MOST_LISTED).map(({ history_id, touched, changes }) => ({
    history_id,
    touched: listed(touched.map(describeSubject), 3),
    by_hand: !changes,
  }));
  const lines = unmarked.map(
    (entry) => `${entry.history_id}: ${entry.touched}${entry.by_hand ? ' (mark by hand)' : ''}`,
  );
  const heading = `${plural(open.length, 'change')} not marked in the host's system (${LEDGER_FILE}).`;
  return {
    fields: { ...reply.fields, unmarked, unmarked_total: open.length },
    text: [reply.text, heading, ...lines].join('\n'),
  };
}
