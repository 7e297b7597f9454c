import { selectCases } from '@benchchain/chain';
import { defineOperation, page, pageText, pagingKeys, type Store } from '@benchchain/operations';
import { type Cycle, didYouMean, type Plan, plural, quote, refuse, Title } from '@benchchain/schema';
import * as z from 'zod';
import { type CaseResult, latestResults, type Standing, standingOf } from '../history/latest.js';
import { requireWhole, selectsCases } from '../loaded.js';
import { type CaseName, caseKey } from '../run/names.js';

/** What needs attention first. */
const STANDINGS: readonly Standing[] = ['failed', 'error', 'stale', 'not_run', 'passed'];

export type Tally = Record<Standing, number>;

export interface CaseProgress extends CaseName, Partial<Omit<CaseResult, 'stale'>> {
  standing: Standing;
}

export function tallyOf(cases: readonly CaseProgress[]): Tally {
  const tally: Tally = { passed: 0, failed: 0, error: 0, stale: 0, not_run: 0 };
  for (const { standing } of cases) tally[standing]++;
  return tally;
}

export function tallyText(tally: Partial<Record<string, number>>): string {
  return (
    STANDINGS.flatMap((key) => (tally[key] ? `${tally[key]} ${key.replace('_', ' ')}` : [])).join(', ') ||
    'no test case'
  );
}

async function selected(store: Store, selection: { plan: string } | { suite: string }): Promise<CaseName[]> {
  return selectCases(await store.model(), selection).flatMap(({ procedure, cases }) =>
    cases.map(({ name }) => ({ procedure: procedure.name, name })),
  );
}

/** Each test case of a plan with its latest real result in a cycle or, without one, ever. */
export async function progressOf(store: Store, plan: Plan, cycle: Cycle | undefined): Promise<CaseProgress[]> {
  requireWhole(await store.model(), selectsCases);
  const cases = await selected(store, { plan: plan.name });
  const utc = (time: string | undefined): string | undefined => time && new Date(time).toISOString();
  const results = await latestResults(store, cases, { since: utc(cycle?.started), until: utc(cycle?.closed) });
  return cases.map((name, place) => {
    const { stale: _, ...result }: Partial<CaseResult> = results[place] ?? {};
    return { ...name, standing: standingOf(results[place]), ...result };
  });
}

function cycleOf({ name, cycles = [] }: Plan, wanted: string | undefined): Cycle | undefined {
  if (wanted === undefined) return cycles.at(-1);
  const fix = didYouMean(
    wanted,
    cycles.map((cycle) => cycle.name),
    'list_plans names its cycles.',
  );
  return (
    cycles.find((cycle) => cycle.name === wanted) ??
    refuse('not-found', `${quote(name)} has no cycle ${quote(wanted)}.`, fix)
  );
}

export const planProgress = defineOperation({
  name: 'plan_progress',
  toolset: 'plans',
  description:
    "How far a plan's latest cycle has got: each test case's latest real result. Dry and simulated runs never count, and a pass is stale once its test case has changed.",
  effect: 'read',
  input: z.strictObject({ plan: Title, cycle: Title.optional(), ...pagingKeys }),
  async run({ plan: name, cycle: wanted, ...paging }, { store }) {
    const plan = (await store.model()).require('plan', name).definition;
    const cycle = cycleOf(plan, wanted);
    const all = await progressOf(store, plan, cycle);
    const byKey = new Map(all.map((item) => [caseKey(item), item]));
    const suites = await Promise.all(
      (plan.suites ?? []).map(async (suite) => {
        const cases = (await selected(store, { suite })).flatMap((item) => byKey.get(caseKey(item)) ?? []);
        return { name: suite, counts: tallyOf(cases) };
      }),
    );
    const counts = tallyOf(all);
    const [cases, info] = page(
      STANDINGS.flatMap((key) => all.filter(({ standing }) => standing === key)),
      paging,
    );
    const complete = all.length > 0 && counts.passed === all.length;
    return { plan: name, complete, counts, cycle: cycle ?? null, suites, cases, ...info };
  },
  text(progress) {
    const { plan, complete, counts, cycle, suites, cases, total } = progress;
    const scope = cycle
      ? `Cycle ${cycle.name}, started ${cycle.started}${cycle.closed ? `, closed ${cycle.closed} with ${tallyText(cycle.result ?? {})}` : ''}.`
      : 'No cycle has been started, so every real run counts.';
    return pageText(
      `${complete ? 'COMPLETE' : 'NOT COMPLETE'}: ${counts.passed} of ${plural(total, 'test case')} of ${plan} passed on real units (${tallyText(counts)}).`,
      [
        scope,
        ...suites.map(({ name, counts }) => `Suite ${name}: ${tallyText(counts)}.`),
        ...cases.map(
          ({ standing, procedure, name, run_id, serial }) =>
            `${standing}: ${procedure} / ${name}${run_id ? ` (run ${run_id}${serial ? `, unit ${serial}` : ''})` : ''}`,
        ),
      ],
      progress,
    );
  },
});
