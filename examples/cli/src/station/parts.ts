import { tokenOperations } from '@benchchain/station/tokens';
import type { PartsFactory } from '../parts.js';
import { homeOf } from './home.js';

export const stationParts: PartsFactory = (workspace) => ({
  operations: Object.values(tokenOperations(() => homeOf(workspace))),
});
