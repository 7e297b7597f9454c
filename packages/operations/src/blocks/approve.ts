import { type Draft, isBlocksPath, type Model, stepsRunning } from '@benchchain/chain';
import {
  formatFinding,
  hashOf,
  isoTime,
  listed,
  own,
  plural,
  type Reason,
  refuse,
  refuseAll,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { APPROVALS_FILE, type Approval, approvalState, parseApprovals } from './approvals.js';
import { fileFindings } from './list.js';

const shared = { toolset: 'approvals', only: ['person'] } as const;

export const listApprovals = defineOperation({
  name: 'list_approvals',
  ...shared,
  description: 'Every block file and script with its source and its approval, those that wait for one first.',
  effect: 'read',
  input: z.strictObject(pagingKeys),
  async run(paging, { store }) {
    const model = await store.model();
    const approvals = parseApprovals(store.files.read(APPROVALS_FILE));
    const all = model
      .documents('code')
      .map(({ path, text }) => ({ path, text, state: approvalState(approvals, path, text) }));
    const waiting = all.filter(({ state }) => state !== 'approved');
    const ordered = [...waiting, ...all.filter(({ state }) => state === 'approved')];
    const [files, info] = page(ordered, paging, ({ path, text, state }) => ({
      path,
      kind: isBlocksPath(path) ? 'blocks' : 'script',
      state,
      hash: hashOf(text),
      approved_by: own(approvals, path)?.by,
      approved_at: own(approvals, path)?.at,
      steps: stepsRunning(model, path).map(({ sentence }) => sentence),
      findings: fileFindings(model, path),
      source: text,
    }));
    return { waiting: waiting.length, files, ...info };
  },
  text(list) {
    const lines = list.files.map(({ path, state, approved_by, approved_at, steps, findings, source }) => {
      if (state === 'approved') return `${path}: approved by ${approved_by} at ${approved_at}`;
      const heading = `\n${path}: ${state === 'changed' ? `changed since ${approved_by} approved it` : 'not approved'}`;
      return [heading, `Steps: ${listed(steps) || 'none'}`, ...findings.map(formatFinding), '', source].join('\n');
    });
    return pageText(`${list.waiting} of ${plural(list.total, 'file')} to approve.`, lines, list);
  },
});

function objections(model: Model, path: string, hash: string): Reason[] {
  const document = model.document(path);
  if (document?.role !== 'code') return [{ code: 'not-found', message: `${path} is no block file or script.` }];
  if (hashOf(document.text) !== hash)
    return [{ code: 'conflict', message: `${path} has changed since you read it.`, fix: 'Read it again.' }];
  const errors = fileFindings(model, path).filter(({ severity }) => severity === 'error');
  return errors.map((finding) => ({ code: 'findings', message: formatFinding(finding) }));
}

function save(draft: Draft, approvals: Record<string, Approval>): void {
  // One approval a line, in order, keeps git's merges simple.
  const paths = Object.keys(approvals).sort();
  const lines = paths.map((path) => `${JSON.stringify(path)}: ${JSON.stringify(approvals[path])}`);
  draft.writeFile(APPROVALS_FILE, lines.length > 0 ? `{\n${lines.join(',\n')}\n}\n` : undefined);
}

export const approve = defineChange({
  name: 'approve',
  ...shared,
  description: 'Approve block files and scripts that you have read, each by its path and the hash that was listed.',
  effect: 'change',
  input: z.strictObject({ files: z.array(z.strictObject({ path: z.string(), hash: z.string() })).min(1) }),
  plan(draft, { files }, { actor, clock }) {
    refuseAll(files.flatMap(({ path, hash }) => objections(draft.model, path, hash)));
    const approvals = parseApprovals(draft.readFile(APPROVALS_FILE));
    for (const { path, hash } of files) {
      if (own(approvals, path)?.hash !== hash) approvals[path] = { hash, by: actor.name, at: isoTime(clock) };
    }
    save(draft, approvals);
    return [`Approved ${listed(files.map(({ path }) => path))}.`];
  },
});

export const withdrawApproval = defineChange({
  name: 'withdraw_code_approval',
  ...shared,
  description: 'Take back the approval of a block file or a script.',
  effect: 'change',
  input: z.strictObject({ path: z.string() }),
  plan(draft, { path }) {
    const approvals = parseApprovals(draft.readFile(APPROVALS_FILE));
    if (!own(approvals, path)) refuse('not-found', `${path} has no approval.`);
    delete approvals[path];
    save(draft, approvals);
    return [`Withdrew the approval of ${path}.`];
  },
});
