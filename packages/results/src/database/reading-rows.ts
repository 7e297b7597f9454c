import type { RunRecord, StepRecord } from '@benchchain/runner';
import type { Reading } from '@benchchain/schema';
import { forEachPaced } from '../pace.js';
import type { Section } from '../run/sections.js';
import { shortHash } from '../run/sha256.js';
import { type Check, isStimulus, Placer, type Setting } from '../statistics/checks.js';
import type { CheckRow, ReadingRow } from './tables.js';

export function isIndexed({ value, marks, bounds, passed }: Reading): boolean {
  if (value === null || marks?.includes('redacted')) return false;
  return (bounds !== undefined && passed !== undefined) || typeof value === 'number';
}

/** Of the unjudged values that a step read while it polled, only the last is a measurement. */
function settled({ details }: StepRecord, index: number, { point, passed }: Reading): boolean {
  const next = details[index + 1];
  return passed !== undefined || next?.type !== 'reading' || next.point !== point;
}

/** `doings` gives the `does.type` of each sentence. */
export async function readingRows(
  { header, devices }: RunRecord,
  sections: readonly Section[],
  doings: ReadonlyMap<string, string>,
): Promise<{ checks: CheckRow[]; readings: ReadingRow[] }> {
  const identities = new Map(devices.map(({ name, identity }) => [name, identity]));
  const checks = new Map<string, CheckRow>();
  const readings: ReadingRow[] = [];
  const prepared = new Map<string, Placer>();
  await forEachPaced(sections, ({ procedure, testCase, steps }) => {
    const placer = new Placer(prepared.get(procedure));
    if (steps[0]?.phase === 'before_procedure') prepared.set(procedure, placer);
    for (const step of steps) {
      const { text, sentence, kind, details } = step;
      const does = doings.get(sentence);
      const within = new Map<string, Setting>();
      for (const [index, detail] of details.entries()) {
        if (detail.type === 'set') {
          const setting: Setting = [detail.point, detail.value, detail.unit];
          if (does === 'set') placer.set(setting);
          else within.set(detail.point, setting);
        }
        if (detail.type !== 'reading' || !settled(step, index, detail)) continue;
        const { value, unit, bounds, passed, by } = detail;
        const point = detail.point === text ? sentence : detail.point;
        const { condition, judged, ordinal } = placer.place(point, text, bounds);
        // A step that broke judged nothing, whatever it read.
        if (!isIndexed(detail) || (step.outcome === 'error' && passed === false)) continue;
        const content = JSON.stringify({
          procedure,
          case: testCase?.name ?? null,
          row: testCase?.row ?? null,
          step: text,
          sentence,
          point,
          unit,
          bounds,
          condition,
          judged,
          ordinal,
          swept: [...within.values()],
        } satisfies Check);
        const check = checks.get(content) ?? { id: shortHash(content), point, content };
        checks.set(content, check);
        readings.push({
          run_id: header.id,
          seq: readings.length,
          check_id: check.id,
          value: typeof value === 'number' ? value : null,
          data: typeof value === 'number' ? null : JSON.stringify(value),
          passed: passed === undefined ? null : passed ? 1 : 0,
          retried: testCase?.retried ? 1 : 0,
          instrument: identities.get(by) ?? by,
        });
      }
      if (does !== 'set' && isStimulus(kind, does)) placer.act(text);
    }
  });
  return { checks: [...checks.values()], readings };
}
