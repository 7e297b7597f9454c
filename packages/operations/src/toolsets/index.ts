import { blockOperations } from '../blocks/index.js';
import type { Operation } from '../operation.js';
import { queueToolset } from '../queue/toolset.js';
import { dryRunToolset } from '../run/dry-runs.js';
import { operatorToolset } from '../run/operator.js';
import { about } from './about.js';
import { dataPointToolset } from './data-points.js';
import { historyToolset } from './history.js';
import { importPlan } from './import-plan.js';
import { procedureToolset } from './procedures.js';
import { recordTypeToolset } from './record-types.js';
import { reviewToolset } from './review.js';
import { stepToolset } from './steps.js';
import { testCaseToolset } from './test-cases.js';

export * from './about.js';
export * from './data-points.js';
export * from './history.js';
export * from './import-plan.js';
export * from './procedures.js';
export * from './record-types.js';
export * from './review.js';
export * from './shared.js';
export * from './steps.js';
export * from './test-cases.js';

/** Every operation of this package. They need nothing but a store. */
export const coreOperations: readonly Operation[] = [
  about,
  ...procedureToolset,
  importPlan,
  ...testCaseToolset,
  ...stepToolset,
  ...dataPointToolset,
  ...recordTypeToolset,
  ...dryRunToolset,
  ...blockOperations,
  ...operatorToolset,
  ...historyToolset,
  ...reviewToolset,
  ...queueToolset,
];
