import type { Interceptor, Store } from '@benchchain/operations';
import { runsInProgress } from '@benchchain/results';
import { type Actor, Refusal } from '@benchchain/schema';

const MOST_RUNS = 5;

export class TooManyRuns extends Refusal {
  constructor() {
    const message = `Too many requests (429): ${MOST_RUNS} suite runs from this token are still in progress.`;
    super([{ code: 'busy', message, fix: 'Wait for one with get_result, or cancel one with cancel_run.' }]);
  }
}

/** A pipeline's token acts as an assistant over MCP, and has one allowance for both. */
function runsOfToken(store: Store, actor: Actor): number {
  return runsInProgress(store, { ...actor, kind: 'assistant' }) + runsInProgress(store, { ...actor, kind: 'pipeline' });
}

/** Keeps one token from filling the queue of suite runs. */
export function limitSuiteRuns(): Interceptor {
  // A run is counted only once it is queued, so each token's calls take turns.
  const turns = new Map<string, Promise<unknown>>();
  return ({ operation, context: { store, actor } }, next) => {
    if (operation.name !== 'run_suite' || actor.kind === 'person') return next();
    const take = () => (runsOfToken(store, actor) < MOST_RUNS ? next() : Promise.reject(new TooManyRuns()));
    const turn = (turns.get(actor.name) ?? Promise.resolve()).then(take, take);
    turns.set(actor.name, turn);
    return turn;
  };
}
