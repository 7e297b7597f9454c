import { exportRun } from './export/export.js';
import type { ResultsOptions } from './fleet/choose.js';
import { listRuns } from './history/list-runs.js';
import { explainRun } from './run/explain.js';
import { runSteps } from './run/steps.js';

/** Every operation of this package. The type is inferred, so that a client can be typed from it. */
export function resultsOperations(options: ResultsOptions = {}) {
  return [listRuns(options), explainRun, runSteps, exportRun];
}
