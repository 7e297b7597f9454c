import { Refusal } from '@benchchain/schema';
import { AstBuilder, Errors, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import { type Feature, type FeatureChild, IdGenerator } from '@cucumber/messages';
import { decode, type GivenFile, noRemarks, type Remarks, stemOf } from '../files/file.js';
import { unique } from '../files/text.js';
import type { ReadCase, ReadLine, ReadTests } from './read.js';
import { casesOfScenario, descriptionOf, linesOfSteps, type Scope, tagsOf } from './scenario.js';

/** A feature becomes a procedure, its background `before_each`, and a rule's background the `before` of its cases. */
export function readGherkin(file: GivenFile): ReadTests {
  const remarks = noRemarks();
  const feature = parseFeature(decode(file), (line) => `"${file.name}" line ${line}`);
  if (!feature) return { procedures: [], ...remarks };
  const { tags, covers } = tagsOf(feature.tags);
  const procedure = {
    name: feature.name || stemOf(file.name),
    description: descriptionOf(feature.description),
    tags,
    before_each: backgroundOf(feature.children),
    cases: casesOfFeature(feature.children, { tags: [], covers, before: [] }, remarks),
  };
  return { procedures: [procedure], ...remarks };
}

/** Refuses with every fault, each at the place that `placeOf` gives for its line. */
export function parseFeature(text: string, placeOf: (line: number) => string): Feature | undefined {
  try {
    return new Parser(new AstBuilder(IdGenerator.incrementing()), new GherkinClassicTokenMatcher()).parse(text).feature;
  } catch (error) {
    if (!(error instanceof Errors.GherkinException)) throw error;
    const faults = (error.errors ?? [error]) as InstanceType<typeof Errors.GherkinException>[];
    throw new Refusal(
      faults.map(({ location, message }) => ({
        code: 'invalid',
        message: `${placeOf(location?.line ?? 1)} is not valid Gherkin: ${message.replace(/^\(.*?\): /, '').slice(0, 400)}.`,
      })),
    );
  }
}

export function backgroundOf(children: readonly FeatureChild[]): ReadLine[] {
  return children.flatMap(({ background }) => linesOfSteps(background?.steps ?? [], 'setup'));
}

export function casesOfFeature(children: readonly FeatureChild[], scope: Scope, remarks: Remarks): ReadCase[] {
  return children.flatMap(({ scenario, rule }) => {
    if (!rule) return scenario ? casesOfScenario(scenario, scope, remarks) : [];
    const { tags, covers } = tagsOf(rule.tags);
    const inner: Scope = {
      tags,
      covers: unique([...scope.covers, ...covers]),
      before: backgroundOf(rule.children),
      rule: rule.name,
    };
    return casesOfFeature(rule.children, inner, remarks);
  });
}
