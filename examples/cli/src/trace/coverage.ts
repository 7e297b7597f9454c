import { refuse } from '@benchchain/schema';
import { coverageMatrix, decideProposals, exportCoverage, listProposals } from '@benchchain/trace';
import { callAndPrint } from '../app.js';
import { asUsage, EXIT, type GlobalOptions } from '../output.js';

const ALL = 100_000;

export async function coverage(
  options: GlobalOptions & { format?: string; source?: string; strict?: boolean },
): Promise<void> {
  const { format, source, strict } = options;
  const { counts } = format
    ? await callAndPrint(options, exportCoverage, { format, source })
    : await callAndPrint(options, coverageMatrix, { source, limit: ALL });
  const { passed, ...rest } = counts;
  if (strict && (passed === 0 || Object.values(rest).some((count) => count > 0))) process.exitCode = EXIT.notPassed;
}

export async function proposals(
  ids: string[],
  options: GlobalOptions & { decide?: string; note?: string; operator?: string },
): Promise<void> {
  const { decide: decision, note } = options;
  if ((decision === undefined) !== (ids.length === 0))
    await asUsage(() => refuse('invalid', '--decide and the ids of proposals go together.'));
  if (decision) await callAndPrint(options, decideProposals, { ids, decision, note });
  else await callAndPrint(options, listProposals, { limit: ALL });
}
