import type { Model } from '@benchchain/chain';
import {
  type Context,
  defineOperation,
  latestRun,
  launchRun,
  planRun,
  RunRequest,
  requestStop,
} from '@benchchain/operations';
import {
  Flag,
  isRefusal,
  isSimulated,
  listed,
  plural,
  quote,
  refuse,
  refuseAll,
  Title,
  timeOrderedId,
} from '@benchchain/schema';
import * as z from 'zod';
import type { ResultsOptions } from '../fleet/choose.js';
import { narrowed } from './request.js';
import { depart, queuedRuns, sameActor, ticketState, ticketsOf } from './tickets.js';
import { runWhenDue } from './waiting.js';

const toolset = 'suites';
const MOST_QUEUED = 50;
const MOST_LISTED = 10;

/** A real bench is never taken unless it is named. */
function defaultBench(model: Model): string {
  const simulated = model
    .all('bench')
    .filter(isSimulated)
    .map(({ name }) => name);
  if (simulated.length === 1) return simulated[0] as string;
  return simulated.length === 0
    ? refuse('invalid', 'There is no simulated bench.', 'Name a bench, or rehearse with start_dry_run.')
    : refuse('invalid', 'Several benches are simulated.', `Name one of ${listed(simulated)}.`);
}

async function startIfFree(context: Context, request: RunRequest): Promise<string | undefined> {
  if (queuedRuns(context.store).length > 0 || context.store.runs.active()) return undefined;
  return launchRun(context, request).catch((error) => {
    if (isRefusal(error) && error.temporary) return undefined;
    throw error;
  });
}

async function enqueue(
  context: Context,
  request: RunRequest,
  ready_only: boolean,
  options: ResultsOptions,
): Promise<string> {
  const { store, actor, clock, launch } = context;
  if (launch && !options.waitElsewhere)
    refuse('busy', 'A run is going, and this host cannot wait.', 'Try again once it has ended.');
  if (queuedRuns(store).length >= MOST_QUEUED)
    refuse('busy', `${MOST_QUEUED} runs are queued already.`, 'Wait, or cancel some.');
  const id = `q${timeOrderedId(clock)}`;
  ticketsOf(store).put(id, { id, request, ready_only, actor, seen_at: Date.now() });
  if (launch) await options.waitElsewhere?.(id);
  else void runWhenDue(context, id).catch(() => {});
  return id;
}

export const runSuite = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'run_suite',
    toolset,
    description:
      'Start a suite on a bench, or queue it behind the run that is going; then call get_result. An assistant can use only simulated benches. ready_only leaves out test cases that are unreviewed or have findings.',
    effect: 'run',
    input: RunRequest.pick({
      bench: true,
      serial: true,
      part: true,
      release: true,
      labels: true,
      unattended: true,
    }).extend({
      suite: Title,
      ready_only: Flag.optional(),
    }),
    async run({ ready_only = false, ...given }, context) {
      const model = await context.store.model();
      const bench = given.bench ?? defaultBench(model);
      const wanted: RunRequest = {
        ...given,
        bench,
        ...(context.actor.kind === 'assistant' && { answered_by: 'assistant' }),
      };
      const { request, left_out } = await narrowed(context, wanted, ready_only);
      const about = {
        suite: given.suite,
        bench,
        left_out: left_out.slice(0, MOST_LISTED),
        left_out_total: left_out.length,
      };
      const started = await startIfFree(context, request);
      if (started) return { run_id: started, state: 'running' as const, position: undefined, ...about };
      // A run that would be refused now is refused now, and not after it has waited.
      const plan = planRun(model, request, context);
      refuseAll((await Promise.all(context.gates.map((gate) => gate(plan, context)))).flat());
      const run_id = await enqueue(context, wanted, ready_only, options);
      const position = queuedRuns(context.store).filter(({ id }) => id <= run_id).length || 1;
      return { run_id, state: 'queued' as const, position, ...about };
    },
    text({ run_id, position, suite, bench, left_out, left_out_total }) {
      const names = listed(left_out.map(({ name, why }) => `${name} (${why})`));
      return [
        `${suite} ${position ? `is number ${position} in the queue` : 'has started'} on ${bench}, as run ${run_id}. get_result waits for it.`,
        ...(left_out_total ? [`${plural(left_out_total, 'test case')} left out as not ready: ${names}.`] : []),
      ].join('\n');
    },
  });

export const cancelRun = defineOperation({
  name: 'cancel_run',
  toolset,
  description: 'Cancel a run that you started, whether it is queued or going. Clean-up still runs.',
  effect: 'run',
  input: z.strictObject({ run_id: z.string() }),
  async run({ run_id }, context) {
    const { store, actor } = context;
    const ticket = ticketState(store, run_id);
    const live = latestRun(store);
    const going = live && !live.outcome && live.id === (ticket?.state === 'started' ? ticket.run_id : run_id);
    const owner = ticketsOf(store).get(run_id)?.actor ?? (going ? live.started_by : undefined);
    if (!owner)
      refuse('not-found', `Run ${quote(run_id)} is neither queued nor going.`, 'get_result says how it ended.');
    if (actor.kind !== 'person' && !sameActor(actor, owner))
      refuse('forbidden', `${owner.name} started that run, and only they or a person may cancel it.`);
    if (going) requestStop(context);
    else if (!depart(store, run_id, { state: 'cancelled', reason: `${actor.name} cancelled it.` }))
      refuse('busy', 'The run has just left the queue.', 'Cancel it again.');
    return { run_id, state: going ? ('stopping' as const) : ('cancelled' as const) };
  },
  text: ({ run_id, state }) => `Run ${run_id} is ${state}.`,
});
