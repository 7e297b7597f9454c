import { latestRun, readSnapshot, statusOf, statusText, stopRun } from '@benchchain/operations';
import { refuse } from '@benchchain/schema';
import { callAndPrint, openApp } from '../app.js';
import { type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';
import { attend } from './attend.js';
import { Terminal } from './terminal.js';

/** Joins a run that another process owns. Leaving does not stop it. */
export async function answer(options: GlobalOptions & { operator?: string }): Promise<void> {
  const context = asPerson(await openApp(options), options.operator);
  const live = latestRun(context.store);
  if (!live || live.outcome) refuse('not-found', 'No run is going.');
  const terminal = new Terminal();
  const run = { id: live.id, snapshot: readSnapshot(context.store.runs, live.id) };
  await attend(context, run, terminal, { onClosedInput: 'leave' }).finally(() => terminal.close());
  const status = statusOf(latestRun(context.store), context);
  print(options, status, () => statusText(status));
}

export async function stop(options: GlobalOptions): Promise<void> {
  await callAndPrint(options, stopRun, {});
}
