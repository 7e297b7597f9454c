import { assistantOperations, refuseWhileDisconnected, skill } from '@benchchain/mcp-tools';
import type { PartsFactory } from '../parts.js';

export const mcpParts: PartsFactory = () => ({
  operations: [skill, ...assistantOperations],
  interceptors: [refuseWhileDisconnected],
});
