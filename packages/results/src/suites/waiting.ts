import {
  type Context,
  latestRun,
  launchRun,
  requestStop,
  type Store,
  type Workbench,
  watchRun,
} from '@benchchain/operations';
import { isRefusal, messageOf } from '@benchchain/schema';
import { narrowed } from './request.js';
import { depart, queuedRuns, SILENCE_MS, ticketsOf } from './tickets.js';

const LOOK_MS = 100;

/** Shows that the ticket's process lives. False once the ticket has left the queue. */
function holdPlace(store: Store, id: string): boolean {
  const ticket = ticketsOf(store).get(id);
  if (!ticket || Date.now() - ticket.seen_at < SILENCE_MS / 10) return ticket !== undefined;
  return store.state.transaction(() => {
    const waiting = ticketsOf(store).get(id) !== undefined;
    if (waiting) ticketsOf(store).put(id, { ...ticket, seen_at: Date.now() });
    return waiting;
  });
}

async function wait(workbench: Workbench, id: string): Promise<void> {
  const { store } = workbench;
  for (; holdPlace(store, id); await store.state.nextChange(LOOK_MS)) {
    const [first] = queuedRuns(store);
    if (first?.id !== id || store.runs.active()) continue;
    const context: Context = { ...workbench, actor: first.actor, signal: undefined };
    try {
      // What is ready, and everything else that a run is checked for, is decided when it starts.
      const run_id = await launchRun(context, (await narrowed(context, first.request, first.ready_only)).request);
      if (!depart(store, id, { state: 'started', run_id }) && latestRun(store)?.id === run_id)
        requestStop(context, 'it was cancelled as it started');
      await watchRun(context, Number.POSITIVE_INFINITY, (live) => live.id !== run_id);
    } catch (error) {
      if (!(isRefusal(error) && error.temporary)) depart(store, id, { state: 'refused', reason: messageOf(error) });
    }
  }
}

/** Waits in this process for a queued run's turn, and conducts it. `stopOwnedRuns` cancels it. */
export function runWhenDue(workbench: Workbench, id: string): Promise<void> {
  const waiter = {
    stop: (reason: string): void =>
      void depart(workbench.store, id, { state: 'cancelled', reason: `It was stopped: ${reason}.` }),
    finished: wait(workbench, id),
  };
  workbench.owned.add(waiter);
  const release = (): void => void workbench.owned.delete(waiter);
  waiter.finished.then(release, release);
  return waiter.finished;
}
