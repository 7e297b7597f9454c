import { history, revertChange } from '@benchchain/operations';
import { callAndPrint } from '../app.js';
import type { GlobalOptions } from '../output.js';

export async function showHistory(
  id: string | undefined,
  options: GlobalOptions & { actor?: string; limit?: string; cursor?: string },
): Promise<void> {
  const { actor, cursor, limit = id === undefined ? 30 : 100_000 } = options;
  await callAndPrint(options, history, { id, actor, cursor, limit });
}

export async function revert(id: string, options: GlobalOptions & { operator?: string }): Promise<void> {
  await callAndPrint(options, revertChange, { id });
}
