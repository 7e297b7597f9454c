import { defineOperation, type RunStore, readRecord } from '@benchchain/operations';
import { plural } from '@benchchain/schema';
import { JOURNAL_FILE, sealedHashOf } from '@benchchain/workspace';
import * as z from 'zod';
import { withIndex } from '../database/source.js';
import { forEachPaced } from '../pace.js';
import { integrityOf } from './integrity.js';
import { resolveRunId } from './open.js';

export interface RunProblem {
  run_id: string;
  kind: 'edited' | 'cut-short' | 'differs' | 'missing';
  file: string;
  message: string;
}

type Found = Omit<RunProblem, 'run_id'>;

/** Compares stored bytes with stored hashes and derives nothing again, so that every release judges a run alike. */
async function examine(runs: RunStore, id: string): Promise<{ seal?: string; found: Found[] }> {
  const only = (kind: Found['kind'], message: string, file = JOURNAL_FILE) => ({ found: [{ kind, file, message }] });
  const journal = runs.read(id, JOURNAL_FILE);
  if (!journal?.length) return only('missing', 'Its journal is missing or empty.');
  const { seal, problem, file, files } = await integrityOf(runs, id);
  if (problem) return only('edited', problem, file);
  if (!files) return only('cut-short', 'Its journal is not sealed: the run was interrupted, or its end was cut off.');
  const found = Object.entries(files).flatMap(([file, hash]): Found[] => {
    const stored = runs.read(id, file);
    if (!stored) return [{ kind: 'missing', file, message: `${file} is missing.` }];
    return sealedHashOf(stored) === hash
      ? []
      : [{ kind: 'differs', file, message: `${file} is not what the run wrote.` }];
  });
  return { seal, found };
}

export const verifyRuns = defineOperation({
  name: 'verify_runs',
  toolset: 'runs',
  description: 'Name each run that was edited or cut short, or whose result files are not what it wrote.',
  effect: 'read',
  only: ['person', 'pipeline'],
  input: z.strictObject({ run_id: z.string().optional() }),
  async run({ run_id }, { store }) {
    const ids = store.runs.ids();
    const wanted = run_id === undefined ? undefined : resolveRunId(store, run_id);
    // This refuses an id that is not there.
    if (wanted !== undefined && !ids.includes(wanted)) readRecord(store.runs, wanted);
    const going = store.runs.active();
    const due = ids.filter((id) => id !== going && (wanted ?? id) === id);
    const problems: RunProblem[] = [];
    let seal: string | undefined;
    await forEachPaced(due, async (id) => {
      const result = await examine(store.runs, id);
      problems.push(...result.found.map((found) => ({ run_id: id, ...found })));
      seal = wanted && result.seal;
    });
    if (problems.some(({ kind }) => kind === 'edited' || kind === 'cut-short'))
      await withIndex(store, async () => {}, { recheck: true });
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
