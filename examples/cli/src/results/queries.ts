import { callOperation, type Operation } from '@benchchain/operations';
import { getMetrics, type ListedRun, listRuns, replayLimits } from '@benchchain/results';
import { parseOrRefuse, plural } from '@benchchain/schema';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions, print, table } from '../output.js';
import { parsePairs } from '../run/request.js';
import { asPerson } from '../workbench.js';
import { fleetOptions } from './options.js';

interface QueryOptions extends GlobalOptions {
  label?: string[];
  groupBy?: string;
  weakestFirst?: boolean;
  limit?: string;
}

/** Flags are named as the operation's arguments are. One that does not fit is bad usage. */
async function ask<Input, Output extends object>(
  operation: Operation<Input, Output>,
  options: QueryOptions & { point?: string },
  usualLimit: number,
): Promise<Output> {
  const { workspace: _, json: __, label, groupBy, weakestFirst, limit = usualLimit, ...flags } = options;
  const args = await asUsage(() => {
    const all = { ...flags, limit, labels: label && parsePairs(label), group_by: groupBy, weakest_first: weakestFirst };
    const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    parseOrRefuse(operation.input, given);
    return given;
  });
  return (await callOperation(operation, args, asPerson(await openApp(options)))).fields;
}

/** A cursor is of no use on the command line. */
function withoutCursor<T extends { next_cursor?: string }>(fields: T, text: (fields: T) => string): string {
  return text({ ...fields, next_cursor: undefined }) + (fields.next_cursor ? '\nThere are more: raise --limit.' : '');
}

function runsTable({ runs, going, total }: { runs: ListedRun[]; going?: ListedRun; total: number }): string {
  const rows = [...(going ? [going] : []), ...runs].map((run) => [
    ...[run.run_id, run.problem ? 'untrusted' : run.outcome, run.partial ? `${run.mode}, partial` : run.mode],
    ...[run.serial ?? '', run.title, run.station ?? ''],
    run.started_by.kind === 'person' ? run.started_by.name : `${run.started_by.name} (${run.started_by.kind})`,
  ]);
  const heading = ['RUN', 'OUTCOME', 'MODE', 'UNIT', 'WHAT', 'STATION', 'BY'];
  return [...(rows.length ? [table([heading, ...rows])] : []), `${plural(total, 'run')}.`].join('\n');
}

export async function runs(options: QueryOptions): Promise<void> {
  const list = await ask(listRuns(fleetOptions), options, 50);
  print(options, list, () => withoutCursor(list, runsTable));
}

export async function metrics(point: string | undefined, options: QueryOptions): Promise<void> {
  const operation = getMetrics(fleetOptions);
  const fields = await ask(operation, { ...options, point }, 100);
  print(options, fields, () => withoutCursor(fields, operation.text));
}

export async function replay(point: string | undefined, options: QueryOptions): Promise<void> {
  const operation = replayLimits(fleetOptions);
  const fields = await ask(operation, { ...options, point }, 100);
  print(options, fields, () => withoutCursor(fields, operation.text));
}
