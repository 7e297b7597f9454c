import type { Change, Model } from '@benchchain/chain';
import { changesSince, readSnapshot, readSummary, type Store } from '@benchchain/operations';
import { type CaseResult, latestResults } from '@benchchain/results';
import { bindingsChanged, type Cause } from './causes.js';

/** What runs show of edits by hand or by git, which the history does not have. */
export interface Unrecorded {
  /** The differences from the last run before the time. */
  changes: Change[];
  /** What each bench now serves differently than in its last real run before the time. */
  bindings: Cause[];
  /** The cases that no longer do what they did in a real run. */
  stale: Cause[];
  /** How many cases have no real result from before the time to compare with. */
  unverified: number;
}

/** `recorded` has the ids of the history entries since then, whose subjects may have been edited by hand as well. */
export async function unrecordedSince(store: Store, at: string, recorded: ReadonlySet<number>): Promise<Unrecorded> {
  const model = await store.model();
  const cases = model
    .all('procedure')
    .flatMap(({ name: procedure, cases: own = [] }) => own.map(({ name }) => ({ procedure, name })));
  const [earlier, latest] = [await latestResults(store, cases, { until: at }), await latestResults(store, cases)];
  const stale = cases.flatMap((item, index): Cause[] => {
    const result = [latest[index], earlier[index]].find((candidate) => candidate?.stale);
    return result ? [{ kind: 'case', ...item, run: result.run_id }] : [];
  });
  const run = store.runs.ids().findLast((id) => readSummary(store.runs, id).started_at <= at);
  const changes = run === undefined ? [] : (await changesSince({ store }, run)).changes;
  return {
    changes: changes.filter(({ history_ids: ids }) => ids.length === 0 || ids.some((id) => recorded.has(id))),
    bindings: rebound(store, model, earlier),
    stale,
    unverified: earlier.filter((result) => !result).length,
  };
}

function rebound({ runs }: Store, model: Model, results: readonly (CaseResult | undefined)[]): Cause[] {
  const inOrder = results.filter((result) => result !== undefined).sort((a, b) => a.at.localeCompare(b.at));
  const lastRuns = new Map(inOrder.flatMap(({ bench, run_id }) => (bench ? [[bench, run_id]] : [])));
  return [...lastRuns].flatMap(([name, run]) => {
    const bench = model.get('bench', name);
    return bench ? bindingsChanged(name, readSnapshot(runs, run).bench, bench) : [];
  });
}
