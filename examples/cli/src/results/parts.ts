import { resultsOperations, resultsWorkbenchParts } from '@benchchain/results';
import type { PartsFactory } from '../parts.js';
import { fleetOptions, waitDetached } from './options.js';

export const resultsParts: PartsFactory = ({ root }) => ({
  ...resultsWorkbenchParts,
  operations: resultsOperations({ ...fleetOptions, waitElsewhere: (id) => waitDetached(root, id) }),
});
