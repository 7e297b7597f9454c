import { quote, refuse } from '@benchchain/schema';
import { saveAgentRun, selectRegression } from '@benchchain/trace';
import { callAndPrint } from '../app.js';
import { asUsage, type GlobalOptions } from '../output.js';

export async function regression(
  options: GlobalOptions & { since?: string; change?: string[]; suite?: string },
): Promise<void> {
  const { since, suite } = options;
  const changes = await asUsage(() => options.change?.map(kindAndName));
  if (suite === undefined) await callAndPrint(options, selectRegression, { since, changes, limit: 100_000 });
  else await callAndPrint(options, saveAgentRun, { kind: 'regression', since, changes, suite });
}

function kindAndName(given: string): { kind: string; name: string } {
  const at = given.indexOf('=');
  if (at < 1) refuse('invalid', `--change ${quote(given)} names no kind.`, 'Write it as point=output_voltage.');
  return { kind: given.slice(0, at), name: given.slice(at + 1) };
}
