import { callOperation } from '@benchchain/operations';
import { exportGherkin } from '@benchchain/trace';
import { openApp } from '../app.js';
import { type GlobalOptions, print, printable } from '../output.js';
import { asPerson } from '../workbench.js';

export async function gherkin(procedure: string, options: GlobalOptions): Promise<void> {
  const context = asPerson(await openApp(options));
  const whole = { gherkin: '', notes: [] as string[] };
  let cursor: string | undefined;
  do {
    const { fields } = await callOperation(exportGherkin, { procedure, cursor, limit: 100_000 }, context);
    [whole.gherkin, whole.notes, cursor] = [whole.gherkin + fields.gherkin, fields.notes, fields.next_cursor];
  } while (cursor);
  print(options, whole, () => whole.gherkin.trimEnd());
  if (!options.json) for (const note of whole.notes) console.error(printable(note));
}
