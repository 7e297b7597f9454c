import type { Model } from '@benchchain/chain';
import { answerQuestions, type Context, type Operation, startRun, statusText } from '@benchchain/operations';
import { Flag, isSimulated, listed, refuse, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import { fingerprintOf } from '../bound-case.js';
import type { Work } from '../work.js';
import { caseRunText } from './history.js';
import { textTool } from './tool.js';

type Answers = Parameters<typeof answerQuestions.run>[0]['answers'];

const RunInput = z.strictObject({
  bench: Title.optional().describe('A simulated bench. By default the last one used, or the first'),
  dry: Flag.optional().describe('Use no bench, and serve every point yourself'),
  serial: Title.optional().describe('Answers a serial number step'),
  part: Scalar.optional(),
});

export function simulatedBenches(model: Model): string[] {
  return model
    .all('bench')
    .filter(isSimulated)
    .map(({ name }) => name);
}

/** Runs the case until it ends or asks for a value. Sets and instructions are confirmed. */
export async function runCase(
  work: Work,
  context: Context,
  { dry, ...given }: z.infer<typeof RunInput>,
): Promise<string> {
  const { conversation, bound } = work;
  await stopRun(work);
  const model = await context.store.model();
  const benches = simulatedBenches(model);
  const run_with = { ...conversation.record.run_with, ...given };
  const { serial, part } = run_with;
  if (given.bench !== undefined && !benches.includes(given.bench))
    refuse('forbidden', 'A conversation runs on simulated benches only.', `These are: ${listed(benches) || 'none'}.`);
  const bench = dry ? undefined : (benches.find((name) => name === run_with.bench) ?? benches[0]);
  const fingerprint = fingerprintOf(model, bound);
  const cases = [{ procedure: bound.procedure, name: bound.case }];
  const handle = await startRun(context, { cases, bench, part, dry: !bench, answered_by: 'assistant' });
  work.run = { handle, fingerprint };
  conversation.save({ run_with });
  return answer(work, context, serial ? [{ point: 'serial', value: serial }] : []);
}

async function answer(work: Work, context: Context, answers: Answers): Promise<string> {
  const { conversation, bound, run } = work;
  // The prompt tools reach whichever run is going, and that could be someone else's.
  if (!run || (context.store.runs.active() ?? run.handle.id) !== run.handle.id)
    refuse('not-found', 'No run of this conversation is going.', 'Start one with run_case.');
  const status = await answerQuestions.run({ answers }, context);
  if (status.question) return statusText(status);
  if (!status.outcome)
    return `Run ${run.handle.id} is still going. Call answer_questions with no answers to wait for it.`;
  const { outcome, serial } = await countRun(work, run);
  if (serial) conversation.save({ run_with: { ...conversation.record.run_with, serial } });
  const streak = `Clean runs in a row: ${conversation.record.clean?.runs}.`;
  const details = outcome === 'aborted' ? status.message : await caseRunText(bound, context, run.handle.id);
  return `The ${status.mode} run ended: ${outcome}. ${streak} It says nothing about a unit.\n${details}`;
}

/** Only a pass on a simulated bench is clean: in a dry run the model chooses every value. */
async function countRun(
  work: Work,
  { handle, fingerprint }: NonNullable<Work['run']>,
): Promise<Awaited<typeof handle.finished>> {
  const summary = await handle.finished;
  const { clean } = work.conversation.record;
  const before = clean?.fingerprint === fingerprint ? clean.runs : 0;
  const runs = summary.outcome === 'passed' ? before + Number(summary.mode === 'simulated') : 0;
  work.run = undefined;
  work.conversation.save({ clean: { runs, fingerprint } });
  return summary;
}

/** A run that waits for an answer blocks every change in the workspace, so none is left waiting. */
export async function stopRun(work: Work): Promise<void> {
  if (!work.run) return;
  work.run.handle.stop('the conversation went on without it');
  await countRun(work, work.run);
}

export function runningTools(work: Work): Operation[] {
  return [
    textTool(
      {
        name: 'run_case',
        description:
          'Run the test case on a simulated bench, or dry if there is none. Gives the result, or a question for answer_questions.',
        effect: 'run',
        waits: true,
        input: RunInput,
      },
      (input, context) => runCase(work, context, input),
    ),
    textTool(
      {
        ...answerQuestions,
        description:
          'Answer the questions of your run. Rows for a point ("serial" for the serial number) are used in order.',
      },
      ({ answers }, context) => answer(work, context, answers),
    ),
  ];
}
