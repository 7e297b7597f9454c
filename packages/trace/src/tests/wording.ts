import { fillColumns, fillParameters, PARAMETER } from '@benchchain/chain';
import { type Does, LIMITS, own, type Step, type VariantsRow } from '@benchchain/schema';
import { oneLine, shortened, tidy } from '../files/text.js';
import type { ReadLine } from './read.js';

/** The tag on an operator step that an import made. */
const IMPORTED_TAG = 'imported';

const LONGEST_SENTENCE = LIMITS.sentenceLength - 100;

/** Spaces keep `{x}` and `<x>` from being read as a parameter or a column. */
export function asPlainWords(text: string, columns?: VariantsRow): string {
  return text
    .replace(/\{(<[^<>]+>)\}/g, '{ $1 }')
    .replace(PARAMETER, '{ $1 }')
    .replace(/<([\p{L}_](?:[^<>]*[^<>\s])?)>/gu, (whole, name: string) =>
      own(columns, name) === undefined ? `< ${name} >` : whole,
    );
}

/** A line as it will stand in a test case. A text too long for a sentence goes on in its doc. */
export function sentenceOf(
  line: ReadLine,
  columns: VariantsRow | undefined,
): { text: string; doc: string | undefined } {
  const text = asPlainWords(oneLine(line.text), columns);
  if (text.length <= LONGEST_SENTENCE) return { text, doc: line.doc };
  return { text: shortened(text, 200), doc: [line.text, line.doc].filter(Boolean).join('\n') };
}

/** The step by which an operator does a line: an instruction, a yes or no, or a number that is judged. */
export function operatorStep(line: ReadLine, sentence: string, parameterised: boolean): Step {
  const laidOut = !parameterised && line.text.includes('\n') && line.text.length <= LONGEST_SENTENCE;
  const text = laidOut ? asPlainWords(tidy(line.text)) : sentence;
  return { kind: line.kind, sentence, tags: [IMPORTED_TAG], does: doesOf(line, text, parameterised) };
}

function doesOf({ kind, measure }: ReadLine, text: string, parameterised: boolean): Does {
  if (!measure)
    return kind === 'check'
      ? { type: 'ask', text: `Is this true? ${text}`, answer: 'yes_no' }
      : { type: 'ask', text, answer: 'confirm' };
  const limits = Object.entries(measure.limits).map(([key, value]) => [key, parameterised ? `{${key}}` : value]);
  return {
    type: 'ask',
    text: `${measure.quantity.startsWith('the reading') ? 'Enter' : 'Measure'} ${asPlainWords(measure.quantity)}.`,
    answer: 'number',
    unit: measure.unit,
    ...Object.fromEntries(limits),
  };
}

/** One sentence for all the values of a line, or undefined where it would have too few words to tell it from others. */
export function templateOf(line: ReadLine, text: string, columns: VariantsRow | undefined): string | undefined {
  const parameters = Object.keys(columns ?? {}).map((column) => [
    column,
    `{${column.replace(/[^\p{L}\p{N}_-]+/gu, '_').replace(/^[^\p{L}_]/u, '_$&')}}`,
  ]);
  const template = line.template ?? fillColumns(text, Object.fromEntries(parameters));
  const words = fillParameters(template, () => ' ').match(/\p{L}+/gu) ?? [];
  const telling = words.length >= 2 || words.some((word) => /^\p{Lo}{4}/u.test(word));
  return template !== text && telling && template.length <= LONGEST_SENTENCE ? template : undefined;
}
