import { countsAsDone } from '@benchchain/dryrun';
import { refuse, sameData } from '@benchchain/schema';
import type { Collection, Store } from '../store.js';
import type { Context } from '../workbench.js';
import { type LiveRun, latestRun } from './live.js';
import { readSummary } from './recorded.js';
import type { RunRequest } from './request.js';
import { launchRun } from './start.js';

interface Started {
  id: string;
  request: RunRequest;
}

const started = ({ state }: Store): Collection<Started> => state.collection('dry-run');

/** A client that timed out and asks for the same again joins its run. Another part or selection is another run. */
export async function startOrJoin(context: Context, request: RunRequest): Promise<'started' | 'joined'> {
  const { store } = context;
  const [live, last] = [latestRun(store), started(store).get('latest')];
  if (live && !live.outcome && !live.stop && live.id === last?.id && sameData(last.request, request)) return 'joined';
  started(store).put('latest', { id: await launchRun(context, request), request });
  return 'started';
}

/** The latest run. The dry-run tools never touch a real one, whatever the person who started it allowed. */
export function rehearsal({ store }: Context): LiveRun | undefined {
  const live = latestRun(store);
  if (live?.mode === 'real' && !live.outcome)
    refuse('forbidden', 'A real run is going, and the dry-run tools do not reach it.');
  return live;
}

/**
 * The run that the caller means, where a later one has taken its place. An assistant whose dry run a person
 * cancelled, to run something themselves, must not take that run's verdict for its own.
 */
export function supersededRun({ store, actor }: Context, named: string | undefined): LiveRun | undefined {
  const live = latestRun(store);
  const foreign = actor.kind === 'assistant' && live?.mode !== 'dry' && live?.started_by.kind !== 'assistant';
  const id = named ?? (foreign ? started(store).get('latest')?.id : undefined);
  if (id === undefined || id === live?.id) return undefined;
  if (named === undefined && !store.runs.read(id, 'snapshot.json')) return undefined;
  const { mode, procedures, started_by, outcome, total, cases } = readSummary(store.runs, id);
  const progress = { done: cases.filter((item) => countsAsDone(item.outcome)).length, total };
  return { id, mode, procedures, started_by, allow_remote_answers: false, progress, outcome };
}
