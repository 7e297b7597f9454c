import { LIMITS, type Mistake, type Problem, quote, type StepKind } from '@benchchain/schema';
import type { Model } from '../model.js';
import type { Match } from '../sentences/matcher.js';
import { nearMiss } from '../sentences/near-miss.js';
import { parametersIn, parseTemplate } from '../sentences/template.js';

/** Why a line is no use of exactly one step. */
export function mismatch(model: Model, kind: StepKind, text: string, matches: readonly Match[]): Mistake {
  const [match] = matches;
  const [brace] = parametersIn(text);
  if (brace !== undefined) {
    const fix = `Write the value in, or <${brace}> for a column of the variants table.`;
    return { rule: 'braces-left', message: `${quote(text)} still has {${brace}} in braces.`, fix };
  }
  if (!match) {
    const near = nearMiss(model, text);
    const fix = near ? `Did you mean ${quote(near.sentence)}?` : 'Use the sentence of an existing step, or create one.';
    return { rule: 'undefined-step', message: `No step is defined for ${quote(text)}.`, fix };
  }
  if (matches.length > 1) {
    const message = `${quote(text)} is ambiguous: it can be read as ${matches.map(describeMatch).join(' or as ')}.`;
    return { rule: 'ambiguous-sentence', message, fix: 'Reword a sentence so that only one reading fits.' };
  }
  const message = `${quote(text)} is written as ${kind}, but its step is of kind ${match.step.kind}.`;
  return { rule: 'wrong-kind', message, fix: `Write "${match.step.kind}: ${text}".` };
}

function describeMatch({ step, values }: Match): string {
  return quote(step.sentence) + (values.length > 0 ? ` with ${values.map(quote).join(', ')}` : '');
}

/** What makes a step's sentence unusable. */
export function sentenceProblems(sentence: string): Problem[] {
  const { literals, parameters } = parseTemplate(sentence);
  const fault = (message: string, fix: string): Problem[] => [
    { rule: 'bad-sentence', path: ['sentence'], message, fix },
  ];
  if (!literals.join('').trim())
    return fault('The sentence has no words, so it would match every line.', 'Add words to it.');
  if (literals.slice(1, -1).includes('')) {
    return fault('Two parameters touch, so their values cannot be told apart.', 'Put a word between them.');
  }
  if (parameters.length > LIMITS.sentenceParameters) {
    return fault(`The sentence has more than ${LIMITS.sentenceParameters} parameters.`, 'Split the step.');
  }
  const repeated = parameters.some((name, index) => parameters.indexOf(name) < index);
  return repeated ? fault('The sentence has a parameter twice.', 'Give each its own name.') : [];
}
