import type { Origin, Value } from '@benchchain/schema';
import { type CaseRecord, forEachStep, type RunRecord, type StepRecord } from './record.js';
import { summaryOf } from './summary.js';

export { redactRecord } from './redaction/redact.js';
export { REDACTED } from './redaction/secrets.js';
export { hasSensitive, Sensitivity } from './redaction/sensitivity.js';

export const SUMMARY_FILE = 'run.json';

/** The files that are derived from a run's record, by name. */
export function* resultFiles(record: RunRecord): Generator<[name: string, text: string]> {
  yield ['step-results.json', JSON.stringify(stepResults(record))];
  yield ['measurements.json', JSON.stringify(measurements(record))];
  yield ['series.json', JSON.stringify(series(record))];
  yield [SUMMARY_FILE, JSON.stringify(summaryOf(record), null, 1)];
}

function stepResults(record: RunRecord): object[] {
  const rows: object[] = [];
  forEachStep(record, (step, procedure, testCase) => {
    const { phase, kind, text, outcome, ms, message } = step;
    const { name, row, attempt }: Partial<CaseRecord> = testCase ?? {};
    rows.push(
      Object.assign({ procedure, case: name, row, attempt, phase, kind, text, outcome, ms, message }, entered(step)),
    );
  });
  return rows;
}

/** Who answered the step's prompt, and what they typed. */
function entered({ details }: StepRecord): object | undefined {
  const answer = details.findLast((detail) => detail.type === 'answer');
  const typed = details.findLast((detail) => detail.type === 'serial' || (answer && detail.type === 'reading'));
  const source = typed ?? answer;
  if (!source) return undefined;
  const value = typed?.type === 'serial' ? typed.serial : typed?.type === 'reading' ? typed.value : undefined;
  return { value, enteredBy: source.origin, by: source.by, button: answer?.button, channel: answer?.channel };
}

function measurements(record: RunRecord): object[] {
  const rows: object[] = [];
  forEachStep(record, (step, procedure, testCase) => {
    const { name, row, attempt }: Partial<CaseRecord> = testCase ?? {};
    for (const detail of step.details) {
      if (detail.type !== 'reading') continue;
      const { point, value, unit, raw, marks, bounds, passed, origin, by } = detail;
      rows.push({
        procedure,
        case: name,
        row,
        attempt,
        step: step.text,
        point,
        value,
        unit,
        raw,
        marks,
        bounds,
        passed,
        origin,
        source: origin,
        by,
      });
    }
  });
  return rows;
}

interface Series {
  point: string;
  unit: string | undefined;
  values: { t: number; type: 'reading' | 'set'; value: Value | null; origin: Origin }[];
}

/** Each point's values over time, read and set alike. */
function series(record: RunRecord): Series[] {
  const byPoint = new Map<string, Series>();
  forEachStep(record, ({ details }) => {
    for (const detail of details) {
      if (detail.type !== 'reading' && detail.type !== 'set') continue;
      const { point, unit, t, type, value, origin } = detail;
      if (!byPoint.has(point)) byPoint.set(point, { point, unit, values: [] });
      byPoint.get(point)?.values.push({ t, type, value, origin });
    }
  });
  return [...byPoint.values()];
}
