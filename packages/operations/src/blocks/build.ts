import { blocksPath, codePaths, type Draft, isBlocksPath, type Model, stepsRunning } from '@benchchain/chain';
import { Checker, codeFindings } from '@benchchain/checks';
import {
  type Finding,
  formatFinding,
  hasError,
  hashOf,
  listed,
  plural,
  quote,
  refuse,
  refuseAll,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { applyChange } from '../change/apply.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import type { Context } from '../workbench.js';
import { fileFindings, requireCode } from './list.js';

const MOST_REASONS = 30;

function write(draft: Draft, path: string, source: string, hash: string | undefined): void {
  const { model } = draft;
  if (hash !== undefined && hash !== hashOf(model.document(path)?.text ?? ''))
    refuse('conflict', `${path} has changed since you read it.`, 'Read it again.');
  if (source.trim() === '') {
    const users = stepsRunning(model, requireCode(model, path).path).map(({ sentence }) => quote(sentence));
    if (users.length > 0)
      refuse('in-use', `${path} is run by ${listed(users)}.`, 'Change or delete those steps first.');
    draft.writeFile(path, undefined);
    return;
  }
  const twin = codePaths(model).find((other) => other !== path && other.toLowerCase() === path.toLowerCase());
  if (twin) refuse('exists', `There is already ${twin}, which differs only in letter case.`, 'Use that name.');
  draft.writeFile(path, source.endsWith('\n') ? source : `${source}\n`);
  const errors = codeFindings(model, path).filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return;
  const verdict = `Nothing was saved: ${plural(errors.length, 'line')} did not build.`;
  const messages = [verdict, ...errors.slice(0, MOST_REASONS).map(formatFinding)];
  refuseAll(messages.map((message) => ({ code: 'findings', message })));
}

/** What is wrong in the files, and in the steps that run them. */
function findingsOf(model: Model, paths: readonly string[], { rules }: Context): Finding[] {
  const checker = new Checker(model, { rules });
  for (const { sentence } of paths.flatMap((path) => stepsRunning(model, path)))
    checker.definition(model.require('step', sentence));
  const own = paths.flatMap((path) => fileFindings(model, path));
  return [...new Set(checker.findings(own))];
}

export const buildBlocksOperation = defineOperation({
  name: 'build_blocks',
  toolset: 'blocks',
  description:
    'Build local/blocks/<file>.blocks, or all files, and name each line that did not build. With source, save it if it builds; empty source deletes the file.',
  effect: 'change',
  input: z.strictObject({
    file: Title.optional(),
    source: z.string().optional(),
    hash: z.string().optional().describe('From list_blocks: refuse if changed since'),
    cursor: pagingKeys.cursor,
  }),
  async run({ file, source, hash, cursor }, context) {
    if (source !== undefined && file === undefined) refuse('invalid', 'Source needs a file.', 'Give file a name.');
    const saved =
      source === undefined || file === undefined
        ? undefined
        : await applyChange(context, { operation: 'build_blocks' }, (draft) =>
            write(draft, blocksPath(file), source, hash),
          );
    const model = await context.store.model();
    const deleted = source?.trim() === '';
    const paths = deleted
      ? []
      : file === undefined
        ? codePaths(model).filter(isBlocksPath)
        : [requireCode(model, file).path];
    const all = findingsOf(model, paths, context);
    const [findings, info] = page(all, { cursor });
    const built = paths.filter((path) => !hasError(fileFindings(model, path)));
    return {
      built: built.length,
      failed: paths.length - built.length,
      deleted,
      history_id: saved?.entry?.id,
      findings,
      ...info,
    };
  },
  text(result) {
    const { built, failed, deleted, history_id, findings, total } = result;
    const verdict = failed
      ? `${plural(failed, 'file')} did not build; ${built} did.`
      : `Built ${plural(built, 'file')}.`;
    const saved = history_id === undefined ? '' : ` Saved as history entry ${history_id}.`;
    const heading = `${deleted ? 'Deleted the file.' : verdict}${saved}${total ? ` ${plural(total, 'finding')}:` : ''}`;
    return pageText(heading, findings.map(formatFinding), result);
  },
});
