import { quote } from '@benchchain/schema';
import type { Remarks } from '../../files/file.js';
import { type Column, cellOf } from '../../files/roles.js';
import { placeIn, type Row, type Sheet } from '../../files/sheet.js';
import { unique } from '../../files/text.js';
import type { Layout } from './layout.js';
import type { Role } from './names.js';
import { withDecimalPoint } from './numbers.js';

/** What it takes to read the rows of one table. */
export interface Reading {
  sheet: Sheet;
  layout: Layout;
  decimalComma: boolean | undefined;
  remarks: Remarks;
}

export function textOf(row: Row | undefined, columns: readonly Column<Role>[]): string {
  return unique(columns.map((column) => cellOf(row, column)).filter(Boolean)).join('\n');
}

export function numberText(cell: string, column: string, row: Row, { sheet, decimalComma }: Reading): string {
  return withDecimalPoint(cell, decimalComma, `${placeIn(sheet, row.line)}, column ${quote(column)}`);
}

export function withUnit(value: string, unit: string | undefined): string {
  return unit && /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(value) ? `${value} ${unit}` : value;
}

export function unitOfRow(row: Row, { layout }: Reading): string | undefined {
  return cellOf(row, layout.unit).replace(/\s+|^[-–—]$/g, '') || undefined;
}
