import { type DoesOf, hasCriteria, isNumberType, listed, quote, type ValueType } from '@benchchain/schema';
import type { ActionOf, Prompt, PromptInput } from '../action.js';
import type { BoundsReader } from './bounds.js';
import type { Values } from './values.js';

export function resolveAsk(does: DoesOf<'ask'>, values: Values, reader: BoundsReader): ActionOf<'ask'> {
  const input = resolveInput(does, values);
  const prompt: Prompt = {
    text: values.text(does.text, ['text']) ?? '',
    title: does.title && values.text(does.title, ['title']),
    input,
    buttons: does.buttons,
    defaultButton: does.default_button,
    timeoutMs: does.timeout === undefined ? undefined : values.milliseconds(does.timeout, ['timeout']),
    video: does.video,
  };
  checkButtons(does, values);
  if (!input) {
    if (hasCriteria(does)) {
      const message = 'An instruction that is only confirmed gives no value to judge.';
      values.report([], { rule: 'wrong-type', message, fix: 'Ask for a number, text or a choice.' });
    }
    return { type: 'ask', prompt };
  }
  if (!hasCriteria(does))
    return { type: 'ask', prompt, bounds: input.mode === 'yes_no' ? { expect: true } : undefined };
  const bounds = reader.read(does, input.type, []);
  if (input.options && typeof bounds.expect === 'string' && !input.options.includes(bounds.expect)) {
    const message = `${quote(bounds.expect)} is not among the options.`;
    values.report(['expect'], { rule: 'unknown-value', message, fix: `Write one of ${listed(input.options)}.` });
  }
  return { type: 'ask', prompt, bounds };
}

function resolveInput(does: DoesOf<'ask'>, values: Values): PromptInput | undefined {
  const mode = does.answer ?? 'confirm';
  if ((mode === 'choice') !== Boolean(does.options?.length)) {
    const fix = 'Write answer: choice together with a list of options.';
    values.report(['options'], {
      rule: 'missing-key',
      message: 'A choice needs options, and only a choice has them.',
      fix,
    });
  }
  if (mode === 'confirm') return undefined;
  const type: ValueType =
    mode === 'number' ? { type: 'number', unit: does.unit } : { type: mode === 'yes_no' ? 'boolean' : 'text' };
  const { required = true, min, max, default: preset } = does.input ?? {};
  const limit = (written: string | undefined, key: string): number | undefined => {
    if (written === undefined) return undefined;
    if (isNumberType(type)) return values.number(written, type, ['input', key]);
    return values.report(['input', key], { rule: 'wrong-type', message: `${key} needs a number.`, fix: 'Remove it.' });
  };
  return {
    mode,
    type,
    required,
    min: limit(min, 'min'),
    max: limit(max, 'max'),
    options: does.options?.map((option, index) => values.text(option, ['options', index]) ?? option),
    default: preset === undefined ? undefined : values.value(preset, type, ['input', 'default']),
  };
}

function checkButtons({ buttons = [], default_button: preset }: DoesOf<'ask'>, values: Values): void {
  const names = buttons.map((button) => button.name.toLowerCase());
  const cancel = buttons.find((button) => button.name.toLowerCase() === 'cancel');
  if (new Set(names).size < names.length || (cancel && cancel.action !== 'Abort')) {
    const message = 'Two buttons have the same name, or a button that does not abort is named Cancel.';
    values.report(['buttons'], { rule: 'duplicate-name', message, fix: 'Give each button a name of its own.' });
  }
  if (preset !== undefined && !names.includes(preset.toLowerCase())) {
    const message = `The default button ${quote(preset)} is not declared.`;
    values.report(['default_button'], { rule: 'unknown-value', message, fix: 'Add it to buttons.' });
  }
}
