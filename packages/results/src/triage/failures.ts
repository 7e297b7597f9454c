import type { Source } from '../database/source.js';
import type { FailureRow, RunRow } from '../database/tables.js';
import { type RunFilter, runsWhere } from '../history/filter.js';

/** A failure under today's names, with its run. */
export type PastFailure = FailureRow & Pick<RunRow, 'started_at' | 'mode' | 'bench' | 'serial'>;

/** What went wrong in the runs that pass a filter, in time order. */
export async function pastFailures(source: Source, filter: RunFilter): Promise<PastFailure[]> {
  const { names } = source;
  const rows = await runsWhere(source, filter)
    .innerJoin('failures', 'failures.run_id', 'runs.id')
    .selectAll('failures')
    .select(['runs.started_at', 'runs.mode', 'runs.bench', 'runs.serial'])
    .orderBy('runs.id')
    .orderBy('failures.seq')
    .execute();
  return rows
    .map((row) => {
      const { procedure, name, sentence, point, started_at: at } = row;
      const home =
        procedure === null
          ? {}
          : name === null
            ? { procedure: names.current('procedure', procedure, at) }
            : names.currentCase({ procedure, name }, at);
      return {
        ...row,
        ...home,
        sentence: names.current('step', sentence, at),
        point: point && names.current('point', point, at),
      };
    })
    .filter(({ procedure }) => procedure === null || (filter.procedure ?? procedure) === procedure);
}
