import { closest, type Step } from '@benchchain/schema';
import { type Model, perLibrary } from '../model.js';
import { normalise, PARAMETER } from './template.js';

const MOST_CANDIDATES = 100;

function wordsOf(text: string): string[] {
  return normalise(text).replace(PARAMETER, ' ').toLowerCase().split(' ').filter(Boolean);
}

const stepsByWord = perLibrary((model) => {
  const index = new Map<string, Step[]>();
  for (const step of model.all('step')) {
    for (const word of new Set(wordsOf(step.sentence))) {
      const steps = index.get(word);
      if (steps) steps.push(step);
      else index.set(word, [step]);
    }
  }
  return index;
});

/** The step that a line which matches none was probably meant to use. */
export function nearMiss(model: Model, line: string): Step | undefined {
  const words = wordsOf(line);
  const index = stepsByWord(model);
  // The rarest words say most, and looking no further keeps the cost apart from the number of steps.
  const postings = words.map((word) => index.get(word) ?? []).sort((a, b) => a.length - b.length);
  const candidates = new Set<Step>();
  for (const steps of postings) {
    for (const step of steps.slice(0, MOST_CANDIDATES - candidates.size)) candidates.add(step);
  }
  let best: Step | undefined;
  let bestScore = 0;
  for (const step of candidates) {
    const wanted = wordsOf(step.sentence);
    let shared = 0;
    for (const word of wanted) shared += words.includes(word) ? 1 : word.length > 2 && closest(word, words) ? 0.7 : 0;
    const score = shared / wanted.length + shared / words.length / 2;
    if (shared / wanted.length > 0.6 && score > bestScore) [best, bestScore] = [step, score];
  }
  return best;
}
