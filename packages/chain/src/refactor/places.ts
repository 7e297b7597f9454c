import type { Procedure, Step } from '@benchchain/schema';
import type { Subject } from '../edit/change.js';
import type { Model } from '../model.js';
import { Matcher } from '../sentences/matcher.js';
import { normalise, parseTemplate } from '../sentences/template.js';
import { type LinePlace, linesOf, textsOf } from '../uses.js';

/** Up to this many sentences, searching a procedure's text for each is quicker than matching all its lines. */
const MOST_SEARCHED = 16;

/** Unlike an index by step, this outlives a change to the steps. */
const searchTexts = new WeakMap<Procedure, string>();

function searchTextOf(procedure: Procedure): string {
  let text = searchTexts.get(procedure);
  if (text === undefined) {
    text = [...linesOf(procedure)].flatMap(textsOf).map(normalise).join('\n');
    searchTexts.set(procedure, text);
  }
  return text;
}

/** The lines that any of these steps could mean. The steps need not be in the model. */
export function linesMatching(model: Model, steps: readonly Step[]): LinePlace[] {
  if (steps.length === 0) return [];
  const matcher = new Matcher(steps);
  const needles = steps.map(({ sentence }) => parseTemplate(sentence).literals.sort((a, b) => b.length - a.length));
  const mayUse = (procedure: Procedure): boolean =>
    steps.length > MOST_SEARCHED ||
    needles.some((literals) => literals.every((literal) => searchTextOf(procedure).includes(literal)));
  return model
    .all('procedure')
    .filter(mayUse)
    .flatMap((procedure) =>
      [...linesOf(procedure)].filter((place) => textsOf(place).some((text) => matcher.match(text).length > 0)),
    );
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
