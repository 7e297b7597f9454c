import type { Snapshot } from '@benchchain/chain';
import { sameData } from '@benchchain/schema';
import { type CaseRecord, forEachStep, type RunRecord, type StepDetail, type StepRecord } from '../record.js';
import { REDACTED, type Secrets } from './secrets.js';
import { type HiddenRow, hasSensitive, Sensitivity } from './sensitivity.js';

/** A message may quote a value in any form, so none of it is shown. */
const WITHHELD = 'The message is withheld, because the step handles a sensitive value.';

/** A record as it may be shown: without what its definitions mark as sensitive. Verdicts stay as they are. */
export function redactRecord(record: RunRecord, snapshot: Snapshot): RunRecord {
  if (!hasSensitive(snapshot)) return record;
  const sensitivity = new Sensitivity(snapshot);
  const { secrets } = sensitivity;
  forEachStep(record, ({ details }) => {
    for (const detail of details) {
      const derived = detail.type === 'reading' && detail.marks?.includes('sensitive');
      if ('point' in detail && (derived || sensitivity.points.has(detail.point))) secrets.add(detail.value);
      if (detail.type === 'reading' && sensitivity.points.has(detail.point)) secrets.add(detail.bounds?.expect);
    }
  });
  // A point that was set from a sensitive cell gives that cell away when it is read back, in any later test case too.
  const holding = new Set<string>();
  const redactCase = (testCase: CaseRecord): CaseRecord => {
    const row = sensitivity.row(testCase.procedure, testCase.name, testCase.row);
    const values = secrets.strikeIn(row?.values ?? testCase.values);
    return { ...testCase, values, steps: redactSteps(testCase.steps, sensitivity, holding, row) };
  };
  const { safe_state } = record;
  return {
    ...record,
    procedures: record.procedures.map(({ name, before, cases, after }) => ({
      name,
      before: redactSteps(before, sensitivity, holding),
      cases: cases.map(redactCase),
      after: redactSteps(after, sensitivity, holding),
    })),
    incidents: record.incidents.map((incident) => ({ ...incident, message: secrets.strike(incident.message) })),
    safe_state: safe_state && { ...safe_state, message: secrets.strike(safe_state.message) },
    // Their step is not in the journal, so nothing says that they are harmless.
    unfinished: record.unfinished.map((detail) => hide(detail.type === 'reading' ? unnamed(detail, snapshot) : detail)),
  };
}

function redactSteps(
  steps: readonly StepRecord[],
  sensitivity: Sensitivity,
  holding: Set<string>,
  row?: HiddenRow,
): StepRecord[] {
  const { secrets } = sensitivity;
  return steps.map((step) => {
    const withCell = row?.lines.get(step.text);
    const onlySets = step.details.length > 0 && step.details.every(({ type }) => type === 'set');
    const shown =
      sensitivity.line(step.sentence) ?? (onlySets ? undefined : sensitivity.line(step.sentence, holding)) ?? withCell;
    const text = secrets.strike(shown ?? step.text);
    const details = step.details.map((detail) => {
      if (detail.type === 'set' && withCell !== undefined) holding.add(detail.point);
      else if (detail.type === 'set' && shown === undefined) holding.delete(detail.point);
      // A typed answer is named after its line.
      const named = detail.type === 'reading' && detail.point === step.text ? { ...detail, point: text } : detail;
      return shown === undefined ? strike(named, secrets) : hide(named);
    });
    const message = shown === undefined ? secrets.strike(step.message) : step.message && WITHHELD;
    return { ...step, text, sentence: secrets.strike(step.sentence), message, details };
  });
}

function unnamed<T extends { point: string }>(detail: T, { points }: Snapshot): T {
  return points.some(({ name }) => name === detail.point) ? detail : { ...detail, point: REDACTED };
}

function hide(detail: StepDetail): StepDetail {
  if (detail.type === 'serial') return detail;
  if (detail.type === 'answer') return { ...detail, prompt: REDACTED };
  if (detail.type === 'set') return { ...detail, value: REDACTED, unit: undefined };
  const marks = [...(detail.marks ?? []), 'redacted'];
  return { ...detail, value: REDACTED, unit: undefined, raw: undefined, bounds: undefined, at_ms: undefined, marks };
}

function strike(detail: StepDetail, secrets: Secrets): StepDetail {
  if (detail.type === 'serial') return detail;
  if (detail.type === 'answer') return { ...detail, prompt: secrets.strike(detail.prompt) };
  if (detail.type === 'set') return { ...detail, value: secrets.strikeIn(detail.value) };
  const { value, raw, bounds, marks = [] } = detail;
  const struck = secrets.strikeIn({ value, raw, bounds });
  // What is left of the value must not be judged again.
  return { ...detail, ...struck, ...(!sameData(struck.value, value) && { marks: [...marks, 'redacted'] }) };
}
