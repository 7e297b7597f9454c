import { own, quote } from '@benchchain/schema';
import { cellOf } from '../../files/roles.js';
import type { Row } from '../../files/sheet.js';
import { oneLine } from '../../files/text.js';
import type { LimitKey, ReadLine } from '../read.js';
import { BadLimit, limitLine, limitsInText, type WrittenLimits } from './limits.js';
import type { LimitColumn, Measured } from './measured.js';
import { looksNumeric } from './numbers.js';
import { numberText, type Reading, unitOfRow, withUnit } from './reading.js';

const DASH = /^[-–—]+$/;
const COMPARISONS: Record<string, LimitKey> = {
  GE: 'min',
  '>=': 'min',
  GT: 'above',
  '>': 'above',
  LE: 'max',
  '<=': 'max',
  LT: 'below',
  '<': 'below',
};
const NO_LIMIT = /^(|n\/?a|none)$/i;

/** The check of one quantity in one row, if the row gives it any limit. */
export function measuredLines({ quantity, sides }: Measured, row: Row, subject: string, reading: Reading): ReadLine[] {
  const name = quantity || subject;
  const warn = (warning: string): void => void reading.remarks.warnings.push(warning);
  const written = (column: LimitColumn | undefined): WrittenLimits['min'] => {
    const cell = oneLine(cellOf(row, column));
    if (!column || NO_LIMIT.test(cell) || DASH.test(cell)) return undefined;
    const text = looksNumeric(cell) ? numberText(cell, column.name, row, reading) : cell;
    return { text, unit: column.unit ?? unitOfRow(row, reading) };
  };
  const [min, max, tolerance] = [written(sides.min), written(sides.max), written(sides.tolerance)];
  const nominal = written(sides.nominal) ?? written(sides.expected);
  const comparison = cellOf(row, reading.layout.comparison);
  if (comparison && (min || max)) return [limitLine(name, compared(comparison, min, max))];
  if (min || max || tolerance) {
    // A dash says that a side is open. An empty cell may be a limit that was lost.
    const open = tolerance || (min && max) ? undefined : sides[min ? 'max' : 'min'];
    if (open && !DASH.test(cellOf(row, open)))
      warn(`Line ${row.line} has no ${open.side} for ${quote(name)}, so that side is not checked.`);
    return [
      limitLine(name, {
        ...(tolerance && { ...(nominal && { nominal }), tolerance }),
        ...(min && { min }),
        ...(max && { max }),
      }),
    ];
  }
  if (!nominal) return [];
  const stated = statedLimits(
    name,
    nominal.text,
    (sides.nominal ?? sides.expected)?.name ?? '',
    row,
    reading,
    nominal.unit,
  );
  if (stated) return [stated];
  if (looksNumeric(nominal.text)) {
    warn(
      `${quote((sides.nominal ?? sides.expected)?.name)} has no tolerance, so the operator judges whether a value is close enough.`,
    );
  }
  return [
    { kind: 'check', text: `${name} is ${withUnit(nominal.text, nominal.unit)}`, template: `${name} is {value}` },
  ];
}

/** The check of a cell that is nothing but a limit, such as `< 10 mA`. */
export function statedLimits(
  quantity: string,
  cell: string,
  column: string,
  row: Row,
  reading: Reading,
  unit = unitOfRow(row, reading),
): ReadLine | undefined {
  const limits = limitsInText(cell)?.map(([key, text]) => [
    key,
    { text: numberText(text, column, row, reading), unit },
  ]);
  return limits && limitLine(quantity, Object.fromEntries(limits));
}

/** A sequencer's code says which way each limit goes: under LE a lone value is the most, though it stands in the low column. */
function compared(code: string, ...limits: WrittenLimits['min'][]): WrittenLimits {
  const keys = (
    code
      .toUpperCase()
      .replace(/\s*\(.*\)/, '')
      .match(/[GL][ET]|[<>]=?|\S/g) ?? []
  ).map((part) => own(COMPARISONS, part));
  const given = limits.filter(Boolean);
  if (/^(EQ|==?)(?![a-z<>])/i.test(code) && given.length === 1) return { min: given[0], max: given[0] };
  const inside = keys.length === 1 || (/^(min|above)$/.test(keys[0] ?? '') && /^(max|below)$/.test(keys[1] ?? ''));
  if (keys.length !== given.length || keys.includes(undefined) || !inside)
    throw new BadLimit(`its comparison ${quote(code)} does not fit its limits, or is not known`);
  return Object.fromEntries(keys.map((key, index) => [key, given[index]]));
}
