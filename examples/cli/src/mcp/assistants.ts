import { assistantActivity, connectAssistants, disconnectAssistants, listAssistants } from '@benchchain/mcp-tools';
import type { Operation } from '@benchchain/operations';
import { callAndPrint } from '../app.js';
import type { GlobalOptions } from '../output.js';

const ACTIONS = {
  list: listAssistants,
  activity: assistantActivity,
  connect: connectAssistants,
  disconnect: disconnectAssistants,
};

export async function assistants(
  action: keyof typeof ACTIONS,
  options: GlobalOptions & { cursor?: string },
): Promise<void> {
  await callAndPrint(options, ACTIONS[action] as Operation, action === 'activity' ? { cursor: options.cursor } : {});
}
