import { checkReply, type GivenAnswer, type Progress, type Question, type Reply } from '@benchchain/dryrun';
import { type Actor, type Mode, type Outcome, refuse } from '@benchchain/schema';
import type { State, Store } from '../store.js';
import type { Context } from '../workbench.js';

/** How soon a write by another process is noticed. */
export const POLL_MS = 20;

/** The workspace's latest run, as every process sees it. */
export interface LiveRun {
  id: string;
  mode: Mode;
  procedures: string[];
  started_by: Actor;
  allow_remote_answers: boolean;
  progress: Progress;
  question?: Question;
  /** Given, and not yet taken up by the run. */
  answer?: GivenAnswer;
  /** Why the run was asked to stop. */
  stop?: string;
  /** Present once the run has ended. */
  outcome?: Outcome;
}

export function readLive(state: State): LiveRun | undefined {
  return state.collection<LiveRun>('live-run').get('latest');
}

export function writeLive(state: State, live: LiveRun): void {
  state.collection<LiveRun>('live-run').put('latest', live);
}

export function updateLive(state: State, id: string, changes: Partial<LiveRun>): void {
  state.transaction(() => {
    const live = readLive(state);
    if (live?.id === id) writeLive(state, { ...live, ...changes });
  });
}

/** The latest run. One that has not ended, but that no process owns, was interrupted. */
export function latestRun({ state, runs }: Store): LiveRun | undefined {
  const live = readLive(state);
  if (!live) return undefined;
  // A run has ended only once it has freed the workspace, so that the next call is not refused.
  if (runs.active() === live.id) return { ...live, outcome: undefined };
  if (live.outcome) return live;
  // It may have ended between the two looks.
  const again = readLive(state);
  return again?.id === live.id && !again.outcome ? { ...again, outcome: 'interrupted', question: undefined } : again;
}

/** The question that is waiting for an answer, if one is. */
export function openQuestion(live: LiveRun | undefined): Question | undefined {
  return live && !live.outcome && !live.stop && !live.answer ? live.question : undefined;
}

/** The latest run once `settled` holds for it, it has ended, or `ms` have passed. */
export async function watchRun(
  context: Pick<Context, 'store' | 'signal'>,
  ms: number,
  settled: (live: LiveRun) => boolean,
): Promise<LiveRun | undefined> {
  const deadline = performance.now() + ms;
  for (;;) {
    const live = latestRun(context.store);
    if (!live || live.outcome || settled(live) || performance.now() >= deadline || context.signal?.aborted) return live;
    await context.store.state.nextChange(POLL_MS);
  }
}

export interface Submission extends Reply {
  /** Without it, the answer goes to whichever question is open. */
  question_id?: string;
  run_id?: string;
  /** Who the caller says is answering. It is recorded beside the caller, and changes no origin. */
  responded_by?: string;
}

export type Submitted =
  | { outcome: 'Accepted'; question: Question; answer: GivenAnswer }
  | { outcome: 'UnknownButton' | 'InputRequired' | 'StalePrompt'; question: Question; problems: string[] }
  | { outcome: 'NoPendingPrompt'; question?: undefined; problems: string[] };

/** The one path of every answer, from any process. Of two that race, the first applies. */
export function submitAnswer({ store, actor }: Context, submission: Submission): Submitted {
  return store.state.transaction((): Submitted => {
    const live = latestRun(store);
    const question = submission.run_id === undefined || submission.run_id === live?.id ? openQuestion(live) : undefined;
    if (!live || !question)
      return {
        outcome: 'NoPendingPrompt',
        problems: ['No question is waiting: it was answered already, or the run has ended.'],
      };
    if (submission.question_id !== undefined && submission.question_id !== question.id) {
      return {
        outcome: 'StalePrompt',
        question,
        problems: [`That question is no longer open. The run now waits on ${question.id}: ${question.text}`],
      };
    }
    requireAnswerer(live, question, actor);
    const checked = checkReply(question, submission);
    if (checked.outcome !== 'Accepted') return { ...checked, question };
    const answer: GivenAnswer = { ...checked.answer, actor, name: submission.responded_by };
    writeLive(store.state, { ...live, answer });
    return { outcome: 'Accepted', question, answer };
  });
}

function requireAnswerer(live: LiveRun, question: Question, actor: Actor): void {
  const atTheStation = actor.kind === 'person' && actor.channel !== 'rest' && actor.channel !== 'mcp';
  if (atTheStation) return;
  if (live.mode === 'real' && !live.allow_remote_answers) {
    refuse(
      'forbidden',
      'This is a real run, and the person who started it did not allow remote answers.',
      'The operator answers at the station.',
    );
  }
  if (live.mode === 'dry' && question.answered_by === 'operator' && actor.kind === 'assistant') {
    refuse('forbidden', 'This question is with a person.', 'Wait for their answer with pending_question.');
  }
}

/** Asks the run's owner to stop it, clean-up included. False where no run is going. */
export function requestStop({ store, actor }: Context, reason = `${actor.name} cancelled it`): boolean {
  const live = latestRun(store);
  if (!live || live.outcome) return false;
  if (live.mode === 'real' && actor.kind === 'assistant')
    refuse('forbidden', 'An assistant cannot stop a real run.', 'Tell the operator.');
  updateLive(store.state, live.id, { stop: live.stop ?? reason });
  return true;
}
