import { quote, refuse } from '@benchchain/schema';
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { decode, type GivenFile, IMPORT_LIMITS } from './file.js';
import { addRow, type HeaderScore, ROWS_SEARCHED, type Sheet } from './sheet.js';
import { tidy } from './text.js';

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLED_CHARACTERS = 20_000;
const OPTIONS: Options = { relax_column_count: true, relax_quotes: true, ltrim: true, skip_empty_lines: true };

export function readCsv(file: GivenFile, score: HeaderScore): Sheet {
  const whole = decode(file);
  const [declaration = '', declared] = /^"?sep=(.)"?(?=\n)/i.exec(whole) ?? [];
  const text = withoutEmptyTail(whole.slice(declaration.length));
  const sheet: Sheet = { file: file.name, rows: [] };
  try {
    parse(text, {
      ...OPTIONS,
      delimiter: declared ?? separatorOf(text, score),
      on_record: (cells, { lines }) => {
        addRow(sheet, lines - cells.join('').split('\n').length + 1, cells);
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const last = sheet.rows.at(-1);
    const line = last ? last.line + last.cells.join('').split('\n').length : 1;
    const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quotation mark is never closed' : error.message;
    refuse(
      'invalid',
      `${quote(file.name)} is not valid CSV from line ${line}: ${cause}.`,
      'Correct it, or export it again.',
    );
  }
  return sheet;
}

/** Spreadsheets write out every row that ever had a format, which may be a million. */
function withoutEmptyTail(text: string): string {
  let end = text.length;
  while (end > 0 && ' \n,;\t'.includes(text[end - 1] as string)) end--;
  const lineEnd = text.indexOf('\n', end);
  return lineEnd < 0 ? text : text.slice(0, lineEnd);
}

/** The separator under which a row reads best as a header or, failing that, the first row has the most cells. */
function separatorOf(text: string, score: HeaderScore): string {
  const scores = SEPARATORS.map((delimiter) => {
    const rows = parse(text.slice(0, SAMPLED_CHARACTERS), {
      ...OPTIONS,
      delimiter,
      to: ROWS_SEARCHED,
      skip_records_with_error: true,
    });
    return (
      Math.max(0, ...rows.map((cells) => Math.abs(score(cells.map(tidy))))) * IMPORT_LIMITS.columns +
      (rows[0]?.length ?? 0)
    );
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] as string;
}
