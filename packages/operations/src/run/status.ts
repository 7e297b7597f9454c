import { describeAccepts, describeProgress, type Progress, type Question } from '@benchchain/dryrun';
import { listed, type Mode, type Outcome, refuse } from '@benchchain/schema';
import type { Context } from '../workbench.js';
import { type LiveRun, openQuestion } from './live.js';
import { readSummary } from './recorded.js';

/** A question as a caller sees it. */
export interface AskedQuestion extends Question {
  /** `accepts` in words. */
  answer_with: string;
}

export interface RunStatus {
  run_id: string;
  mode: Mode;
  /** `question` only where the caller is the one to answer. */
  state: 'question' | 'running' | 'finished' | 'stopped';
  question?: AskedQuestion;
  /** What a person has been asked, while the caller waits. */
  with_operator?: string;
  progress: Progress;
  outcome?: Outcome;
  /** The first few case runs that did not pass. */
  not_passed?: string[];
  message: string;
}

const MOST_LISTED = 10;

export function isForCaller(live: LiveRun, { actor }: Pick<Context, 'actor'>): boolean {
  const question = openQuestion(live);
  return question !== undefined && (actor.kind !== 'assistant' || question.answered_by === 'assistant');
}

export function statusOf(live: LiveRun | undefined, context: Context): RunStatus {
  if (!live) return refuse('not-found', 'No run has been started in this workspace.', 'Start one with start_dry_run.');
  const { id, mode, progress, outcome } = live;
  const base = { run_id: id, mode, progress };
  if (outcome === 'aborted' || outcome === 'interrupted') {
    const cause =
      outcome === 'aborted' ? (live.stop ?? 'it was cancelled') : 'its process ended, clean-up not confirmed';
    const message = `The run was stopped before it finished: ${cause}. No further question will come, and what came after the stopping point did not run.`;
    return { ...base, state: 'stopped', outcome, message };
  }
  if (outcome) {
    const { cases } = readSummary(context.store.runs, id);
    const unpassed = cases.filter((item) => item.outcome !== 'passed');
    const not_passed = unpassed
      .slice(0, MOST_LISTED)
      .map(({ name, row, outcome }) => `${name}${row ? ` row ${row}` : ''} (${outcome})`);
    const caveat = mode === 'real' ? '' : ` A ${mode} run shows that the test runs, and says nothing about a unit.`;
    const message = `The run finished: ${outcome}. ${cases.length - unpassed.length} of ${cases.length} test case runs passed; explain_run has the details.${caveat}`;
    return { ...base, state: 'finished', outcome, not_passed, message };
  }
  const question = openQuestion(live);
  if (question && isForCaller(live, context)) {
    return {
      ...base,
      state: 'question',
      question: { ...question, answer_with: describeAccepts(question) },
      message: 'The run waits for your answer.',
    };
  }
  const message = `${question ? 'The run waits for a person' : 'The run is going'}. Ask again with pending_question.`;
  return { ...base, state: 'running', with_operator: question?.text, message };
}

export function statusText({ run_id, question, with_operator, progress, not_passed, message }: RunStatus): string {
  return [
    message,
    ...(question
      ? [
          `Question ${question.id}${question.point ? ` on ${question.point}` : ''}: ${question.text}`,
          `Answer with ${question.answer_with}.`,
        ]
      : []),
    ...(with_operator ? [`They were asked: ${with_operator}`] : []),
    ...(not_passed?.length ? [`Not passed: ${listed(not_passed)}.`] : []),
    `Run ${run_id}: ${describeProgress(progress)}.`,
  ].join('\n');
}
