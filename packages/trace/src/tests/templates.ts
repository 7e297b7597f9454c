import { fillColumns, linesOf, Matcher, type Model, resolverFor, sentenceKey, textsOf } from '@benchchain/chain';
import { type Step, sameData, type VariantsRow } from '@benchchain/schema';
import type { ReadLine } from './read.js';
import { operatorStep, templateOf } from './wording.js';

/** A line of the file, with the rows that it runs for. */
export interface Use {
  line: ReadLine;
  text: string;
  rows: readonly VariantsRow[] | undefined;
}

export function textsOfUse({ text, rows }: Pick<Use, 'text' | 'rows'>): string[] {
  return rows && text.includes('<') ? [...new Set(rows.map((row) => fillColumns(text, row)))] : [text];
}

/**
 * The steps with parameters that these lines call for. One is dropped if it would give any line, in the file or in
 * the workspace, a second meaning; its lines then get a step each.
 */
export function safeTemplates(model: Model, uses: readonly Use[], allowed: (line: ReadLine) => boolean): Step[] {
  const candidates = new Map<string, Step>();
  const clashing = new Set<string>();
  for (const use of uses) {
    const sentence = allowed(use.line) ? templateOf(use.line, use.text, use.rows?.[0]) : undefined;
    if (sentence === undefined) continue;
    const key = sentenceKey(sentence);
    const [step, known] = [operatorStep(use.line, sentence, true), candidates.get(key)];
    if (!known) candidates.set(key, step);
    else if (use.line.measure && !sameData(known.does, step.does)) clashing.add(key);
  }
  const resolver = resolverFor(model);
  const steps = new Set<Step>();
  for (const [key, step] of candidates) {
    if (!clashing.has(key) && !model.entry('step', step.sentence) && resolver.stepProblems(step).length === 0)
      steps.add(step);
  }
  if (steps.size === 0) return [];
  const matcher = new Matcher(steps);
  const used = new Set<Step>();
  const examine = (text: string, fits: (step: Step) => boolean): void => {
    // A search stops after a few matches, so it is repeated until what is left is harmless.
    for (let found = matcher.match(text); found[0]; found = matcher.match(text)) {
      if (found.length === 1 && fits(found[0].step) && model.matcher.match(text).length === 0)
        return void used.add(found[0].step);
      for (const { step } of found) if (steps.delete(step)) matcher.remove(step);
    }
  };
  for (const { sentence } of model.all('step')) examine(sentence, () => false);
  for (const procedure of model.all('procedure')) {
    for (const place of linesOf(procedure)) for (const text of textsOf(place)) examine(text, () => true);
  }
  for (const use of uses) {
    for (const text of textsOfUse(use)) examine(text, ({ kind }) => (kind === 'check') === (use.line.kind === 'check'));
  }
  return [...steps].filter((step) => used.has(step));
}
