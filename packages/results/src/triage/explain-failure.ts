import type { Model } from '@benchchain/chain';
import { defineOperation, page, pageText, pagingKeys, takePage } from '@benchchain/operations';
import { didYouMean, groupBy, listed, plural, quote, refuse, Title } from '@benchchain/schema';
import * as z from 'zod';
import { type Source, withIndex } from '../database/source.js';
import { stepText } from '../run/explain.js';
import { openRun } from '../run/open.js';
import { evidenceOf, type FailureEvidence, type PastResult } from './evidence.js';
import { pastFailures } from './failures.js';
import { endedRun } from './which-run.js';

const FIRST_FEW = 3;

/** The latest run in which a test case went wrong. */
async function lastFailureOf(
  { database, names }: Source,
  model: Model,
  name: string,
  procedure: string | undefined,
): Promise<string> {
  const procedures =
    procedure === undefined ? model.all('procedure') : [model.require('procedure', procedure).definition];
  const homes = procedures.filter(({ cases }) => cases?.some((item) => item.name === name));
  if (homes.length === 0) {
    const all = procedures.flatMap(({ cases = [] }) => cases.map((item) => item.name));
    refuse('not-found', `There is no test case ${quote(name)}.`, didYouMean(name, all, 'list_test_cases names them.'));
  }
  const ids: string[] = [];
  for (const span of homes.flatMap((home) => names.former({ kind: 'case', procedure: home.name, name }))) {
    const row = await database
      .selectFrom('failures')
      .innerJoin('runs', 'runs.id', 'failures.run_id')
      .select('run_id')
      .where((where) =>
        where
          .and({ procedure: span.procedure, name: span.name })
          .and(where.between('started_at', span.since, span.until)),
      )
      .orderBy('run_id', 'desc')
      .limit(1)
      .executeTakeFirst();
    if (row) ids.push(row.run_id);
  }
  return ids.sort().at(-1) ?? refuse('not-found', `${quote(name)} has not failed in any recorded run.`);
}

function resultText({ run_id, at, serial }: PastResult): string {
  return `${at} (run ${run_id}${serial ? `, unit ${serial}` : ''})`;
}

function evidenceText(evidence: FailureEvidence): string {
  const { first_failing_row: row, history, changes, changes_total, expected, actual } = evidence;
  const cells = listed(Object.entries(row?.values ?? {}).map(([column, cell]) => `${column} = ${cell}`));
  const lines = [
    `\n${evidence.outcome.toUpperCase()} ${[evidence.procedure, evidence.case].filter(Boolean).join(' / ')} at "${evidence.step}"`,
    expected && evidence.outcome === 'failed' ? `Expected ${expected}; got ${actual}.` : evidence.message,
    `Likely ${evidence.class} (${evidence.confidence} confidence): ${evidence.cause} ${evidence.action}`,
    row && `First failing row: ${row.row} of ${row.rows} (${cells}).`,
    ...(evidence.before.length ? ['Before it:', ...evidence.before.map(stepText)] : []),
    history &&
      `Last passed: ${history.last_passed ? resultText(history.last_passed) : 'never'}. Failing since: ${resultText(history.failing_since)}. ${history.flaky ? 'Flaky' : 'Not flaky'}. Recent: ${history.recent.join(' ')}.`,
    changes_total > 0 && `${plural(changes_total, 'change')} since the last pass:`,
    ...changes.map(({ what, diff }) => `  ${what}${diff ? `\n${diff}` : ''}`),
    ...evidence.hints.map((hint) => `Hint: ${hint}`),
    `Report: ${evidence.links.report}`,
  ];
  return lines.filter(Boolean).join('\n');
}

export const explainFailure = defineOperation({
  name: 'explain_failure',
  toolset: 'results',
  description:
    'The evidence for why a test case failed: expected and actual, the steps before, its history, whether it is flaky, and what changed since it last passed. By default the first 3 failures of the latest run; with only a case, its latest failure.',
  effect: 'read',
  input: z.strictObject({
    run_id: z.string().optional(),
    case: Title.optional(),
    procedure: Title.optional(),
    ...pagingKeys,
  }),
  run: ({ run_id, case: name, procedure, cursor, limit }, { store }) =>
    withIndex(store, async (source) => {
      const wanted =
        run_id ?? (name === undefined ? undefined : await lastFailureOf(source, await store.model(), name, procedure));
      const { id, outcome, mode, serial } = await endedRun(source, store, wanted);
      const inRun = await pastFailures(source, { from_run: id, to_run: id });
      const chosen = inRun.filter(
        (item) => item.first && (name ?? item.name) === item.name && (procedure ?? item.procedure) === item.procedure,
      );
      if (name !== undefined && chosen.length === 0)
        refuse('not-found', `${quote(name)} did not fail in run ${id}.`, 'Leave out run_id for its latest failure.');
      // A test case is explained once, by its first failing row.
      const byCase = groupBy(chosen, (item) =>
        item.name === null ? String(item.seq) : `${item.procedure}\n${item.name}`,
      );
      const [due, { total }] = page([...byCase.values()], { cursor, limit: limit ?? FIRST_FEW }, ([first]) => first);
      const run = due.length > 0 ? await openRun(store, id) : undefined;
      const all: FailureEvidence[] = [];
      for (const failure of due) if (run) all.push(await evidenceOf(source, store, run, failure));
      const { shown: failures } = takePage(all, limit, (evidence) => evidence);
      const next = Number(cursor ?? 0) + failures.length;
      return {
        run_id: id,
        outcome,
        mode,
        serial,
        failures,
        total,
        next_cursor: next < total ? String(next) : undefined,
      };
    }),
  text(answer) {
    const { run_id, outcome, mode, serial, failures, total } = answer;
    const heading = `${outcome.toUpperCase()}: ${mode} run ${run_id}${serial ? `, unit ${serial}` : ''}, with ${total ? plural(total, 'failure') : 'no failure'}.`;
    return pageText(heading, failures.map(evidenceText), answer);
  },
});
