import { describeAccepts, describeProgress } from '@benchchain/dryrun';
import { plural, Refusal, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { latestRun, openQuestion, submitAnswer, watchRun } from './live.js';
import { planRun } from './plan.js';
import { answerPrompt, getPendingPrompt } from './prompts.js';
import { RunRequest } from './request.js';
import { launchRun } from './start.js';
import { unreviewedIn } from './unreviewed.js';

const toolset = 'operator';

export const startRunOperation = defineOperation({
  name: 'start_run',
  toolset,
  description: 'Start a real, simulated or dry run, and return at once with its id.',
  effect: 'run',
  only: ['person', 'pipeline'],
  input: RunRequest,
  run: async (request, context) => ({ run_id: await launchRun(context, request) }),
  text: ({ run_id }) => `Run ${run_id} has started.`,
});

export const previewRun = defineOperation({
  name: 'preview_run',
  toolset,
  description:
    'What a run would be: its mode, its size, and the unreviewed changes that a person would have to acknowledge.',
  effect: 'read',
  only: ['person', 'pipeline'],
  input: RunRequest,
  async run(request, context) {
    const plan = planRun(await context.store.model(), request, context);
    return {
      mode: plan.mode,
      total: plan.total,
      partial: plan.partial,
      unreviewed: plan.mode === 'real' ? unreviewedIn(plan, context) : [],
    };
  },
  text: ({ mode, total, unreviewed }) =>
    [`A ${mode} run of ${plural(total, 'case run')}.`, ...unreviewed.map((change) => `Unreviewed: ${change}`)].join(
      '\n',
    ),
});

export const watchLiveRun = defineOperation({
  name: 'watch_run',
  toolset,
  description: "The workspace's latest run: its progress, its open question, and its outcome once it has ended.",
  effect: 'read',
  only: ['person', 'pipeline'],
  waits: true,
  input: z.strictObject({
    wait_seconds: wholeNumber(0, 25).optional().describe('Wait this long for a question or the end'),
  }),
  async run({ wait_seconds = 0 }, context) {
    const live = await watchRun(context, wait_seconds * 1000, (run) => openQuestion(run) !== undefined);
    if (!live) return { run: null };
    const { answer: _, ...run } = live;
    const question = openQuestion(live);
    return { run: { ...run, question: question && { ...question, answer_with: describeAccepts(question) } } };
  },
  text: ({ run }) =>
    run
      ? `Run ${run.id} (${run.mode}): ${run.outcome ?? run.question?.text ?? 'going'}; ${describeProgress(run.progress)}.`
      : 'No run yet.',
});

export const respond = defineOperation({
  name: 'respond',
  toolset,
  description: 'Answer the open question with a button, a value or both.',
  effect: 'run',
  only: ['person'],
  input: z.strictObject({
    question_id: z.string(),
    button: z.string().optional(),
    value: z.unknown().optional(),
    responded_by: Title.optional(),
  }),
  async run(submission, context) {
    const submitted = submitAnswer(context, submission);
    if (submitted.outcome === 'Accepted')
      return { run_id: latestRun(context.store)?.id, button: submitted.answer.button.name };
    const code = submitted.question && submitted.outcome !== 'StalePrompt' ? 'invalid' : 'conflict';
    throw new Refusal(submitted.problems.map((message) => ({ code, message })));
  },
  text: ({ button }) => `Answered with ${button}.`,
});

export const operatorToolset = [startRunOperation, previewRun, watchLiveRun, respond, getPendingPrompt, answerPrompt];
