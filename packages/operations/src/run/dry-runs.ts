import type { Question } from '@benchchain/dryrun';
import { Flag, plural, quote, Refusal, refuse, Scalar, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import type { Context } from '../workbench.js';
import { latestRun, openQuestion, requestStop, type Submitted, submitAnswer, updateLive, watchRun } from './live.js';
import { rehearsal, startOrJoin, supersededRun } from './rehearsals.js';
import { isForCaller, type RunStatus, statusOf, statusText } from './status.js';

const toolset = 'dry-runs';

/** Well inside the time after which clients give up on a call. */
const WAIT_MS = 20_000;

const Answer = z.unknown().describe('"confirm", a number, true or false, text, an object for a record, or a list');

const runKey = { run_id: z.string().optional() };

/** The status once the run has a question for anyone, or has ended. */
async function nextStatus(context: Context): Promise<RunStatus> {
  return statusOf(await watchRun(context, WAIT_MS, (live) => openQuestion(live) !== undefined), context);
}

function reasonsOf(submitted: Exclude<Submitted, { outcome: 'Accepted' }>): Refusal {
  const open =
    submitted.question && submitted.outcome !== 'StalePrompt' ? [`Question ${submitted.question.id} stays open.`] : [];
  return new Refusal([...submitted.problems, ...open].map((message) => ({ code: 'invalid', message })));
}

export const startDryRun = defineOperation({
  name: 'start_dry_run',
  toolset,
  description:
    'Rehearse a procedure with no hardware: every point becomes a question. Returns the first one. Shows that the test runs and its checks fire; never evidence about a unit.',
  effect: 'run',
  waits: true,
  input: z.strictObject({
    procedure: Title,
    answered_by: z.enum(['assistant', 'operator']).optional(),
    cases: z.array(Title).optional(),
    part: Scalar.optional(),
  }),
  async run({ procedure, answered_by, cases, part }, context) {
    const start = await startOrJoin(context, {
      procedures: [procedure],
      cases: cases?.map((name) => ({ procedure, name })),
      part,
      dry: true,
      answered_by: answered_by ?? (context.actor.kind === 'assistant' ? 'assistant' : 'operator'),
    });
    const status = await nextStatus(context);
    return start === 'joined'
      ? { ...status, message: `This dry run was already going, so no second one was started. ${status.message}` }
      : status;
  },
  text: statusText,
});

export const pendingQuestion = defineOperation({
  name: 'pending_question',
  toolset,
  description:
    'What the latest dry run waits for and how far it has got, or how it ended. Waits briefly for a question.',
  effect: 'read',
  waits: true,
  input: z.strictObject({ ...runKey, wait_seconds: wholeNumber(0, WAIT_MS / 1000).optional() }),
  async run({ run_id, wait_seconds = 10 }, context) {
    const earlier = supersededRun(context, run_id);
    if (earlier) return statusOf(earlier, context);
    rehearsal(context);
    return statusOf(await watchRun(context, wait_seconds * 1000, (live) => isForCaller(live, context)), context);
  },
  text: statusText,
});

export const answerQuestion = defineOperation({
  name: 'answer_question',
  toolset,
  description:
    'Answer the open question and get the next. A set or an instruction takes "confirm", a record an object (named values by name), a collect a list of {at_ms, value}.',
  effect: 'run',
  waits: true,
  input: z.strictObject({ question_id: z.string(), value: Answer.optional(), button: z.string().optional() }),
  async run(submission, context) {
    const live = rehearsal(context);
    if (live?.stop || live?.outcome === 'interrupted') return nextStatus(context);
    const submitted = submitAnswer(context, submission);
    if (submitted.outcome !== 'Accepted') throw reasonsOf(submitted);
    return nextStatus(context);
  },
  text: statusText,
});

const TableRow = z.strictObject({ point: z.string().optional(), question_id: z.string().optional(), value: Answer });
type TableRow = z.infer<typeof TableRow>;

/** The next unused row for a question: by its id, by its point, or else the next row that names neither. */
function rowFor(question: Question, rows: ReadonlySet<TableRow>): TableRow | undefined {
  const confirming = question.accepts.type === 'confirm';
  for (const row of rows) {
    const named = row.question_id ?? row.point;
    if (named === undefined) return !confirming || row.value === 'confirm' ? row : undefined;
    const meant = row.question_id
      ? named === question.id
      : named === (question.point ?? question.kind) || named === question.step;
    if (meant && (!confirming || typeof row.value === 'string')) return row;
  }
  return undefined;
}

export const answerQuestions = defineOperation({
  name: 'answer_questions',
  toolset,
  description:
    'Answer many questions from one table. Rows for a point ("serial" for the serial number) are used in order; sets and instructions are confirmed unless confirm is false. Stops at the first question it has no row for.',
  effect: 'run',
  waits: true,
  input: z.strictObject({ answers: z.array(TableRow), confirm: Flag.optional() }),
  async run({ answers, confirm = true }, context) {
    rehearsal(context);
    const unused = new Set(answers);
    const deadline = performance.now() + WAIT_MS;
    let answered = 0;
    for (;;) {
      const live = await watchRun(context, deadline - performance.now(), (run) => openQuestion(run) !== undefined);
      const question = live && isForCaller(live, context) ? openQuestion(live) : undefined;
      const row = question && rowFor(question, unused);
      const implied = confirm && question?.accepts.type === 'confirm';
      if (!question || !(row || implied) || performance.now() > deadline || context.signal?.aborted) {
        return { ...statusOf(live, context), answered, unused: unused.size };
      }
      const submitted = submitAnswer(context, { question_id: question.id, value: row ? row.value : 'confirm' });
      if (submitted.outcome !== 'Accepted') {
        const place = row ? `answers[${answers.indexOf(row)}]` : 'The confirmation';
        const message = `${place} does not fit "${question.text}". The ${plural(answered, 'answer')} before it stand.`;
        throw new Refusal([{ code: 'invalid', message }, ...reasonsOf(submitted).reasons]);
      }
      if (row) unused.delete(row);
      answered++;
    }
  },
  text: (status) =>
    `${statusText(status)}\nAnswered ${plural(status.answered, 'question')}; ${plural(status.unused, 'row')} unused.`,
});

export const handToOperator = defineOperation({
  name: 'hand_to_operator',
  toolset,
  description:
    'Hand the open question to a person, who answers in the app or with `benchchain answer`. Later ones come back to you.',
  effect: 'run',
  input: z.strictObject({ question_id: z.string().optional() }),
  async run({ question_id }, context) {
    const { state } = context.store;
    state.transaction(() => {
      const live = rehearsal(context);
      const question = openQuestion(live);
      if (!live || !question || (question_id ?? question.id) !== question.id) {
        refuse('not-found', 'That question is not open.', 'pending_question names the one that is.');
      }
      updateLive(state, live.id, { question: { ...question, answered_by: 'operator' } });
    });
    return statusOf(latestRun(context.store), context);
  },
  text: statusText,
});

export const stopRun = defineOperation({
  name: 'stop_run',
  toolset,
  description: 'Stop the run that is going. What it did so far stays on record.',
  effect: 'run',
  waits: true,
  input: z.strictObject(runKey),
  async run({ run_id }, context) {
    if (run_id !== undefined && run_id !== latestRun(context.store)?.id)
      refuse('not-found', `Run ${quote(run_id)} is not going.`);
    if (!requestStop(context)) refuse('not-found', 'No run is going.');
    return nextStatus(context);
  },
  text: statusText,
});

export const dryRunToolset = [startDryRun, pendingQuestion, answerQuestion, answerQuestions, handToOperator, stopRun];
