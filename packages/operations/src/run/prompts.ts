import { describeAccepts, type Question } from '@benchchain/dryrun';
import { type Button, formatValue, Scalar, Title, unitOfType, type Value } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { type LiveRun, latestRun, openQuestion, type Submitted, submitAnswer } from './live.js';

const toolset = 'prompts';

/** A prompt as a caller who is not at the station sees it. */
export interface PendingPrompt {
  executionId: string;
  promptId: string;
  stepName: string;
  title: string | null;
  message: string;
  imageUrl: string | null;
  videoUrl: string | null;
  buttons: Button[];
  defaultButton: string | null;
  input: {
    mode: string;
    required: boolean;
    min?: number;
    max?: number;
    unit?: string;
    options?: string[];
    defaultValue?: Value;
    accepts: string;
  } | null;
  timeout: { seconds: number; defaultButton: string | null } | null;
  raisedAtUtc: string;
  /** False in a real run whose starter did not allow them. */
  remoteAnswers: boolean;
}

export function pendingPromptOf(live: LiveRun | undefined): PendingPrompt | null {
  const question = openQuestion(live);
  if (!live || !question) return null;
  const defaultButton = question.default_button ?? null;
  return {
    executionId: live.id,
    promptId: question.id,
    stepName: question.step,
    title: question.title ?? null,
    message: question.text,
    imageUrl: question.picture ?? null,
    videoUrl: question.video ?? null,
    buttons: question.buttons,
    defaultButton,
    input: inputOf(question),
    timeout: question.timeout_ms === undefined ? null : { seconds: question.timeout_ms / 1000, defaultButton },
    raisedAtUtc: question.raised_at,
    remoteAnswers: live.mode !== 'real' || live.allow_remote_answers,
  };
}

function inputOf(question: Question): PendingPrompt['input'] {
  const { accepts } = question;
  if (accepts.type === 'confirm') return null;
  const words = describeAccepts(question);
  if (accepts.type === 'occurrences') return { mode: accepts.type, required: true, accepts: words };
  const { required = true, min, max, options, default: defaultValue } = accepts;
  return {
    mode: options ? 'choice' : accepts.type,
    required,
    min,
    max,
    unit: unitOfType(accepts),
    options,
    defaultValue,
    accepts: words,
  };
}

export function promptText({
  executionId,
  promptId,
  stepName,
  title,
  message,
  buttons,
  input,
  timeout,
  imageUrl,
  videoUrl,
  defaultButton,
  raisedAtUtc,
  remoteAnswers,
}: PendingPrompt): string {
  return [
    `Run ${executionId} waits on prompt ${promptId} (${stepName}): ${title ? `${title}. ` : ''}${message}`,
    `Buttons: ${buttons.map(({ name, action }) => `${name} (${action})`).join(', ')}.${defaultButton ? ` The default is ${defaultButton}.` : ''}`,
    ...(input ? [`inputValue: ${input.accepts}${input.required ? '' : ', optional'}.`] : []),
    ...(input?.defaultValue === undefined ? [] : [`The default value is ${formatValue(input.defaultValue)}.`]),
    ...(imageUrl ? [`Picture: ${imageUrl}`] : []),
    ...(videoUrl ? [`Video: ${videoUrl}`] : []),
    `It has waited since ${raisedAtUtc}${timeout ? `, and times out after ${timeout.seconds} s` : ''}.`,
    ...(remoteAnswers ? [] : ['Only the operator at the station may answer.']),
  ].join('\n');
}

export const getPendingPrompt = defineOperation({
  name: 'get_pending_prompt',
  toolset,
  description: 'The operator prompt that a run is waiting on, with its buttons and its input.',
  effect: 'read',
  waits: true,
  input: z.strictObject({ executionId: z.string().optional() }),
  async run({ executionId }, { store }) {
    const station = (await store.model()).settings.station ?? null;
    const found = pendingPromptOf(latestRun(store));
    const prompt = executionId === undefined || executionId === found?.executionId ? found : null;
    const prompts = prompt ? [prompt] : [];
    return executionId === undefined
      ? { station, count: prompts.length, prompts }
      : { station, pending: prompt !== null, prompt };
  },
  text(answer) {
    const prompt = answer.prompt ?? answer.prompts?.[0];
    return `${prompt ? promptText(prompt) : 'No prompt is pending.'}\nStation: ${answer.station ?? 'not set'}.`;
  },
});

/** The HTTP status that goes with each outcome of `answer_prompt`. */
export const PROMPT_STATUS: Readonly<Record<Submitted['outcome'], number>> = {
  Accepted: 200,
  UnknownButton: 400,
  InputRequired: 400,
  StalePrompt: 409,
  NoPendingPrompt: 404,
};

export const answerPrompt = defineOperation({
  name: 'answer_prompt',
  toolset,
  description:
    "Press one of a pending prompt's buttons. Answering does not do what the prompt asks: answer only once that has been done. A real run takes this only if its starter allowed it.",
  effect: 'run',
  waits: true,
  input: z.strictObject({
    executionId: z.string(),
    button: z.string(),
    promptId: z.string().optional(),
    inputValue: Scalar.optional(),
    respondedBy: Title.optional(),
  }),
  async run({ executionId, button, promptId, inputValue, respondedBy }, context) {
    const station = (await context.store.model()).settings.station ?? null;
    const submitted = submitAnswer(context, {
      run_id: executionId,
      question_id: promptId,
      button,
      value: inputValue,
      responded_by: respondedBy,
    });
    const answerer = respondedBy ?? context.actor.name;
    const pressed = submitted.outcome === 'Accepted' ? submitted.answer.button : undefined;
    return {
      station,
      accepted: submitted.outcome === 'Accepted',
      outcome: submitted.outcome,
      message:
        submitted.outcome === 'Accepted'
          ? `${pressed?.name} (${pressed?.action}) was applied to prompt ${submitted.question.id}, as answered by ${answerer}.`
          : submitted.problems.join(' '),
      promptId: submitted.question?.id ?? null,
      button: pressed?.name ?? null,
      action: pressed?.action ?? null,
      respondedBy: answerer,
      declaredButtons: submitted.question?.buttons.map(({ name }) => name) ?? [],
    };
  },
  text: ({ outcome, message, declaredButtons, station }) =>
    `${outcome}: ${message}${outcome === 'UnknownButton' ? '' : declaredButtons.length ? ` Buttons: ${declaredButtons.join(', ')}.` : ''}\nStation: ${station ?? 'not set'}.`,
});
