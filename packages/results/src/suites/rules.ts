import type { Model } from '@benchchain/chain';
import { defineRule, type Report, type Rule } from '@benchchain/checks';
import { didYouMean, quote, type Suite } from '@benchchain/schema';

/** What a suite names that is not there. */
export function* missingFrom({ cases = [] }: Suite, model: Model): Generator<Report> {
  const known = new Map<string, Set<string>>();
  for (const [index, { procedure, name }] of cases.entries()) {
    const definition = model.get('procedure', procedure);
    const path = ['cases', index];
    const names = known.get(procedure) ?? new Set(definition?.cases?.map((item) => item.name));
    known.set(procedure, names);
    if (!definition)
      yield { path, message: `There is no procedure ${quote(procedure)}.`, fix: model.hint('procedure', procedure) };
    else if (name !== undefined && !names.has(name)) {
      const fix = didYouMean(name, names, 'Name one of its test cases, or take it out of the suite.');
      yield { path, message: `${quote(procedure)} has no test case ${quote(name)}.`, fix };
    }
  }
}

const suiteResolves = defineRule({
  code: 'suite-names-missing',
  severity: 'error',
  suite: (suite, { model }) => missingFrom(suite, model),
});

/** A tag that selects nothing may be misspelt, and then the suite passes by running less. */
export function* idleSelections({ name, cases = [], with_tags = [] }: Suite, model: Model): Generator<Report> {
  if (cases.length + with_tags.length === 0)
    yield { message: `The suite ${quote(name)} selects no test case.`, fix: 'Give it cases or with_tags.' };
  if (with_tags.length === 0) return;
  const tags = new Set(
    model.all('procedure').flatMap((item) => [item, ...(item.cases ?? [])].flatMap(({ tags = [] }) => tags)),
  );
  for (const [index, tag] of with_tags.entries()) {
    if (tags.has(tag)) continue;
    const fix = didYouMean(tag, tags, 'Tag some, or take the tag out of the suite.');
    yield { path: ['with_tags', index], message: `No test case has the tag ${quote(tag)}.`, fix };
  }
}

const suiteSelects = defineRule({
  code: 'suite-selects-nothing',
  severity: 'warning',
  suite: (suite, { model }) => idleSelections(suite, model),
});

const planResolves = defineRule({
  code: 'plan-names-missing',
  severity: 'error',
  *plan({ suites = [] }, { model }) {
    for (const [index, name] of suites.entries()) {
      const suite = model.get('suite', name);
      const path = ['suites', index];
      if (!suite) yield { path, message: `There is no suite ${quote(name)}.`, fix: model.hint('suite', name) };
      if (suite?.status !== 'retired') continue;
      const message = `The suite ${quote(name)} is retired, and the plan still needs its test cases.`;
      yield { path, rule: 'plan-retired-suite', severity: 'warning', message, fix: 'Take it out of the plan.' };
    }
  },
});

const planCycles = defineRule({
  code: 'plan-cycles',
  severity: 'error',
  *plan({ cycles = [] }) {
    for (const [index, { name, started, closed }] of cycles.entries()) {
      const path = ['cycles', index];
      if (cycles.findIndex((other) => other.name === name) < index)
        yield { path, message: `Two cycles are named ${quote(name)}.`, fix: 'Rename one.' };
      if (closed === undefined && index < cycles.length - 1)
        yield {
          path,
          message: `The cycle ${quote(name)} is open, and another follows it.`,
          fix: 'Give it the time it closed.',
        };
      if (closed !== undefined && Date.parse(closed) < Date.parse(started))
        yield { path, message: `The cycle ${quote(name)} closed before it started.`, fix: 'Correct its times.' };
    }
  },
});

export const suiteAndPlanRules: readonly Rule[] = [suiteResolves, suiteSelects, planResolves, planCycles];
