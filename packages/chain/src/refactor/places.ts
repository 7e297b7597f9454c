import type { Procedure, Step } from '@benchchain/schema';
import type { Subject } from '../edit/change.js';
import type { Model } from '../model.js';
import { Matcher } from '../sentences/matcher.js';
import { normalise, parseTemplate, sentenceKey } from '../sentences/template.js';
import { type LinePlace, linesOf, textsOf } from '../uses.js';

/** Past this many phrases, searching a line for each costs more than matching it. */
const MOST_SEARCHED = 4;

interface Searchable {
  words: ReadonlySet<string>;
  /** Each line, with what it comes to in every row on a line of its own. */
  lines: [place: LinePlace, texts: string][];
}

/** Unlike an index by step, this outlives a change to the steps. */
const searchables = new WeakMap<Procedure, Searchable>();

function searchableOf(procedure: Procedure): Searchable {
  let searchable = searchables.get(procedure);
  if (!searchable) {
    const lines = Array.from(linesOf(procedure), (place): [LinePlace, string] => [
      place,
      textsOf(place).map(normalise).join('\n'),
    ]);
    searchable = {
      lines,
      words: new Set(
        lines
          .map(([, texts]) => texts)
          .join(' ')
          .split(/[ \n]/),
      ),
    };
    searchables.set(procedure, searchable);
  }
  return searchable;
}

/** The lines that any of these steps could mean. The steps need not be in the model. */
export function linesMatching(model: Model, steps: readonly Step[]): LinePlace[] {
  if (steps.length === 0) return [];
  const matcher = new Matcher(steps);
  // What lacks a word or the longest phrase of each sentence need not be matched.
  const needs = steps.map(({ sentence }) => ({
    all: sentenceKey(sentence)
      .split(' ')
      .filter((word) => !word.includes('{')),
    phrase: parseTemplate(sentence).literals.reduce((a, b) => (b.length > a.length ? b : a)),
  }));
  return model.all('procedure').flatMap((procedure) => {
    const { words, lines } = searchableOf(procedure);
    const possible = needs.filter(({ all }) => all.every((word) => words.has(word)));
    const uses = (texts: string): boolean =>
      (possible.length > MOST_SEARCHED || possible.some(({ phrase }) => texts.includes(phrase))) &&
      texts.split('\n').some((text) => matcher.match(text).length > 0);
    return possible.length === 0 ? [] : lines.filter(([, texts]) => uses(texts)).map(([place]) => place);
  });
}

/** The case in which a line stands, or the procedure for its own preparation and clean-up. */
export function holderOf({ procedure, testCase }: LinePlace): Subject {
  return testCase
    ? { kind: 'case', procedure: procedure.name, name: testCase.name }
    : { kind: 'procedure', name: procedure.name };
}

export function holdersOf(places: readonly LinePlace[]): Subject[] {
  return [...new Map(places.map((place) => [place.testCase ?? place.procedure, place])).values()].map(holderOf);
}
