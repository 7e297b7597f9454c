import { plural, quote, refuse, type Step } from '@benchchain/schema';
import type { Draft } from '../../edit/draft.js';
import { Matcher } from '../../sentences/matcher.js';
import { fillParameters, parseTemplate } from '../../sentences/template.js';
import { requireStep } from '../named-step.js';
import { linesMatching } from '../places.js';
import { requireLoaded } from '../users.js';
import { mapTexts } from '../words.js';
import { keepingMeaning } from './keep-meaning.js';
import { planRewording } from './rewrite-uses.js';

/** Gives a step another sentence, and every line that uses it the same values in the new words. */
export function renameStep(draft: Draft, sentence: string, to: string): string[] {
  const { model } = draft;
  const step = requireStep(model, sentence).definition;
  requireLoaded(model, ['procedure']);
  const names = parameterNames(step.sentence, to);
  const braced = (name: string): string | undefined => (names.has(name) ? `{${names.get(name)}}` : undefined);
  const does = mapTexts(step.does, (text) => fillParameters(text, braced));
  const renamed: Step = { ...step, sentence: to, does };
  const matcher = new Matcher([step]);
  const order = [...names.values()];
  const reword = (text: string): string => {
    const [match] = matcher.match(text);
    return match ? fillParameters(to, (name) => match.values[order.indexOf(name)]) : text;
  };
  const users = linesMatching(model, [step]);
  const rewrite = planRewording(users, reword);
  const used = new Set(users.map(({ line }) => line));
  const places = [...rewrite.touched, ...linesMatching(model, [renamed]).filter(({ line }) => !used.has(line))];
  const sentenceNow = (old: string): string => (old === step.sentence ? to : old);
  keepingMeaning(model, { steps: [step], places, sentenceNow }, () => {
    draft.update('step', step.sentence, renamed);
    rewrite.apply(draft);
  });
  return [`Rewrote ${plural(users.length, 'line')}.`];
}

/** The new name of each parameter. One that keeps its name may change places; the others pair up in order. */
function parameterNames(from: string, to: string): Map<string, string> {
  const [old, now] = [parseTemplate(from).parameters, parseTemplate(to).parameters];
  if (old.length !== now.length) {
    const message = `${quote(from)} has ${plural(old.length, 'parameter')} and ${quote(to)} has ${now.length}.`;
    refuse('invalid', message, 'A rename keeps every value. To take other values, create a step.');
  }
  const fresh = now.filter((name) => !old.includes(name));
  return new Map(old.map((name) => [name, now.includes(name) ? name : (fresh.shift() ?? name)]));
}
