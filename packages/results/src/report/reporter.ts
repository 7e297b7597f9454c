import type { RunReporter } from '@benchchain/operations';
import { redactRecord } from '@benchchain/runner';

const REPORT_FILE = 'report.html';

/** Writes `report.html` into each run's folder. */
export const htmlReporter: RunReporter = async (record, snapshot) => {
  const { renderReport } = await import('./report.js');
  return [[REPORT_FILE, renderReport({ record: redactRecord(record, snapshot), snapshot })]];
};
