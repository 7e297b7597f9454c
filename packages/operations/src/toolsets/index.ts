import { blockOperations } from '../blocks/index.js';
import type { Operation } from '../operation.js';
import { queueToolset } from '../queue/toolset.js';
import { dryRunToolset } from '../run/dry-runs.js';
import { operatorToolset } from '../run/operator.js';
import { about } from './about.js';
import { dataPointToolset } from './data-points.js';
import { editingToolset } from './editing.js';
import { folderToolset } from './folders.js';
import { historyToolset } from './history.js';
import { importPlan } from './import-plan.js';
import { partToolset } from './parts.js';
import { procedureToolset } from './procedures.js';
import { recordTypeToolset } from './record-types.js';
import { reviewToolset } from './review.js';
import { stepToolset } from './steps.js';
import { tagToolset } from './tags.js';
import { testCaseToolset } from './test-cases.js';
import { usesToolset } from './uses.js';

export * from '../change/since.js';
export * from './about.js';
export * from './data-points.js';
export type { ChangeView } from './diffs.js';
export * from './editing.js';
export * from './folders.js';
export * from './history.js';
export * from './import-plan.js';
export * from './parts.js';
export { readPicture, setStepPicture } from './pictures.js';
export type { PlacedFinding } from './placed-findings.js';
export * from './preparation.js';
export * from './procedures.js';
export * from './read-procedures.js';
export * from './read-steps.js';
export * from './read-test-cases.js';
export * from './record-types.js';
export * from './review.js';
export { saveDefinition } from './save-definition.js';
export * from './shared.js';
export * from './steps.js';
export * from './tags.js';
export * from './test-cases.js';
export * from './uses.js';

/** Every operation of this package. They need nothing but a store. */
export const coreOperations: readonly Operation[] = [
  about,
  ...procedureToolset,
  importPlan,
  ...testCaseToolset,
  ...stepToolset,
  ...dataPointToolset,
  ...recordTypeToolset,
  ...partToolset,
  ...folderToolset,
  ...tagToolset,
  ...usesToolset,
  ...editingToolset,
  ...dryRunToolset,
  ...blockOperations,
  ...operatorToolset,
  ...historyToolset,
  ...reviewToolset,
  ...queueToolset,
];
