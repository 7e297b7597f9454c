import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { callOperation } from '@benchchain/operations';
import { explainFailure, explainRun, exportRun, verifyRuns } from '@benchchain/results';
import { callAndPrint, openApp } from '../app.js';
import { EXIT, type GlobalOptions, print, printable } from '../output.js';
import { asPerson } from '../workbench.js';

const EVERYTHING = 100_000;

/** A run may be given by its folder, as a shell completes it. */
function idOf(run: string | undefined): string | undefined {
  return run === undefined || run === 'latest' ? undefined : basename(run);
}

export async function show(
  run: string | undefined,
  options: GlobalOptions & { search?: string; why?: boolean },
): Promise<void> {
  if (options.why) await callAndPrint(options, explainFailure, { run_id: idOf(run), limit: 50 });
  else await callAndPrint(options, explainRun, { run_id: idOf(run), search: options.search, limit: EVERYTHING });
}

export async function exportTo(
  run: string | undefined,
  options: GlobalOptions & { format: string; output?: string },
): Promise<void> {
  const { format, output, json } = options;
  const { fields } = await callOperation(
    exportRun,
    { run_id: idOf(run), format, complete: true },
    asPerson(await openApp(options)),
  );
  const { content, ...about } = fields;
  if (output !== undefined) {
    await writeFile(output, content);
    print(options, { ...about, file: output }, () => `Wrote run ${about.run_id} to ${output}.`);
  } else if (json && format !== 'json') print(options, fields, () => content);
  else process.stdout.write(process.stdout.isTTY ? printable(content) : content);
}

export async function verify(run: string | undefined, options: GlobalOptions): Promise<void> {
  const { problems } = await callAndPrint(options, verifyRuns, { run_id: run && basename(run) });
  process.exitCode = problems.length > 0 ? EXIT.notPassed : EXIT.ok;
}
