import { chatOperations } from '@benchchain/chat';
import { assistantOperations, clientSetups, refuseWhileDisconnected, skill } from '@benchchain/mcp-tools';
import type { PartsFactory } from '../parts.js';
import { localServer } from './local-server.js';

export const mcpParts: PartsFactory = (workspace) => ({
  operations: [skill, ...assistantOperations, clientSetups(() => localServer(workspace.root)), ...chatOperations()],
  interceptors: [refuseWhileDisconnected],
});
