import { CRITERIA_KEYS, closest, type Step, type StepKind } from '@benchchain/schema';
import { type Model, perLibrary } from '../model.js';
import { normalise, PARAMETER } from '../sentences/template.js';
import { pointsUsedBy } from '../uses.js';

/** What is known of a step that someone is about to write. */
export interface StepSketch {
  /** A sentence, a line with its values, or a few words. */
  sentence?: string;
  kind?: StepKind;
  does?: Record<string, unknown>;
}

export interface SimilarStep {
  step: Step;
  /** From 0 to 1. */
  score: number;
  /** The sketch's sentence is a line of this step as it stands. */
  fits: boolean;
}

const LEAST_SCORE = 0.15;
const FILLERS = new Set(['the', 'a', 'an', 'is', 'are', 'be', 'to', 'of', 'in', 'at', 'with', 'for', 'and', 'that']);
const SHAPE_WEIGHTS = { point: 3, type: 1, kind: 1, criteria: 1 };

/** Numbers and parameters are left out, and endings cut, so that "supplied with 12 V" meets "supplies {v} V". */
function wordsOf(text: string): Set<string> {
  const words =
    normalise(text)
      .replace(PARAMETER, ' ')
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{N}]*/gu) ?? [];
  return new Set(
    words
      .filter((word) => !FILLERS.has(word))
      .map((word) => (word.length > 4 ? word.replace(/(ie[sd]|ing|e[sd]|[esy])$/, '') : word)),
  );
}

const indexOf = perLibrary((model) => {
  const steps = model.all('step').map((step) => {
    return { step, words: wordsOf([step.sentence, ...pointsUsedBy(model, step)].join(' ')) };
  });
  const counts = new Map<string, number>();
  for (const { words } of steps) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  // A word says more the fewer steps have it.
  const weigh = (words: Iterable<string>): number => {
    let sum = 0;
    for (const word of words) sum += Math.log(1 + steps.length / (counts.get(word) ?? 1));
    return sum;
  };
  return { counts, weigh, steps: steps.map((item) => ({ ...item, weight: weigh(item.words) })) };
});

/** Steps by how much they resemble a sketch, in their words and in their shape, best first. */
export function similarSteps(model: Model, sketch: StepSketch): SimilarStep[] {
  const { steps, counts, weigh } = indexOf(model);
  const spelt = (word: string): string =>
    counts.has(word) || word.length < 6 ? word : (closest(word, counts.keys()) ?? word);
  const wanted = [...new Set([...wordsOf(sketch.sentence ?? '')].map(spelt))];
  const wantedWeight = weigh(wanted);
  const fitting = new Set(model.matcher.match(sketch.sentence ?? '').map(({ step }) => step));
  const scored = steps.map(({ step, words, weight }): SimilarStep => {
    const shared = weigh(wanted.filter((word) => words.has(word)));
    const byWords = shared && shared / Math.sqrt(wantedWeight * weight);
    const byShape = shapeScore(model, step, sketch);
    // A kind alone says little, so it only decides between steps whose words are alike.
    const share = wanted.length === 0 ? 1 : sketch.does ? 0.5 : sketch.kind ? 0.1 : 0;
    const score = fitting.has(step) ? 1 : byWords * (1 - share) + byShape * share;
    return { step, score, fits: fitting.has(step) };
  });
  return scored
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => Number(b.fits) - Number(a.fits) || b.score - a.score);
}

function shapeScore(model: Model, step: Step, { kind, does = {} }: StepSketch): number {
  const criteria = (of: object): string =>
    Object.keys(of)
      .filter((key) => CRITERIA_KEYS.has(key))
      .sort()
      .join();
  const aspects: [weight: number, given: unknown, same: boolean][] = [
    [SHAPE_WEIGHTS.point, does.point, pointsUsedBy(model, step).includes(String(does.point))],
    [SHAPE_WEIGHTS.type, does.type, does.type === step.does.type],
    [SHAPE_WEIGHTS.kind, kind, kind === step.kind],
    [SHAPE_WEIGHTS.criteria, criteria(does), criteria(does) === criteria(step.does)],
  ];
  const given = aspects.filter(([, value]) => value);
  const total = (items: typeof aspects): number => items.reduce((sum, [weight]) => sum + weight, 0);
  return given.length === 0 ? 0 : total(given.filter(([, , same]) => same)) / total(given);
}
