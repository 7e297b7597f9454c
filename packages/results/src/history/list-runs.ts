import { defineOperation, latestRun, pageText, pagingKeys, type Store, takePage } from '@benchchain/operations';
import { listed, plural } from '@benchchain/schema';
import * as z from 'zod';
import { fleetKey, type ResultsOptions, withSource } from '../fleet/choose.js';
import { countRuns, filterKeys, outcomeKey, runsWhere } from './filter.js';
import { type ListedRun, listedRun, listedRunText } from './listed-run.js';

/** More than fit in an answer. */
const FETCHED = 30;

function goingRun(store: Store): ListedRun | undefined {
  const live = latestRun(store);
  if (!live || live.outcome) return undefined;
  const { id, mode, procedures, started_by: by } = live;
  const started_by = { kind: by.kind, name: by.name };
  return { run_id: id, outcome: 'running', mode, title: listed(procedures, 3), counts: {}, started_by };
}

export const listRuns = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'list_runs',
    toolset: 'runs',
    description: "Recorded runs, newest first, with their outcomes. Filter by serial for one unit's history.",
    effect: 'read',
    waits: true,
    input: z.strictObject({ ...filterKeys, ...outcomeKey, ...fleetKey, ...pagingKeys }),
    run: ({ cursor, limit, fleet, ...filter }, { store }) =>
      withSource(store, fleet && options, async (source) => {
        const rows = await runsWhere(source, filter)
          .selectAll()
          .$if(cursor !== undefined, (query) => query.where('id', '<', cursor as string))
          .orderBy('id', 'desc')
          .limit((limit ?? FETCHED) + 1)
          .execute();
        const { shown: runs, more } = takePage(rows.slice(0, limit ?? FETCHED), limit, (row) =>
          listedRun(row, source.names),
        );
        const next_cursor = more || rows.length > runs.length ? runs.at(-1)?.run_id : undefined;
        return {
          runs,
          total: await countRuns(source, filter),
          next_cursor,
          going: fleet ? undefined : goingRun(store),
        };
      }),
    text: (list) =>
      pageText(
        `${plural(list.total, 'run')}.`,
        [...(list.going ? [list.going] : []), ...list.runs].map(listedRunText),
        list,
      ),
  });
