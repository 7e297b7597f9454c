import type { Operation } from '../operation.js';
import { approve, listApprovals, withdrawApproval } from './approve.js';
import { buildBlocksOperation } from './build.js';
import { listBlocks } from './list.js';
import { proveChecks } from './prove.js';

export type { ScriptHost, ScriptJob } from '@benchchain/runner';
export * from './approvals.js';
export * from './approve.js';
export * from './build.js';
export * from './list.js';
export * from './prove.js';

export const blockOperations: readonly Operation[] = [
  proveChecks,
  listBlocks,
  buildBlocksOperation,
  listApprovals,
  approve,
  withdrawApproval,
];
