import { type Model, replaceSuite, selectCases } from '@benchchain/chain';
import { keepingTag } from '@benchchain/marking';
import { defineChange } from '@benchchain/operations';
import { listed, type Plan, plural, quote, refuse, refuseAll, Suite, SuiteStatus, Title } from '@benchchain/schema';
import * as z from 'zod';
import { idleSelections, missingFrom } from './rules.js';

const toolset = 'suites';

export function caseCount(model: Model, selection: { suite: string } | { plan: string }): number {
  return selectCases(model, selection).reduce((total, { cases }) => total + cases.length, 0);
}

function plansUsing(model: Model, suite: string): Plan[] {
  return model.all('plan').filter(({ suites }) => suites?.includes(suite));
}

/** Refuses a suite that names something missing, and otherwise says what it selects. */
function verified(model: Model, suite: Suite): string[] {
  refuseAll([...missingFrom(suite, model)].map(({ message, fix }) => ({ code: 'not-found', message, fix })));
  const warnings = [...idleSelections(suite, model)].map(({ message, fix }) => `${message} ${fix}`);
  return [`It selects ${plural(caseCount(model, { suite: suite.name }), 'test case')}.`, ...warnings];
}

export const createSuite = defineChange({
  name: 'create_suite',
  toolset,
  description: 'Create a suite: the procedures and test cases it names, plus those that have one of with_tags.',
  effect: 'write',
  input: Suite,
  plan(draft, suite) {
    draft.create('suite', suite);
    return verified(draft.model, suite);
  },
});

export const updateSuite = defineChange({
  name: 'update_suite',
  toolset,
  description: 'Change a suite. Each key given replaces the old one; plans follow a new name.',
  effect: 'change',
  input: Suite.omit({ status: true }).extend({ new_name: Title.optional() }),
  plan(draft, { name, new_name = name, ...given }) {
    const old = draft.model.require('suite', name).definition;
    const suite = keepingTag(old, { ...old, ...given, name: new_name });
    replaceSuite(draft, name, suite);
    return verified(draft.model, suite);
  },
});

export const setSuiteStatus = defineChange({
  name: 'set_suite_status',
  toolset,
  description: 'Mark a suite as draft, active or retired. A retired suite cannot be run.',
  effect: 'change',
  input: z.strictObject({ name: Title, status: SuiteStatus }),
  plan(draft, { name, status }) {
    draft.update('suite', name, { ...draft.model.require('suite', name).definition, status });
    const plans = status === 'retired' ? plansUsing(draft.model, name).map((plan) => quote(plan.name)) : [];
    return plans.length ? [`Its test cases still count in ${listed(plans)}.`] : [];
  },
});

export const deleteSuite = defineChange({
  name: 'delete_suite',
  toolset,
  description: 'Delete a suite that no plan uses. Its test cases and its runs stay.',
  effect: 'change',
  input: z.strictObject({ name: Title }),
  plan(draft, { name }) {
    const plans = plansUsing(draft.model, name).map((plan) => quote(plan.name));
    if (plans.length > 0)
      refuse('in-use', `The suite ${quote(name)} is part of ${listed(plans)}.`, 'Take it out with update_plan first.');
    draft.remove('suite', name);
    return [];
  },
});
