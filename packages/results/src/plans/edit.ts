import type { Model } from '@benchchain/chain';
import { keepingTag } from '@benchchain/marking';
import {
  defineChange,
  defineOperation,
  matchesSearch,
  page,
  pageText,
  pagingKeys,
  searchKey,
} from '@benchchain/operations';
import { listed, Plan, plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import { caseCount } from '../suites/edit.js';
import { sizeOf } from '../suites/list.js';
import { tallyText } from './progress.js';

const toolset = 'plans';
const MOST_CYCLES = 5;

/** Cycles are started and closed, and never written: their times decide which runs count. */
const PlanHead = Plan.omit({ cycles: true });

/** Refuses a suite that is not there. */
function selects(model: Model, plan: string): string[] {
  return [`It needs ${plural(caseCount(model, { plan }), 'test case')}.`];
}

export const listPlans = defineOperation({
  name: 'list_plans',
  toolset,
  description: 'The test plans, with their suites and their latest cycles.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, ...pagingKeys }),
  async run({ search, ...paging }, { store }) {
    const model = await store.model();
    const found = model.all('plan').filter(({ name, description }) => matchesSearch(search, name, description));
    const [plans, info] = page(found, paging, ({ suites = [], cycles = [], ...plan }) => ({
      ...{ ...plan, suites, ...sizeOf(model, { plan: plan.name }) },
      cycles: paging.limit === undefined ? cycles.slice(-MOST_CYCLES) : cycles,
      cycles_total: cycles.length,
    }));
    return { plans, ...info };
  },
  text(list) {
    const lines = list.plans.map(({ name, suites, case_count, problem, cycles }) => {
      const states = cycles.map(
        (cycle) => `${cycle.name} (${cycle.closed ? `closed: ${tallyText(cycle.result ?? {})}` : 'open'})`,
      );
      return `${name}: ${problem ?? plural(case_count, 'test case')}; suites: ${listed(suites) || 'none'}; cycles: ${listed(states) || 'none'}`;
    });
    return pageText(`${plural(list.total, 'plan')}.`, lines, list);
  },
});

export const createPlan = defineChange({
  name: 'create_plan',
  toolset,
  description: 'Create a test plan: suites that have to pass on real units.',
  effect: 'write',
  input: PlanHead,
  plan(draft, plan) {
    draft.create('plan', plan);
    return selects(draft.model, plan.name);
  },
});

export const updatePlan = defineChange({
  name: 'update_plan',
  toolset,
  description: 'Change a plan. Each key given replaces the old one.',
  effect: 'change',
  input: PlanHead.extend({ new_name: Title.optional() }),
  plan(draft, { name, new_name = name, ...given }) {
    const old = draft.model.require('plan', name).definition;
    draft.update('plan', name, keepingTag(old, { ...old, ...given, name: new_name }));
    return selects(draft.model, new_name);
  },
});

export const deletePlan = defineChange({
  name: 'delete_plan',
  toolset,
  description: 'Delete a plan with its cycles. Its suites and runs stay.',
  effect: 'change',
  input: z.strictObject({ name: Title }),
  plan: (draft, { name }) => void draft.remove('plan', name),
});
