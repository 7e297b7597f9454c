import { type CaseSelector, type Procedure, quote, refuse, type Suite, type TestCase } from '@benchchain/schema';
import { requireCase } from './edit/cases.js';
import type { Model } from './model.js';

/** Which cases to take. Each key that is given narrows the choice; with none, every case is taken. */
export interface Selection {
  procedures?: readonly string[];
  cases?: readonly CaseSelector[];
  /** A case needs one of these, on itself or on its procedure. */
  tags?: readonly string[];
  suite?: string;
  plan?: string;
}

export interface SelectedProcedure {
  procedure: Procedure;
  cases: TestCase[];
}

type Filter = (procedure: Procedure, testCase: TestCase) => boolean;

/** Refuses a name that does not exist, so that a misspelt selection cannot pass by running less. */
export function selectCases(model: Model, selection: Selection): SelectedProcedure[] {
  const filters: Filter[] = [];
  if (selection.cases) filters.push(byName(model, selection.cases));
  if (selection.tags) filters.push(byTag(selection.tags));
  if (selection.suite !== undefined) filters.push(bySuite(model, model.require('suite', selection.suite).definition));
  if (selection.plan !== undefined) {
    const { suites = [] } = model.require('plan', selection.plan).definition;
    if (selection.suite !== undefined && !suites.includes(selection.suite)) {
      refuse('invalid', `The suite ${quote(selection.suite)} is no part of the plan ${quote(selection.plan)}.`);
    }
    filters.push(anyOf(suites.map((name) => bySuite(model, model.require('suite', name).definition))));
  }
  const named = selection.procedures ?? selection.cases?.map(({ procedure }) => procedure);
  const procedures = named
    ? [...new Set(named)].map((name) => model.require('procedure', name).definition)
    : model.all('procedure');
  return procedures
    .map((procedure) => ({
      procedure,
      cases: (procedure.cases ?? []).filter((testCase) => filters.every((filter) => filter(procedure, testCase))),
    }))
    .filter(({ cases }) => cases.length > 0);
}

function anyOf(filters: Filter[]): Filter {
  return (procedure, testCase) => filters.some((filter) => filter(procedure, testCase));
}

function bySuite(model: Model, suite: Suite): Filter {
  return anyOf([byName(model, suite.cases ?? []), byTag(suite.with_tags ?? [])]);
}

function byName(model: Model, selectors: readonly CaseSelector[]): Filter {
  const chosen = new Set<Procedure | TestCase>();
  const indexes = new Map<Procedure, Map<string, TestCase>>();
  for (const { procedure, name } of selectors) {
    const { definition } = model.require('procedure', procedure);
    const cases = indexes.get(definition) ?? new Map(definition.cases?.map((item) => [item.name, item]));
    indexes.set(definition, cases);
    chosen.add(name === undefined ? definition : (cases.get(name) ?? requireCase(definition, name)));
  }
  return (procedure, testCase) => chosen.has(procedure) || chosen.has(testCase);
}

function byTag(tags: readonly string[]): Filter {
  return (procedure, testCase) => tags.some((tag) => procedure.tags?.includes(tag) || testCase.tags?.includes(tag));
}
