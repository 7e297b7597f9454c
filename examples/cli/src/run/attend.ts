import { readYaml } from '@benchchain/chain';
import { describeAccepts, type Question, type Reply } from '@benchchain/dryrun';
import {
  type Context,
  latestRun,
  openQuestion,
  POLL_MS,
  type RunHandle,
  requestStop,
  submitAnswer,
} from '@benchchain/operations';
import { progressBar } from './progress-bar.js';
import type { Terminal } from './terminal.js';

export interface Attendance {
  onClosedInput: 'stop' | 'leave' | 'wait';
  /** Nobody is there any more, so that the safe state must not wait behind a prompt of the clean-up. */
  deserted?(): boolean;
}

/** Puts a run's questions for a person to the terminal, until the run ends. Others may answer first. */
export async function attend(
  context: Context,
  { id, snapshot }: Pick<RunHandle, 'id' | 'snapshot'>,
  terminal: Terminal,
  { onClosedInput, deserted }: Attendance,
): Promise<void> {
  let shown: string | undefined;
  let watching = onClosedInput === 'stop' && latestRun(context.store)?.mode === 'real';
  if (watching) terminal.watchInput();
  const showProgress = progressBar(snapshot, terminal);
  for (let live = latestRun(context.store); live?.id === id && !live.outcome; live = latestRun(context.store)) {
    const question = openQuestion(live);
    if (question?.answered_by !== 'operator') {
      showProgress(live.progress);
      if (watching && terminal.hungUp) {
        watching = false;
        requestStop(context, 'its input was closed');
      }
    } else if (deserted?.()) requestStop(context, 'nobody is at the terminal');
    else {
      if (shown !== question.id) terminal.prompt(wording(question));
      shown = question.id;
      const line = terminal.takeLine();
      if (line !== undefined) {
        const submitted = submitAnswer(context, { question_id: question.id, ...replyOf(question, line) });
        if (submitted.outcome !== 'Accepted') terminal.prompt(`${submitted.problems.join('\n')}\n>`);
        continue;
      }
      if (terminal.exhausted && onClosedInput === 'leave') return;
      if (terminal.exhausted && onClosedInput === 'stop') {
        terminal.say('Standard input has ended, so nobody can answer. Use --unattended for a run without an operator.');
        requestStop(context, 'its input was closed');
      }
    }
    await context.store.state.nextChange(POLL_MS);
  }
}

function wording(question: Question): string {
  const { title, text, picture, video, accepts, buttons, default_button, timeout_ms } = question;
  const names = buttons.map(({ name }) =>
    accepts.type === 'confirm' && name === default_button ? `Enter = ${name}` : name,
  );
  const preset = 'default' in accepts && accepts.default !== undefined ? ` (Enter = ${accepts.default})` : '';
  const several = buttons.filter(({ action }) => action !== 'Abort').length > 1;
  const expected =
    accepts.type === 'confirm'
      ? names.join(', ')
      : `${describeAccepts(question)}${preset}; ${several ? `end with !BUTTON: ${names.join(', ')}` : `!${names.at(-1)} to stop`}`;
  const media = [picture, video].filter(Boolean).map((path) => `See ${path}`);
  return [
    '',
    ...(title ? [title] : []),
    text,
    ...media,
    `[${expected}]${timeout_ms ? ` within ${timeout_ms / 1000} s` : ''} >`,
  ].join('\n');
}

/** A line is a button's name, or a value with an optional `!BUTTON` after it. Records and lists are typed as YAML. */
function replyOf({ accepts, buttons, default_button }: Question, line: string): Reply {
  const typed = line.trim();
  if (accepts.type === 'confirm') {
    if (typed === '') return { button: default_button };
    return {
      value:
        /^(y|yes|ok)$/i.test(typed) && !buttons.some(({ name }) => name.toLowerCase() === typed.toLowerCase())
          ? 'confirm'
          : typed.replace(/^!/, ''),
    };
  }
  const pressed = buttons.find(({ name }) => typed.toLowerCase().endsWith(`!${name.toLowerCase()}`));
  const text = pressed ? typed.slice(0, -pressed.name.length - 1).trim() : typed;
  const button = pressed?.name ?? default_button;
  if (text === '') return { button, value: 'default' in accepts ? accepts.default : undefined };
  if (accepts.type === 'boolean') return { button, value: text.replace(/^y$/i, 'yes').replace(/^n$/i, 'no') };
  const yaml = ['record', 'list', 'occurrences'].includes(accepts.type) ? readYaml(text) : undefined;
  return { button, value: yaml?.ok ? yaml.value : text };
}
