import { stringify } from 'csv-stringify/sync';
import { describerOf } from '../run/details.js';
import { type ShownRun, verdictOf } from '../run/open.js';
import { sectionsOf, wentWrong } from '../run/sections.js';

const RUN_COLUMNS = ['run_id', 'mode', 'run_outcome', 'started_at', 'serial', 'station'];
const STEP_COLUMNS = ['procedure', 'case', 'row', 'attempt', 'step', 'outcome', 'message'];
const READING_COLUMNS = ['point', 'value', 'unit', 'low', 'high', 'expected', 'passed', 'origin', 'by'];

/** A row for each reading, and for each verdict that has none. Text that a spreadsheet would run gets a leading `'`. */
export function renderCsv(run: ShownRun): string {
  const { header, serial, incidents } = run.record;
  const { id, mode, started_at, station } = header;
  const about = { run_id: id, mode, run_outcome: verdictOf(run), started_at, serial: serial?.serial, station };
  const describe = describerOf(run.snapshot);
  const rows: object[] = [];
  for (const { procedure, testCase, steps, outcome } of sectionsOf(run.record)) {
    const place = { ...about, procedure, case: testCase?.name, row: testCase?.row, attempt: testCase?.attempt };
    const before = rows.length;
    for (const { text, details, ...step } of steps) {
      const row = { ...place, step: text, outcome: step.outcome, message: step.message };
      const readings = details.filter((detail) => detail.type === 'reading');
      if (readings.length === 0 && (step.kind === 'check' || wentWrong(step))) rows.push(row);
      for (const reading of readings) {
        const { point, value, raw, unit } = reading;
        rows.push({ ...describe(reading), ...row, point, value: value ?? raw, unit });
      }
    }
    if (testCase && rows.length === before) rows.push({ ...place, outcome });
  }
  for (const { outcome, message } of incidents) rows.push({ ...about, outcome, message });
  return stringify(rows, {
    header: true,
    columns: [...RUN_COLUMNS, ...STEP_COLUMNS, ...READING_COLUMNS],
    // Without it, Excel misreads µ and Ω.
    bom: true,
    escape_formulas: true,
    // Where the list separator is `;`, one inside a bare cell would start a new cell, which could be a formula.
    quoted_match: /[;\t]/,
    cast: { boolean: String },
  });
}
