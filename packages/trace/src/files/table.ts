import { didYouMean, listed, quote, refuse } from '@benchchain/schema';
import { columnKey } from './column-names.js';
import { endingOf, type GivenFile, type Remarks } from './file.js';
import { type HeaderScore, placeIn, ROWS_SEARCHED, type Row, type Sheet } from './sheet.js';

export const TABLE_ENDINGS = ['csv', 'tsv', 'txt', 'xlsx', 'xlsm'];

/** A comment, a code fence or a ruled line. */
const DECORATION = /^(#|\/\/|```|[-=_*]{3})/;

/** A sheet below its header. */
export interface Table {
  sheet: Sheet;
  header: Row;
  /** The row right above the header, which may name groups of columns. */
  above: Row | undefined;
  rows: Row[];
}

export interface TableOptions {
  /** Takes only this sheet of a workbook. */
  sheet?: string;
  /** What columns hold, by their names in the file. */
  columns?: Record<string, string>;
}

/** How a reader knows its tables. */
export interface TableKind {
  /** What the rows are, such as "tests". */
  noun: string;
  score: HeaderScore;
  /** Which columns it needs. */
  hint: string;
}

/** The tables of a CSV file or a workbook. Every other row and sheet is listed as skipped. */
export async function readTables(
  file: GivenFile,
  kind: TableKind,
  options: TableOptions,
  remarks: Remarks,
): Promise<Table[]> {
  const sheets = chosen(await readSheets(file, kind), options.sheet).filter(({ rows }) => rows.length > 0);
  const tables = sheets.flatMap((sheet) => {
    const table = sheet.hidden && !options.sheet ? undefined : tableIn(sheet, kind, remarks);
    const why = sheet.hidden ? 'is hidden' : `has no table of ${kind.noun}`;
    if (!table) remarks.skipped.push({ sheet: sheet.name, reason: `The sheet ${why}.` });
    return table ?? [];
  });
  const [first] = sheets;
  if (!first) refuse('invalid', `${quote(file.name)} is empty: line 1 has no header.`, 'Export it again.');
  const widest = first.rows.slice(0, ROWS_SEARCHED).reduce((a, b) => (b.cells.length > a.cells.length ? b : a));
  requireColumns(tables.length > 0 ? tables.flatMap(({ header }) => header.cells) : widest.cells, options);
  if (tables.length === 0) {
    const message = `${placeIn(first, widest.line)} starts no table of ${kind.noun}: its columns are ${listed(widest.cells.map(quote))}.`;
    refuse('invalid', message, `${kind.hint} Rename the columns, or say what they hold with the column option.`);
  }
  const [{ sheet, header }] = tables as [Table];
  if (tables.every(({ rows }) => rows.length === 0)) {
    refuse('invalid', `${placeIn(sheet, header.line)} is a header with no rows below it.`, 'Export it again.');
  }
  return tables;
}

async function readSheets(file: GivenFile, { score }: TableKind): Promise<Sheet[]> {
  if (endingOf(file.name).startsWith('xls')) return (await import('./xlsx.js')).readXlsx(file);
  return [(await import('./csv.js')).readCsv(file, score)];
}

function chosen(sheets: Sheet[], wanted: string | undefined): Sheet[] {
  const found = sheets.filter(({ name }) => wanted === undefined || name === wanted);
  if (found.length > 0 || wanted === undefined) return found;
  const names = sheets.flatMap(({ name }) => name ?? []);
  return refuse(
    'not-found',
    `There is no sheet ${quote(wanted)}.`,
    names.length ? `The sheets are ${listed(names)}.` : 'Leave it out.',
  );
}

function requireColumns(names: readonly string[], { columns = {} }: TableOptions): void {
  const missing = Object.keys(columns).find((column) => !names.some((name) => columnKey(name) === columnKey(column)));
  if (missing === undefined) return;
  refuse(
    'not-found',
    `There is no column ${quote(missing)}.`,
    didYouMean(missing, names, `The columns are ${listed(names, 30)}.`),
  );
}

export function tableIn(sheet: Sheet, kind: TableKind, remarks: Remarks): Table | undefined {
  const scores = sheet.rows.slice(0, ROWS_SEARCHED).map(({ cells }) => kind.score(cells));
  const best = Math.max(...scores);
  const at = scores.indexOf(best);
  const header = sheet.rows[at];
  // Below the header of some other table, a row of data may happen to read like one of ours.
  if (!header || best <= 0 || scores.slice(0, at).some((score) => -score > best)) return undefined;
  const skip = ({ line }: Row, reason: string): void => void remarks.skipped.push({ sheet: sheet.name, line, reason });
  for (const row of sheet.rows.slice(0, at)) skip(row, 'It stands above the header.');
  const rows = sheet.rows.slice(at + 1).filter((row) => {
    const reason = whyNoData(row, header);
    if (reason) skip(row, reason);
    else if (sheet.name === undefined && row.cells.length > header.cells.length) {
      const message = `${placeIn(sheet, row.line)} has ${row.cells.length} cells, but the header has ${header.cells.length}.`;
      refuse(
        'invalid',
        message,
        'Name every column, and put quotes around a cell that holds the separator, as a decimal comma does.',
      );
    }
    return !reason;
  });
  const above = sheet.rows[at - 1];
  return { sheet, header, above: above?.line === header.line - 1 ? above : undefined, rows };
}

function whyNoData({ cells }: Row, header: Row): string | undefined {
  const filled = cells.filter(Boolean);
  const [first = ''] = filled;
  if (filled.length === 1 && first === cells[0] && DECORATION.test(first)) return 'It is a comment or a dividing line.';
  if (filled.every((cell) => /^[-–—]+$/.test(cell))) return 'It holds only dashes.';
  if (header.cells.every((name, index) => name === cells[index])) return 'It repeats the header.';
  const totals =
    /^(grand total|totals?|sum)\s*:?$/i.test(first) && !filled.slice(1).some((cell) => /\p{L}{2}/u.test(cell));
  return totals ? 'It is a row of totals.' : undefined;
}
