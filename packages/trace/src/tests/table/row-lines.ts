import { columnKey } from '../../files/column-names.js';
import { type Column, cellOf } from '../../files/roles.js';
import type { Row } from '../../files/sheet.js';
import { oneLine, shortened, unique } from '../../files/text.js';
import type { ReadLine } from '../read.js';
import { asPlainWords } from '../wording.js';
import { type ManualStep, stepsOfCells } from './cell-steps.js';
import { measuredLines, statedLimits } from './measured-lines.js';
import { COMBINED_STEPS, type Role, SEPARATED_STEPS } from './names.js';
import { looksNumeric } from './numbers.js';
import { numberText, type Reading, textOf, unitOfRow, withUnit } from './reading.js';

/** The lines of one row, given the row after it in the same test. `subject` is what its limits are about, where the table says so. */
export function linesOfRow(row: Row, next: Row | undefined, subject: string | undefined, reading: Reading): ReadLine[] {
  const { layout } = reading;
  const separated = layout.action.some((column) => columnKey(column.name) === SEPARATED_STEPS && cellOf(row, column));
  const actions = layout.action.filter(({ name }) => !(separated && COMBINED_STEPS.test(columnKey(name))));
  // An action that is merged over several rows comes before them, and an expected result after them.
  const once = ({ index }: Column<Role>): boolean =>
    !row.merged?.has(index) || !row.merged.has((layout.id ?? layout.name)?.index ?? index);
  const results = layout.expected.filter(({ index }) => !next?.merged?.has(index));
  const steps = unique([...actions, ...layout.data, ...results].map(stepNumberOf))
    .sort((a, b) => a - b)
    .flatMap((number) => {
      const text = (columns: Column<Role>[]): string =>
        textOf(
          row,
          columns.filter((column) => stepNumberOf(column) === number),
        );
      return stepsOfCells({ action: text(actions.filter(once)), data: text(layout.data), expected: text(results) });
    });
  const subjectAt = (index: number): string =>
    subject ?? readingOf(steps.findLast(({ action }, at) => action && at <= index)?.action);
  const limits = layout.measured.flatMap((measured) => measuredLines(measured, row, subjectAt(steps.length), reading));
  // Beside limits, a bare expected number is only their centre.
  const worded = steps.map((step) =>
    limits.length > 0 && looksNumeric(step.expected) ? { ...step, expected: '' } : step,
  );
  return [
    ...conditionsOf(row, reading).map(
      ({ name, value }): ReadLine => ({
        kind: 'setup',
        text: `set ${name} to ${value}`,
        template: `set ${name} to {value}`,
      }),
    ),
    ...worded.flatMap((step, index) => linesOfStep(step, row, subjectAt(index), reading)),
    ...limits,
  ];
}

/** Of a column such as "Step 2". One without a number comes last, as an overall result does. */
function stepNumberOf({ name }: Column<Role>): number {
  return Number(/\d+/.exec(name)?.[0] ?? Number.MAX_SAFE_INTEGER);
}

/** A row of a sequence is one step: its settings apply together. */
export function sequenceLine(row: Row, reading: Reading): ReadLine {
  const settings = conditionsOf(row, reading).map(({ name, value }) => `${name} ${value}`);
  return { kind: 'action', text: [textOf(row, reading.layout.action), settings.join(', ')].filter(Boolean).join(': ') };
}

function conditionsOf(row: Row, reading: Reading): { name: string; value: string }[] {
  return reading.layout.conditions.flatMap((column) => {
    const cell = oneLine(cellOf(row, column));
    if (/^(|-+|–|—)$/.test(cell)) return [];
    return {
      name: column.quantity || column.name,
      value: looksNumeric(cell) ? withUnit(numberText(cell, column.name, row, reading), column.unit) : cell,
    };
  });
}

function linesOfStep({ action, data, expected }: ManualStep, row: Row, quantity: string, reading: Reading): ReadLine[] {
  const instruction = action && data ? `${action}\nData: ${data}` : action || (data && `Data: ${data}`);
  const lines: ReadLine[] = instruction ? [{ kind: 'action', text: instruction }] : [];
  if (!expected) return lines;
  const stated = statedLimits(quantity, expected, reading.layout.expected[0]?.name ?? '', row, reading);
  const bare = /^[-+]?[\d.,]+ ?\S{0,4}$/.test(expected);
  return [
    ...lines,
    stated ?? {
      kind: 'check',
      text: bare ? `${quantity} is ${withUnit(expected, unitOfRow(row, reading))}` : expected,
    },
  ];
}

/** Readings of different things must not share a step, or putting it on a data point would make them all read one. */
function readingOf(action = ''): string {
  return action ? `the reading of "${asPlainWords(shortened(oneLine(action), 120))}"` : 'the reading';
}
