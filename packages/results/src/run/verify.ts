import { textOf } from '@benchchain/chain';
import { type Context, defineOperation, readRecord, readSnapshot } from '@benchchain/operations';
import { redactRecord, resultFiles } from '@benchchain/runner';
import { isRefusal, messageOf, plural } from '@benchchain/schema';
import { checkChain, JOURNAL_FILE } from '@benchchain/workspace';
import * as z from 'zod';
import { integrityOf } from './integrity.js';
import { resolveRunId } from './open.js';

export interface RunProblem {
  run_id: string;
  kind: 'edited' | 'cut-short' | 'differs' | 'missing';
  file: string;
  message: string;
}

type Found = Omit<RunProblem, 'run_id'>;

async function examine(
  { store: { runs }, reporters }: Context,
  id: string,
): Promise<{ seal?: string; found: Found[] }> {
  const journal = runs.read(id, JOURNAL_FILE);
  const brokenAt = journal && checkChain(journal).brokenAt;
  const only = (kind: Found['kind'], message: string, file = JOURNAL_FILE) => ({ found: [{ kind, file, message }] });
  if (brokenAt) return only('edited', `Its journal was edited at or before line ${brokenAt}.`);
  try {
    if (runs.events(id)[Symbol.iterator]().next().done) return only('missing', 'Its journal is missing or empty.');
    const record = readRecord(runs, id);
    const { seal, problem } = integrityOf(runs, id, record.header);
    if (problem) return only('edited', problem, problem.includes('snapshot.json') ? 'snapshot.json' : JOURNAL_FILE);
    if (!record.finished_at)
      return only('cut-short', 'Its journal is not sealed: the run was interrupted, or its end was cut off.');
    const snapshot = readSnapshot(runs, id);
    const reports = await Promise.all(reporters.map((reporter) => reporter(record, snapshot)));
    const found = [...resultFiles(redactRecord(record, snapshot)), ...reports.flatMap((files) => [...files])].flatMap(
      ([file, content]): Found[] => {
        const stored = runs.read(id, file);
        if (!stored) return [{ kind: 'missing', file, message: `${file} is missing.` }];
        // Git may have changed the line ends.
        const same = textOf(stored).replaceAll('\r\n', '\n') === textOf(content).replaceAll('\r\n', '\n');
        return same ? [] : [{ kind: 'differs', file, message: `${file} is not what its journal gives.` }];
      },
    );
    return { seal, found };
  } catch (error) {
    if (!isRefusal(error) && !(error instanceof TypeError)) throw error;
    return only('edited', `Its journal cannot be read: ${messageOf(error)}`);
  }
}

export const verifyRuns = defineOperation({
  name: 'verify_runs',
  toolset: 'runs',
  description: 'Name each run that was edited or cut short, or whose result files are not what its journal gives.',
  effect: 'read',
  only: ['person', 'pipeline'],
  input: z.strictObject({ run_id: z.string().optional() }),
  async run({ run_id }, context) {
    const { store } = context;
    const ids = store.runs.ids();
    const wanted = run_id === undefined ? undefined : resolveRunId(store, run_id);
    // This refuses an id that is not there.
    if (wanted !== undefined && !ids.includes(wanted)) readRecord(store.runs, wanted);
    const going = store.runs.active();
    const due = ids.filter((id) => id !== going && (wanted ?? id) === id);
    const problems: RunProblem[] = [];
    let seal: string | undefined;
    for (const id of due) {
      const result = await examine(context, id);
      problems.push(...result.found.map((found) => ({ run_id: id, ...found })));
      seal = wanted && result.seal;
    }
    return { runs: due.length, problems, seal };
  },
  text: ({ runs, problems, seal }) =>
    [
      problems.length
        ? `${plural(problems.length, 'problem')} in ${plural(runs, 'run')}.`
        : `${plural(runs, 'run')} verified: intact.`,
      ...problems.map(({ run_id, message }) => `${run_id}: ${message}`),
      ...(seal ? [`Seal: ${seal}`] : []),
    ].join('\n'),
});
