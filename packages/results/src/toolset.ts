import { exportRun } from './export/export.js';
import type { ResultsOptions } from './fleet/choose.js';
import { syncRuns } from './fleet/sync.js';
import { listRuns } from './history/list-runs.js';
import { componentMaintenance } from './maintenance/component-maintenance.js';
import { closePlanCycle, startPlanCycle } from './plans/cycles.js';
import { createPlan, deletePlan, listPlans, updatePlan } from './plans/edit.js';
import { planProgress } from './plans/progress.js';
import { releaseReport } from './release/release-report.js';
import { limitEffects, replayLimits } from './replay/replay-limits.js';
import { htmlReporter } from './report/reporter.js';
import { explainRun } from './run/explain.js';
import { redactLiveAnswers } from './run/live-redaction.js';
import { runSteps } from './run/steps.js';
import { verifyRuns } from './run/verify.js';
import { getMetrics, measurementValues } from './statistics/get-metrics.js';
import { createSuite, deleteSuite, setSuiteStatus, updateSuite } from './suites/edit.js';
import { getResult } from './suites/get-result.js';
import { listSuites } from './suites/list.js';
import { listQueuedRuns } from './suites/list-queued.js';
import { retiredSuiteGate } from './suites/request.js';
import { suiteAndPlanRules } from './suites/rules.js';
import { cancelRun, runSuite } from './suites/run-suite.js';
import { explainFailure } from './triage/explain-failure.js';
import { investigateFailures } from './triage/investigate.js';

/** Every operation of this package. The type is inferred, so that a client can be typed from it. */
export function resultsOperations(options: ResultsOptions = {}) {
  return [
    ...[listSuites, createSuite, updateSuite, deleteSuite, setSuiteStatus, runSuite(options), getResult, cancelRun],
    listQueuedRuns,
    ...[listPlans, createPlan, updatePlan, deletePlan, startPlanCycle, closePlanCycle, planProgress],
    ...[listRuns(options), explainRun, runSteps, exportRun, verifyRuns, syncRuns(options)],
    ...[investigateFailures, explainFailure, releaseReport, componentMaintenance],
    ...[getMetrics(options), measurementValues(options), replayLimits(options), limitEffects],
  ];
}

/** What a workbench needs beside the operations. Spread it into `createWorkbench`. */
export const resultsWorkbenchParts = {
  reporters: [htmlReporter],
  rules: suiteAndPlanRules,
  gates: [retiredSuiteGate],
  interceptors: [redactLiveAnswers],
};
