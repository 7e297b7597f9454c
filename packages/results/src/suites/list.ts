import type { Model } from '@benchchain/chain';
import { defineOperation, matchesSearch, page, pageText, pagingKeys, searchKey } from '@benchchain/operations';
import { isRefusal, isSimulated, listed, plural } from '@benchchain/schema';
import * as z from 'zod';
import { withIndex } from '../database/source.js';
import { runsWhere } from '../history/filter.js';
import { caseCount } from './edit.js';
import { queuedRuns } from './tickets.js';

/** Selectors of one suite that a default answer has room for. */
const MOST_SELECTORS = 20;

/** How many test cases a suite or a plan selects, or why that cannot be said. */
export function sizeOf(
  model: Model,
  selection: Parameters<typeof caseCount>[1],
): { case_count: number; problem?: string } {
  try {
    return { case_count: caseCount(model, selection) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { case_count: 0, problem: error.message };
  }
}

export const listSuites = defineOperation({
  name: 'list_suites',
  toolset: 'suites',
  description: 'The suites, with what they select and how each did last, and the benches they can run on.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, ...pagingKeys }),
  async run({ search, ...paging }, { store }) {
    const model = await store.model();
    const found = model.all('suite').filter(({ name, description }) => matchesSearch(search, name, description));
    const [listed, info] = page(found, paging, ({ cases = [], status = 'active', ...suite }) => ({
      ...{ ...suite, status, ...sizeOf(model, { suite: suite.name }) },
      cases: paging.limit === undefined ? cases.slice(0, MOST_SELECTORS) : cases,
      ...(paging.limit === undefined && cases.length > MOST_SELECTORS && { more_cases: 'Pass limit to get them all.' }),
      // Keeps room on the page for what is looked up below.
      last_run: ' '.repeat(120),
    }));
    const suites = await withIndex(store, (source) =>
      Promise.all(
        listed.map(async (suite) => {
          const runs = runsWhere(source, { suite: suite.name }).select([
            'id as run_id',
            'outcome',
            'mode',
            'started_at',
          ]);
          return { ...suite, last_run: (await runs.orderBy('id', 'desc').limit(1).executeTakeFirst()) ?? null };
        }),
      ),
    );
    const benches = model.all('bench').map((bench) => ({ name: bench.name, simulated: isSimulated(bench) }));
    const queued = queuedRuns(store).map(({ id, request, actor }) => ({
      run_id: id,
      suite: request.suite,
      by: actor.name,
    }));
    return { suites, benches, queued, ...info };
  },
  text(list) {
    const suites = list.suites.map(({ name, status, case_count, problem, cases, with_tags = [], last_run: last }) => {
      const named = cases.map((item) => (item.name ? `${item.procedure} / ${item.name}` : item.procedure));
      const selects = listed([...named, ...with_tags.map((tag) => `tag ${tag}`)], MOST_SELECTORS);
      const result = last ? `last ${last.outcome} (${last.mode}, ${last.run_id})` : 'never run';
      return `${name} (${status}): ${problem ?? plural(case_count, 'test case')}; ${result}; selects ${selects || 'nothing'}`;
    });
    const benches = listed(
      list.benches.map(({ name, simulated }) => `${name} (${simulated ? 'simulated' : 'real'})`),
      40,
    );
    const queued = list.queued.map(({ run_id, suite, by }) => `Queued: ${run_id}, ${suite}, by ${by}`);
    return pageText(`${plural(list.total, 'suite')}. Benches: ${benches || 'none'}.`, [...suites, ...queued], list);
  },
});
