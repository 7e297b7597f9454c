import type { RequestKind } from '@benchchain/operations';
import { listAgentRuns, readAgentRun } from './agent-runs/read.js';
import { saveAgentRun, validateAgentRun } from './agent-runs/save.js';
import { scheduleAgentRun, scheduledKinds } from './agent-runs/schedule.js';
import { adaptStep } from './coverage/adapt-step.js';
import { approvedProposalKind } from './coverage/approval-request.js';
import { confirmDecomposition } from './coverage/confirm.js';
import { decideProposals } from './coverage/decide.js';
import { listProposals } from './coverage/list-proposals.js';
import { coverageMatrix, exportCoverage } from './coverage/matrix-operations.js';
import { selectRegression } from './regression/select.js';
import { importRequirements } from './requirements/import-requirements.js';
import { confirmSource, proposeSource, withdrawSource } from './sources/operations.js';
import { readSources } from './sources/read-sources.js';
import { exportGherkin } from './tests/export-gherkin.js';
import { importTests } from './tests/import-tests.js';
import { AUTOMATE_STEP, DEFINE_CHECK } from './tests/requests.js';

export const traceOperations = [
  importTests,
  importRequirements,
  exportGherkin,
  readSources,
  proposeSource,
  confirmSource,
  withdrawSource,
  saveAgentRun,
  validateAgentRun,
  readAgentRun,
  listAgentRuns,
  scheduleAgentRun,
  confirmDecomposition,
  listProposals,
  decideProposals,
  adaptStep,
  coverageMatrix,
  exportCoverage,
  selectRegression,
];

/** Pass them to the workbench, or withdrawing an approval does not reopen its decision. */
export const traceRequestKinds: RequestKind[] = [
  approvedProposalKind,
  ...scheduledKinds,
  { name: AUTOMATE_STEP, label: 'imported step to put on a data point' },
  { name: DEFINE_CHECK, label: 'imported check to define' },
];
