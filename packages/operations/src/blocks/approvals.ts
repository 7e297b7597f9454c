import { BLOCKS_FOLDER, type FileContent, isBlocksPath, textOf } from '@benchchain/chain';
import { hashOf, own, type Reason, refuse } from '@benchchain/schema';
import * as z from 'zod';
import type { RunGate } from '../workbench.js';

export const APPROVALS_FILE = `${BLOCKS_FOLDER}/approvals.json`;

/** A person's signature under one exact text. */
export interface Approval {
  hash: string;
  by: string;
  at: string;
}

/** `changed`: an earlier text was approved. */
export type ApprovalState = 'approved' | 'changed' | 'unapproved';

/** The approvals by path. */
export function parseApprovals(content: FileContent | undefined): Record<string, Approval> {
  const approvals = z.record(z.string(), z.object({ hash: z.string(), by: z.string(), at: z.string() }));
  try {
    return approvals.parse(JSON.parse(textOf(content ?? '').trim() || '{}'));
  } catch {
    const message = `${APPROVALS_FILE} is damaged: it must give a hash, by and at for each path.`;
    return refuse('findings', message, 'Restore it or finish its merge, or delete it and approve again.');
  }
}

export function approvalState(approvals: Record<string, Approval>, path: string, text: string): ApprovalState {
  const approval = own(approvals, path);
  return !approval ? 'unapproved' : approval.hash === hashOf(text) ? 'approved' : 'changed';
}

/** Blocks can be rehearsed before they are approved. A script can do anything, so without an approval it never runs. */
export const approvalGate: RunGate = ({ snapshot, mode }, { store }) => {
  const code = Object.entries(snapshot.code).filter(([path]) => mode === 'real' || !isBlocksPath(path));
  const approvals = code.length > 0 ? parseApprovals(store.files.read(APPROVALS_FILE)) : {};
  return code.flatMap(([path, text]): Reason | [] => {
    const state = approvalState(approvals, path, text);
    if (state === 'approved') return [];
    const cause = state === 'changed' ? 'has changed since it was approved' : 'is not approved';
    const effect = isBlocksPath(path) ? 'a real run cannot use it' : 'no run can use it';
    return {
      code: 'forbidden',
      message: `${path} ${cause}, so ${effect}.`,
      fix: 'A person approves it with `benchchain approve`.',
    };
  });
};
