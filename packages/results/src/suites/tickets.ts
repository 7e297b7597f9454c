import { type Collection, latestRun, type RunRequest, type Store } from '@benchchain/operations';
import { type Actor, quote, refuse } from '@benchchain/schema';

/** A suite run that waits its turn. */
export interface Ticket {
  id: string;
  request: RunRequest;
  ready_only: boolean;
  actor: Actor;
  /** When the process that waits with it last showed that it lives. */
  seen_at: number;
}

/** What became of a ticket. */
export type Departure = { state: 'started'; run_id: string } | { state: 'cancelled' | 'refused'; reason: string };

/** A ticket whose process has been silent this long no longer holds up the others. */
export const SILENCE_MS = 30_000;

const ABANDONED: Departure = { state: 'cancelled', reason: 'The process that queued it has ended.' };

export function ticketsOf({ state }: Store): Collection<Ticket> {
  return state.collection<Ticket>('queued-runs');
}

function departures({ state }: Store): Collection<Departure> {
  return state.collection<Departure>('dequeued-runs');
}

/** Takes a ticket out of the queue. False where it had left already. */
export function depart(store: Store, id: string, departure: Departure): boolean {
  return store.state.transaction(() => {
    if (!ticketsOf(store).get(id)) return false;
    ticketsOf(store).delete(id);
    departures(store).put(id, departure);
    return true;
  });
}

/** The runs that wait, first in turn first. */
export function queuedRuns(store: Store): Ticket[] {
  return [...ticketsOf(store).scan()].flatMap(([id, ticket]) => {
    if (Date.now() - ticket.seen_at < SILENCE_MS) return [ticket];
    depart(store, id, ABANDONED);
    return [];
  });
}

/** Undefined for an id that was never queued. */
export function ticketState(store: Store, id: string): Departure | { state: 'queued'; position: number } | undefined {
  const position = queuedRuns(store).findIndex((ticket) => ticket.id === id) + 1;
  return position > 0 ? { state: 'queued', position } : departures(store).get(id);
}

export function recordedIdOf(store: Store, id: string): string {
  const ticket = ticketState(store, id);
  if (!ticket || ticket.state === 'started') return ticket?.run_id ?? id;
  return refuse('not-found', `Run ${quote(id)} has no record: it is ${ticket.state}.`, 'get_result says more.');
}

export function sameActor(a: Actor, b: Actor): boolean {
  return a.kind === b.kind && a.name === b.name;
}

/** How many runs that this actor started are queued or going. */
export function runsInProgress(store: Store, actor: Actor): number {
  const live = latestRun(store);
  const going = live && !live.outcome ? [live.started_by] : [];
  return [...going, ...queuedRuns(store).map((ticket) => ticket.actor)].filter((by) => sameActor(by, actor)).length;
}
