import {
  approve as approveFiles,
  callOperation,
  listApprovals,
  requireCode,
  withdrawApproval,
} from '@benchchain/operations';
import { hasError, plural, refuse } from '@benchchain/schema';
import { confirm } from '@clack/prompts';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions, print, printable } from '../output.js';
import { asPerson } from '../workbench.js';

interface Options extends GlobalOptions {
  yes?: boolean;
  withdraw?: boolean;
  operator?: string;
}

/** Shows the files that wait, all or those named. It approves them with `--yes` or, in a terminal, one by one. */
export async function approve(names: string[], options: Options): Promise<void> {
  const context = asPerson(await openApp(options), options.operator);
  const model = await context.store.model();
  const paths = names.map((name) => requireCode(model, name).path);
  if (options.withdraw) {
    if (paths.length === 0)
      await asUsage(() => refuse('invalid', '--withdraw needs a file.', 'Name the files whose approval to take back.'));
    for (const path of paths) await callOperation(withdrawApproval, { path }, context);
    return print(options, { withdrawn: paths }, () => `Withdrew ${plural(paths.length, 'approval')}.`);
  }
  const all = (await callOperation(listApprovals, { limit: 100_000 }, context)).fields.files;
  const files = all.filter(({ path }) => paths.length === 0 || paths.includes(path));
  const waiting = files.filter(({ state }) => state !== 'approved');
  const asking = !options.yes && !options.json && process.stdin.isTTY;
  const show = (shown: typeof files, count: number): void =>
    console.log(printable(listApprovals.text({ files: shown, total: files.length, waiting: count })));
  if (!options.json && !asking) show(files, waiting.length);
  const chosen = options.yes ? waiting : [];
  for (const [index, file] of (asking ? waiting : []).entries()) {
    show([file], waiting.length - index);
    // It would be refused, and take the other answers with it.
    if (hasError(file.findings)) {
      console.log('This file cannot be approved until its errors are mended.');
      continue;
    }
    const answer = await confirm({ message: 'Approve this file?', initialValue: false });
    if (typeof answer !== 'boolean') break;
    if (answer) chosen.push(file);
  }
  if (chosen.length > 0)
    await callOperation(approveFiles, { files: chosen.map(({ path, hash }) => ({ path, hash })) }, context);
  const left = waiting.length - chosen.length;
  print(
    options,
    { files, approved: chosen.map(({ path }) => path) },
    () =>
      `\nApproved ${plural(chosen.length, 'file')}.${left ? ` ${left} left${asking ? '' : '; approve with --yes'}.` : ''}`,
  );
}
