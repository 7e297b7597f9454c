import { quote, refuse } from '@benchchain/schema';
import type { Entry } from '../document.js';
import type { Model } from '../model.js';

/** The step with this sentence. Whoever gives a line of a test case instead is told its sentence. */
export function requireStep(model: Model, sentence: string): Entry<'step'> {
  const [match] = model.entry('step', sentence) ? [] : model.matcher.match(sentence);
  if (!match) return model.require('step', sentence);
  const fix = `Give the sentence of its step: ${quote(match.step.sentence)}.`;
  return refuse('not-found', `${quote(sentence)} is a line with its values written in.`, fix);
}
