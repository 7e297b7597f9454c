import { callOperation, proveChecks } from '@benchchain/operations';
import { openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';

export async function prove(
  procedure: string,
  options: GlobalOptions & { case?: string; part?: string },
): Promise<void> {
  const context = asPerson(await openApp(options));
  const request = { procedure, case: options.case, part: options.part, limit: 100_000 };
  const { fields, text } = await asUsage(() => callOperation(proveChecks, request, context));
  print(options, fields, () => text);
  process.exitCode = fields.complete ? EXIT.ok : EXIT.notPassed;
}
