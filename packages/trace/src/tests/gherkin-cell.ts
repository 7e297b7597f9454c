import type { Remarks } from '../files/file.js';
import { unique } from '../files/text.js';
import { backgroundOf, casesOfFeature, parseFeature } from './gherkin.js';
import type { ReadCase } from './read.js';

/** Reads Gherkin that a test management tool keeps in a cell, with or without its Feature and Scenario lines. */
export function casesOfCell(text: string, base: ReadCase, place: string, remarks: Remarks): ReadCase[] {
  const scenario = /^\s*(Scenario|Example|Background)\b(?!s).*:/m.test(text) ? text : `Scenario:\n${text}`;
  const whole = /^\s*Feature:/m.test(text) ? text : `Feature:\n${scenario}`;
  const { children = [] } = parseFeature(whole, () => place) ?? {};
  const cases = casesOfFeature(children, { tags: base.tags, covers: base.covers, before: [] }, remarks);
  return cases.map((item) => ({
    ...item,
    id: base.id,
    line: base.line,
    name: cases.length > 1 ? `${base.name}: ${item.name}` : base.name,
    description: unique([base.description, item.description].filter(Boolean)).join('\n') || undefined,
    before: [...base.before, ...backgroundOf(children), ...item.before],
    after: base.after,
  }));
}
