import { quote, refuse } from '@benchchain/schema';
import { IMPORT_LIMITS } from './file.js';
import { withoutHtml } from './markup.js';
import { tidy } from './text.js';

/** How far down a header may stand. */
export const ROWS_SEARCHED = 40;

/** How many of a row's cells are column names that a reader knows, negated where they do not make one of its tables. */
export type HeaderScore = (names: readonly string[]) => number;

export interface Row {
  line: number;
  /** Always text, as typed or as a spreadsheet shows it. */
  cells: string[];
  /** The columns whose value comes from a cell that is merged with the one above. */
  merged?: Set<number>;
}

/** A table's rows, without the empty ones. */
export interface Sheet {
  file: string;
  /** Only the sheets of a workbook have one. */
  name?: string;
  hidden?: boolean;
  rows: Row[];
}

export function addRow(sheet: Sheet, line: number, values: readonly (string | undefined)[]): void {
  if (!values.some(Boolean)) return;
  const cells = Array.from(values, (value) => (value ? withoutHtml(tidy(value)) : ''));
  while (cells.at(-1) === '') cells.pop();
  if (cells.length > 0) sheet.rows.push({ line, cells });
  if (sheet.rows.length > IMPORT_LIMITS.rows || cells.length > IMPORT_LIMITS.columns) {
    const { rows, columns } = IMPORT_LIMITS;
    refuse(
      'too-large',
      `${placeIn(sheet, line)} is past the limit of ${rows} rows or ${columns} columns.`,
      'Split the table.',
    );
  }
}

/** Starts a sentence about a row. */
export function placeIn({ file, name }: Sheet, line: number): string {
  return name === undefined ? `${quote(file)} line ${line}` : `${quote(file)}, sheet ${quote(name)}, line ${line}`;
}
