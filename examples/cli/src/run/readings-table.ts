import { forEachStep, type RunRecord, type RunSummary } from '@benchchain/runner';
import { describeBounds, formatValue, plural, type Reading, type ValueType } from '@benchchain/schema';
import { table } from '../output.js';

/** A longer run shows only what did not pass. */
const MOST_ROWS = 200;
const WIDEST_CELL = 60;

/** Readings against their limits, then the verdict. */
export function readingsTable(
  record: RunRecord,
  summary: RunSummary,
  typeOf: (point: string) => ValueType | undefined,
): string {
  const cut = (text: string): string => (text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text);
  const rows: string[][] = [];
  const faults: string[] = [];
  let judged = 0;
  forEachStep(record, ({ details }) => {
    for (const detail of details) if (detail.type === 'reading' && detail.bounds) judged++;
  });
  forEachStep(record, (step, procedure, testCase) => {
    if (step.outcome === 'passed' && judged > MOST_ROWS) return;
    const place = testCase
      ? `${testCase.name}${testCase.row ? ` #${testCase.row}` : ''}${testCase.retried ? ' (retried)' : ''}`
      : procedure;
    const readings = step.details.filter(
      (detail): detail is Reading => detail.type === 'reading' && detail.bounds !== undefined,
    );
    for (const { point, value, raw, unit, at_ms, bounds = {}, passed } of readings) {
      const known = typeOf(point) ?? { type: 'number', unit };
      const type: ValueType = at_ms ? { type: 'list', of: known } : known;
      // A reading that failed keeps every digit, as rounding could make it look as if it had passed.
      const rounded =
        passed && typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(7)) : value;
      const shown = rounded === null ? `${passed ? 'overload' : 'invalid'}: ${raw}` : formatValue(rounded, type);
      rows.push([
        passed ? 'pass' : step.outcome === 'error' ? 'ERROR' : 'FAIL',
        cut(place),
        cut(point),
        cut(shown),
        cut(describeBounds(bounds, type)),
      ]);
    }
    if (testCase && step.message && (step.outcome !== 'failed' || readings.length === 0))
      faults.push(`${place}, ${step.text}: ${step.message}`);
  });
  const { id, mode, outcome, partial, serial, counts, cases, notes } = summary;
  const tally = Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
  return [
    ...(rows.length > 0
      ? [table([['', 'Test case', 'Point', 'Reading', 'Limits'], ...rows.slice(0, MOST_ROWS)]), '']
      : []),
    ...(judged > MOST_ROWS
      ? [`${judged} readings were judged; only those that did not pass are shown, ${MOST_ROWS} at most.`]
      : []),
    ...[...faults, ...notes].slice(0, MOST_ROWS),
    `${outcome.toUpperCase()}${serial ? ` ${serial}` : ''}: ${plural(cases.length, 'case run')} (${tally || 'none ran'}). Record: runs/${id}`,
    ...(outcome === 'done' ? ['Nothing was judged, so this is no pass.'] : []),
    ...(mode === 'real' ? [] : [`This was a ${mode} run, and says nothing about a unit.`]),
    ...(partial ? ['Only selected cases ran, so this is no verdict on the unit.'] : []),
  ].join('\n');
}
