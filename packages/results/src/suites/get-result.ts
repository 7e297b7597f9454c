import { describeProgress, type Progress } from '@benchchain/dryrun';
import {
  type Context,
  defineOperation,
  latestRun,
  type PendingPrompt,
  POLL_MS,
  pendingPromptOf,
  promptText,
  takePage,
} from '@benchchain/operations';
import { type Outcome, plural, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { openRun, resolveRunId } from '../run/open.js';
import { overviewOf, overviewText, type RunOverview } from '../run/overview.js';
import { isFailure, sectionsOf, wentWrong } from '../run/sections.js';
import { clip } from '../run/wording.js';
import { queuedRuns, sameActor, ticketState } from './tickets.js';

/** Inside the minute after which clients give up on a call. */
const LONGEST_WAIT_S = 50;

export interface FailedCase {
  procedure: string;
  name: string;
  outcome: Outcome;
  step?: string;
  message?: string;
}

export interface RunResult extends Partial<Omit<RunOverview, 'outcome'>> {
  run_id: string;
  state: 'queued' | 'running' | 'prompt' | 'finished' | 'cancelled' | 'refused';
  /** Only once it has finished. */
  outcome?: RunOverview['outcome'];
  position?: number;
  reason?: string;
  progress?: Progress;
  prompt: PendingPrompt | null;
  failed?: FailedCase[];
  failed_total?: number;
}

/** Undefined once the run has ended, and has a record to read. */
function standing({ store }: Context, run_id: string): RunResult | undefined {
  const ticket = ticketState(store, run_id);
  if (ticket && ticket.state !== 'started') return { run_id, ...ticket, prompt: null };
  const live = latestRun(store);
  if (!live || live.outcome || live.id !== (ticket?.run_id ?? run_id)) return undefined;
  const prompt = pendingPromptOf(live);
  return { run_id: live.id, state: prompt ? 'prompt' : 'running', mode: live.mode, progress: live.progress, prompt };
}

async function finished({ store }: Context, id: string): Promise<RunResult> {
  const run = await openRun(store, id);
  const failures = sectionsOf(run.record).filter(isFailure);
  const { shown: failed } = takePage(failures, undefined, ({ procedure, label, outcome, steps }): FailedCase => {
    const step = steps.find(wentWrong);
    return { procedure, name: label, outcome, step: clip(step?.text), message: clip(step?.message) };
  });
  return { state: 'finished', ...overviewOf(run), prompt: null, failed, failed_total: failures.length };
}

export const getResult = defineOperation({
  name: 'get_result',
  toolset: 'suites',
  description:
    "A run's state, counts and failed test cases; by default the latest run. Waits up to 50 s for its end, and returns early with a prompt that needs answer_prompt.",
  effect: 'read',
  waits: true,
  input: z.strictObject({ run_id: z.string().optional(), wait_seconds: wholeNumber(0, LONGEST_WAIT_S).optional() }),
  async run({ run_id, wait_seconds = LONGEST_WAIT_S - 2 }, context): Promise<RunResult> {
    const { store, actor, signal } = context;
    const own = queuedRuns(store).findLast((ticket) => sameActor(ticket.actor, actor));
    const id = run_id ?? own?.id ?? resolveRunId(store, undefined);
    const deadline = performance.now() + wait_seconds * 1000;
    for (;;) {
      const result = standing(context, id);
      if (!result) return finished(context, id);
      const waiting = result.state === 'queued' || result.state === 'running';
      if (!waiting || performance.now() >= deadline || signal?.aborted) return result;
      await store.state.nextChange(POLL_MS);
    }
  },
  text(result) {
    const { run_id, state, position, reason, progress, prompt, failed = [], failed_total = 0 } = result;
    if (prompt) return `${promptText(prompt)}\nAnswer with answer_prompt, then call get_result again.`;
    if (progress) return `Run ${run_id} is going: ${describeProgress(progress)}. Call get_result again.`;
    if (state === 'queued') return `Run ${run_id} is number ${position} in the queue. Call get_result again.`;
    if (state !== 'finished') return `Run ${run_id} never started: it was ${state}. ${reason}`;
    return [
      overviewText(result as RunOverview),
      ...failed.map(
        ({ outcome, procedure, name, step, message }) =>
          `${outcome}: ${procedure} / ${name}${step ? `, at "${step}": ${message}` : ''}`,
      ),
      ...(failed_total > failed.length ? [`And ${plural(failed_total - failed.length, 'more failure')}.`] : []),
      ...(failed_total ? ['investigate_failures groups them by cause; explain_failure has the evidence.'] : []),
    ].join('\n');
  },
});
