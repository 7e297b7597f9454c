import { htmlReporter, resultsOperations } from '@benchchain/results';
import type { PartsFactory } from '../parts.js';

export const resultsParts: PartsFactory = () => ({
  operations: resultsOperations({ fleetUrl: process.env.BENCHCHAIN_FLEET_URL }),
  reporters: [htmlReporter],
});
