import { type Context, type Operation, page, pageText, pagingKeys, readSummary } from '@benchchain/operations';
import { type DetailView, listRuns, runSteps, type SectionView } from '@benchchain/results';
import { isSound, plural, refuse, rollUp } from '@benchchain/schema';
import * as z from 'zod';
import { type BoundCase, renamesIn, sameCase } from '../bound-case.js';
import { textTool } from './tool.js';

const MOST_RUNS = 40;

function detailText({ subject, actual, expected, origin }: DetailView): string {
  return `${subject}: ${actual}${expected ? `, expected ${expected}` : ''} [${origin}]`;
}

function* linesOf({ label, outcome, retried, steps }: SectionView): Generator<string> {
  yield `${outcome.toUpperCase()} ${label}${retried ? ' (tried again)' : ''}`;
  for (const { outcome, text, ms, message, details } of steps) {
    const said = [message ?? [], details.slice(-4).map(detailText)].flat();
    yield `  ${outcome}: ${text} (${Math.round(ms)} ms)${said.map((line) => ` | ${line}`).join('')}`;
  }
}

/** What a run says of the bound case and of its procedure's preparation, failures first, and of nothing else. */
export async function caseRunText(
  bound: BoundCase,
  context: Context,
  run_id: string,
  cursor?: string,
): Promise<string> {
  const run = await runSteps.run({ run_id, limit: Infinity }, context);
  const nameNow = renamesIn(context.store);
  const own = run.sections.filter(
    ({ procedure, case: name }) => name !== null && sameCase(nameNow({ procedure, case: name }, run.started_at), bound),
  );
  if (own.length === 0)
    refuse('not-found', `Run ${run_id} did not run this test case.`, 'case_history lists those that did.');
  const around = run.sections.filter((section) => section.case === null && section.procedure === own[0]?.procedure);
  const wentWrong = ({ outcome }: SectionView): number => Number(outcome === 'running' || !isSound(outcome));
  const sections = [...own, ...around].sort((a, b) => wentWrong(b) - wentWrong(a));
  const [lines, info] = page(
    sections.flatMap((section) => [...linesOf(section)]),
    { cursor },
  );
  return pageText(`Run ${run_id} (${run.mode}${run.bench ? `, bench ${run.bench}` : ''}):`, lines, info);
}

export function historyTools(bound: BoundCase): Operation[] {
  const caseHistory = textTool(
    {
      name: 'case_history',
      description:
        'How the test case did in the latest runs of its procedure, newest first, with unit, bench and station.',
      effect: 'read',
      input: z.strictObject({ mode: z.enum(['real', 'simulated', 'dry']).optional() }),
    },
    async ({ mode }, context) => {
      const { runs } = await listRuns().run({ procedure: bound.procedure, mode, limit: MOST_RUNS }, context);
      const nameNow = renamesIn(context.store);
      const lines = runs.flatMap(({ run_id, problem }) => {
        const { cases, started_at, mode, serial, bench, station, definitions_hash } = readSummary(
          context.store.runs,
          run_id,
        );
        const rows = cases.filter(({ procedure, name }) =>
          sameCase(nameNow({ procedure, case: name }, started_at), bound),
        );
        if (rows.length === 0) return [];
        const retried = rows.some(({ attempts }) => attempts) ? ' after a retry' : '';
        const outcome = problem ? 'not to be trusted' : rollUp(rows.map((row) => row.outcome)) + retried;
        const facts = Object.entries({ unit: serial, bench, station, definitions: definitions_hash.slice(0, 8) });
        return `${run_id} ${outcome} (${mode}): ${facts.flatMap(([name, value]) => (value ? `${name} ${value}` : [])).join(', ')}`;
      });
      return [`${plural(lines.length, 'run')} of this test case.`, ...lines].join('\n');
    },
  );

  const readCaseRun = textTool(
    {
      name: 'read_case_run',
      description: 'Read the steps, values and limits of the test case in one run.',
      effect: 'read',
      input: z.strictObject({ run_id: z.string(), cursor: pagingKeys.cursor }),
    },
    ({ run_id, cursor }, context) => caseRunText(bound, context, run_id, cursor),
  );

  return [caseHistory, readCaseRun];
}
