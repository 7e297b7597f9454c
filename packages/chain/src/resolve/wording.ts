import { knownUnit, type Step } from '@benchchain/schema';
import { parseTemplate } from '../sentences/template.js';

/** What a step's sentence says about its values. */
export interface Wording {
  parameters: string[];
  /** For each parameter, the word that follows it, which may be its unit. */
  following: (string | undefined)[];
  /** For each parameter, whether that word touches it, as in `{voltage}V`. */
  touching: boolean[];
  /** The units that the sentence itself names. */
  units: string[];
}

const NEXT_WORD = /^ ?([^\s,;:!?()"']*[^\s,;:!?()"'.])/;
const WORD = /(\d ?)?([\p{L}°%][\p{L}°%/]*)(?![\p{L}\p{N}_])/gu;

export function wordingOf(step: Step): Wording {
  const { literals, parameters } = parseTemplate(step.sentence);
  const tails = literals.slice(1);
  return {
    parameters,
    following: tails.map((tail) => NEXT_WORD.exec(tail)?.[1]),
    touching: tails.map((tail) => !tail.startsWith(' ')),
    units: unitsIn(literals.join('0')),
  };
}

/** A lone letter or `min` counts as a unit only after a number: "channel A" names none. */
export function unitsIn(text: string): string[] {
  const units: string[] = [];
  for (const [, digit, word = ''] of text.matchAll(WORD)) {
    const plainWord = word.length === 1 || word === 'min' || word === 'second';
    if ((digit || !plainWord) && knownUnit(word)) units.push(word);
  }
  return units;
}
