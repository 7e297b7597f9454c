import type { Prompt } from '@benchchain/chain';
import type { Demand, ServeContext } from '@benchchain/runner';
import {
  type Button,
  describeType,
  formatQuantity,
  formatValue,
  listed,
  unitOfType,
  type Value,
  type ValueType,
} from '@benchchain/schema';

/** Limits of an input control. An answer outside them is turned back; it is not judged. */
export interface InputLimits {
  required?: boolean;
  min?: number;
  max?: number;
  options?: string[];
  pattern?: string;
  default?: Value;
}

/** What answers a question. */
export type Accepts =
  | { type: 'confirm' }
  /** A list of `{ at_ms, value }`, which may be empty. */
  | { type: 'occurrences'; of: ValueType; window_ms: number }
  | (ValueType & InputLimits);

export type Answerer = 'assistant' | 'operator';

/** What a run waits for. */
export interface Question {
  id: string;
  kind: Demand['type'];
  point?: string;
  /** The line being run. */
  step: string;
  title?: string;
  text: string;
  accepts: Accepts;
  /** There is always one that aborts. */
  buttons: Button[];
  /** The button that Enter presses. A verdict is never the default unless the step says so. */
  default_button?: string;
  /** After this time the default button is pressed. */
  timeout_ms?: number;
  picture?: string;
  video?: string;
  sensitive?: boolean;
  answered_by: Answerer;
  raised_at: string;
}

export type QuestionContent = Omit<Question, 'id' | 'answered_by' | 'raised_at'>;

const CONTINUE: Button = { name: 'Continue', action: 'Continue' };
const CANCEL: Button = { name: 'Cancel', action: 'Abort' };
const CONFIRM: Accepts = { type: 'confirm' };

/** Puts a demand into words. */
export function questionFor(demand: Demand, { text: step, picture }: ServeContext): QuestionContent {
  const base = { kind: demand.type, step, picture, buttons: [CONTINUE, CANCEL], default_button: CONTINUE.name };
  if (demand.type === 'ask') return { ...base, ...promptContent(demand.prompt) };
  if (demand.type === 'serial') {
    return {
      ...base,
      text: demand.text ?? 'Scan or type the serial number.',
      accepts: { type: 'text', pattern: demand.pattern },
    };
  }
  const { name, type, description, sensitive, parameters } = demand.point;
  const about = { ...base, point: name, sensitive };
  const hint = description ? ` ${description}` : '';
  switch (demand.type) {
    case 'set':
      return { ...about, text: `Set ${name} to ${formatValue(demand.value, type)}.${hint}`, accepts: CONFIRM };
    case 'read':
      return { ...about, text: demand.text ?? `Read ${name}.${hint}`, accepts: type };
    case 'request': {
      const given = Object.keys(demand.parameters).length ? ` with ${formatValue(demand.parameters, parameters)}` : '';
      return { ...about, text: `Request ${name}${given}.${hint}`, accepts: type };
    }
    case 'collect': {
      const text = `What did ${name} report in the ${demand.windowMs} ms from the start of the last action?${hint}`;
      return { ...about, text, accepts: { type: 'occurrences', of: type, window_ms: demand.windowMs } };
    }
  }
}

function promptContent({
  text,
  title,
  input,
  buttons: declared = [],
  defaultButton,
  timeoutMs,
  video,
}: Prompt): Omit<QuestionContent, 'kind' | 'step'> {
  const going = declared.some(({ action }) => action !== 'Abort') ? declared : [CONTINUE, ...declared];
  const buttons = going.some(({ action }) => action === 'Abort') ? going : [...going, CANCEL];
  const preset = buttons.find(({ name, action }) =>
    defaultButton ? name.toLowerCase() === defaultButton.toLowerCase() : action === 'Continue',
  );
  const accepts: Accepts = input
    ? {
        ...input.type,
        required: input.required,
        min: input.min,
        max: input.max,
        options: input.options,
        default: input.default,
      }
    : CONFIRM;
  return { text, title, accepts, buttons, default_button: preset?.name, timeout_ms: timeoutMs, video };
}

/** Says in words what answers a question. */
export function describeAccepts({ accepts, buttons }: Pick<Question, 'accepts' | 'buttons'>): string {
  if (accepts.type === 'confirm') {
    const choices = buttons.filter(({ action }) => action !== 'Abort');
    return choices.length === 1 && choices[0]?.action === 'Continue'
      ? '"confirm"'
      : `one of ${listed(choices.map(({ name }) => name))}`;
  }
  if (accepts.type === 'occurrences') {
    return `a list of {at_ms: 0 to ${accepts.window_ms}, value: ${describeType(accepts.of)}}, or [] if nothing came`;
  }
  const { min, max, options, pattern } = accepts;
  const unit = unitOfType(accepts);
  return [
    options ? `one of ${listed(options, 40)}` : describeType(accepts),
    ...(min === undefined ? [] : [`at least ${formatQuantity(min, unit)}`]),
    ...(max === undefined ? [] : [`at most ${formatQuantity(max, unit)}`]),
    ...(pattern ? [`matching /${pattern}/`] : []),
  ].join(', ');
}
