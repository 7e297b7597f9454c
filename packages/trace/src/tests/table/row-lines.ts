import { quote } from '@benchchain/schema';
import { columnKey } from '../../files/column-names.js';
import type { Remarks } from '../../files/file.js';
import { type Column, cellOf } from '../../files/roles.js';
import { placeIn, type Row, type Sheet } from '../../files/sheet.js';
import { oneLine, unique } from '../../files/text.js';
import type { ReadLine } from '../read.js';
import { type ManualStep, stepsOfCells } from './cell-steps.js';
import type { Layout } from './layout.js';
import { limitLine, limitsInText, type WrittenLimits } from './limits.js';
import type { Measured } from './measured.js';
import { COMBINED_STEPS, type Role, SEPARATED_STEPS } from './names.js';
import { looksNumeric, withDecimalPoint } from './numbers.js';

export interface Reading {
  sheet: Sheet;
  layout: Layout;
  decimalComma: boolean | undefined;
  remarks: Remarks;
}

const NO_LIMIT = /^(|-+|–|—|n\/?a|none)$/i;

/** The lines of one row, given the row after it in the same test. `subject` is what its limits are about. */
export function linesOfRow(row: Row, next: Row | undefined, subject: string, reading: Reading): ReadLine[] {
  const { layout } = reading;
  const separated = layout.action.some((column) => columnKey(column.name) === SEPARATED_STEPS && cellOf(row, column));
  const actions = layout.action.filter(({ name }) => !(separated && COMBINED_STEPS.test(columnKey(name))));
  // An action that is merged over several rows comes before them, and an expected result after them.
  const once = ({ index }: Column<Role>): boolean =>
    !row.merged?.has(index) || !row.merged.has((layout.id ?? layout.name)?.index ?? index);
  const steps = stepsOfCells({
    action: textOf(row, actions.filter(once)),
    data: textOf(row, layout.data),
    expected: textOf(
      row,
      layout.expected.filter(({ index }) => !next?.merged?.has(index)),
    ),
  });
  return [
    ...conditionsOf(row, reading).map(
      ({ name, value }): ReadLine => ({
        kind: 'setup',
        text: `set ${name} to ${value}`,
        template: `set ${name} to {value}`,
      }),
    ),
    ...steps.flatMap((step) => linesOfStep(step, row, subject, reading)),
    ...layout.measured.flatMap((measured) => measuredLines(measured, row, subject, reading)),
  ];
}

/** A row of a sequence is one step: its settings apply together. */
export function sequenceLine(row: Row, reading: Reading): ReadLine {
  const settings = conditionsOf(row, reading).map(({ name, value }) => `${name} ${value}`);
  return { kind: 'action', text: [textOf(row, reading.layout.action), settings.join(', ')].filter(Boolean).join(': ') };
}

export function textOf(row: Row | undefined, columns: readonly Column<Role>[]): string {
  return unique(columns.map((column) => cellOf(row, column)).filter(Boolean)).join('\n');
}

function numberText(cell: string, column: string, row: Row, { sheet, decimalComma }: Reading): string {
  return withDecimalPoint(cell, decimalComma, `${placeIn(sheet, row.line)}, column ${quote(column)}`);
}

function withUnit(value: string, unit: string | undefined): string {
  return unit && /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(value) ? `${value} ${unit}` : value;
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

function linesOfStep({ action, data, expected }: ManualStep, row: Row, subject: string, reading: Reading): ReadLine[] {
  const instruction = action && data ? `${action}\nData: ${data}` : action || (data && `Data: ${data}`);
  const lines: ReadLine[] = instruction ? [{ kind: 'action', text: instruction }] : [];
  if (!expected) return lines;
  const unit = cellOf(row, reading.layout.unit).replace(/\s+/g, '') || undefined;
  const column = reading.layout.expected[0]?.name ?? '';
  const limits = limitsInText(expected)?.map(([key, text]) => [
    key,
    { text: numberText(text, column, row, reading), unit },
  ]);
  if (limits) return [...lines, limitLine(subject, Object.fromEntries(limits))];
  return [
    ...lines,
    {
      kind: 'check',
      text: /^[-+]?[\d.,]+ ?\S{0,4}$/.test(expected) ? `${subject} is ${withUnit(expected, unit)}` : expected,
    },
  ];
}

function measuredLines({ quantity, sides }: Measured, row: Row, subject: string, reading: Reading): ReadLine[] {
  const name = quantity || subject;
  const rowUnit = cellOf(row, reading.layout.unit).replace(/\s+|^-$/g, '') || undefined;
  const written = (column: Measured['sides']['min']): WrittenLimits['min'] => {
    const cell = oneLine(cellOf(row, column));
    if (!column || NO_LIMIT.test(cell)) return undefined;
    return {
      text: looksNumeric(cell) ? numberText(cell, column.name, row, reading) : cell,
      unit: column.unit ?? rowUnit,
    };
  };
  const [min, max, tolerance] = [written(sides.min), written(sides.max), written(sides.tolerance)];
  const nominal = written(sides.nominal) ?? written(sides.expected);
  if (min || max || tolerance) {
    const open = sides.min && sides.max && !tolerance && !(min && max) && cellOf(row, min ? sides.max : sides.min);
    if (open !== false && open !== undefined && !/^[-–—]/.test(open))
      reading.remarks.warnings.push(
        `Line ${row.line} has no ${min ? 'max' : 'min'} for ${quote(name)}, so only its ${min ? 'min' : 'max'} is checked.`,
      );
    return [
      limitLine(name, {
        ...(tolerance && { ...(nominal && { nominal }), tolerance }),
        ...(min && { min }),
        ...(max && { max }),
      }),
    ];
  }
  if (!nominal) return [];
  if (looksNumeric(nominal.text)) {
    reading.remarks.warnings.push(
      `${quote((sides.nominal ?? sides.expected)?.name)} has no tolerance, so the operator judges whether a value is close enough.`,
    );
  }
  return [
    { kind: 'check', text: `${name} is ${withUnit(nominal.text, nominal.unit)}`, template: `${name} is {value}` },
  ];
}
