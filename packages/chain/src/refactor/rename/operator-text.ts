import { type Does, listed, quote, type Step } from '@benchchain/schema';
import type { Model } from '../../model.js';
import { PARAMETER } from '../../sentences/template.js';
import { wordPattern } from '../words.js';

const TEXT_KEYS = ['text', 'title'] as const;
const QUOTES = /["'`“”‘’]/;

export interface TextRewrite {
  /** What the operator reads, with the new name. */
  reword(does: Does, usesIt: boolean): Does;
  /** Steps whose text has the old name. */
  mentioning: Step[];
}

/**
 * A name in what the operator reads is rewritten where it cannot be ordinary prose: it is spelt like code, as
 * `output_voltage` is, or it stands in quotes. In a step that does not use the thing, nothing else may bear the name.
 */
export function planTextRewrite(model: Model, from: string, to: string): TextRewrite {
  const word = wordPattern(from);
  const likeCode = /\p{L}[_\p{N}]|_\p{L}|\p{Ll}\p{Lu}/u.test(from);
  const unique = namesIn(model).filter((name) => name === from).length <= 1;
  const rewrite = (text: string): string =>
    text.replace(word, (name, at: number) => {
      const [before = '', after = ''] = [text[at - 1], text[at + name.length]];
      const isParameter = before === '{' && after === '}';
      return !isParameter && (likeCode || (QUOTES.test(before) && QUOTES.test(after))) ? to : name;
    });
  return {
    mentioning: model.all('step').filter((step) => mentions(step, word)),
    reword(does, usesIt) {
      const texts = usesIt || unique ? textsOf(does).map(([key, text]) => [key, rewrite(text)]) : [];
      return { ...does, ...Object.fromEntries(texts) };
    },
  };
}

/** Says which steps still have the old name in their text. */
export function leftInText(model: Model, from: string): string[] {
  const word = wordPattern(from);
  const left = model
    .all('step')
    .filter((step) => mentions(step, word))
    .map(({ sentence }) => quote(sentence));
  return left.length > 0
    ? [
        `The operator's text of these steps has the word ${quote(from)}, which may be prose and was left: ${listed(left)}.`,
      ]
    : [];
}

function textsOf(does: Does): [string, string][] {
  const texts: Partial<Record<'type' | 'text' | 'title', string>> = does;
  return TEXT_KEYS.flatMap((key): [string, string][] => (texts[key] === undefined ? [] : [[key, texts[key]]]));
}

function mentions({ does }: Step, word: RegExp): boolean {
  return textsOf(does).some(([, text]) => text.replace(PARAMETER, ' ').search(word) >= 0);
}

function namesIn(model: Model): string[] {
  const fields = model.all('type').flatMap((type) => Object.entries(type.fields));
  const holders = [...model.all('point').map((point) => [point.name, point] as const), ...fields];
  return holders.flatMap(([name, { values = {} }]) => [name, ...Object.keys(values)]);
}
