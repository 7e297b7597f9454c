import { posix } from 'node:path';
import { quote, refuse } from '@benchchain/schema';
import { children, type Element, type Takers } from './element.js';
import { decode, type GivenFile, IMPORT_LIMITS } from './file.js';
import { addRow, type Sheet } from './sheet.js';
import { cellText, richText, type Workbook } from './xlsx-cell.js';
import { readXml } from './xml.js';
import { unzip } from './zip.js';

const PARTS = /^xl\/(workbook\.xml|_rels\/workbook\.xml\.rels|styles\.xml|sharedStrings\.xml|worksheets\/[^/]+\.xml)$/i;
/** A cell or a row that has a format and no value. A sheet may list a million. */
const EMPTY = /<(?:c|row) r="[^<>]*\/>|<row r="[^<>]*>(?:<c r="[^<>]*\/>)*<\/row>/g;

/** Reads the cells that are there. The size that a sheet declares is ignored, since exports get it wrong. */
export async function readXlsx(file: GivenFile): Promise<Sheet[]> {
  const parts = new Map((await unzip(file, PARTS)).map((part) => [part.name.toLowerCase(), part]));
  const read = (path: string, takers: Takers): boolean => {
    const part = parts.get(path.toLowerCase());
    if (part) readXml({ ...part, name: `${file.name}/${path}` }, takers, decode(part).replace(EMPTY, ''));
    return part !== undefined;
  };
  const book: Workbook = { strings: [], formats: [], date1904: false };
  const listed: Element[] = [];
  const targets = new Map<string | undefined, string>();
  const codes = new Map<string | undefined, string | undefined>();
  const found = read('xl/workbook.xml', {
    sheet: (sheet) => listed.push(sheet),
    workbookPr: ({ attributes }) => {
      book.date1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
    },
  });
  if (!found) refuse('invalid', `${quote(file.name)} is a zip archive, but no XLSX workbook.`, 'Save it as .xlsx.');
  read('xl/_rels/workbook.xml.rels', {
    Relationship: ({ attributes: { Id, Target = '' } }) => targets.set(Id, posix.resolve('/xl', Target).slice(1)),
  });
  read('xl/sharedStrings.xml', { si: (item) => book.strings.push(richText(item)) });
  read('xl/styles.xml', {
    numFmt: ({ attributes }) => codes.set(attributes.numFmtId, attributes.formatCode),
    cellXfs: (styles) => {
      book.formats = children(styles).map(
        ({ attributes: { numFmtId } }) => codes.get(numFmtId) ?? Number(numFmtId ?? 0),
      );
    },
  });
  return listed.map(({ attributes }) => {
    const sheet: Sheet = {
      file: file.name,
      name: attributes.name,
      hidden: /hidden/i.test(attributes.state ?? ''),
      rows: [],
    };
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    const path = targets.get(id) ?? '';
    read(path, sheetTakers(sheet, book));
    parts.delete(path.toLowerCase());
    return sheet;
  });
}

function sheetTakers(sheet: Sheet, book: Workbook): Takers {
  const indexByLine = new Map<number, number>();
  let line = 0;
  return {
    row(row) {
      line = Number(row.attributes.r ?? line + 1);
      const values: string[] = [];
      let column = -1;
      for (const cell of children(row, 'c')) {
        column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
        const text = cellText(cell, book);
        if (text) values[Math.min(column, IMPORT_LIMITS.columns)] = text;
      }
      addRow(sheet, line, values);
      if (sheet.rows.at(-1)?.line === line) indexByLine.set(line, sheet.rows.length - 1);
    },
    mergeCell({ attributes: { ref = '' } }) {
      const [top = 0, bottom = 0] = ref.match(/\d+/g)?.map(Number) ?? [];
      const start = indexByLine.get(top);
      if (start !== undefined) fillDown(sheet, start, columnOf(ref), bottom);
    },
  };
}

function fillDown({ rows }: Sheet, start: number, column: number, lastLine: number): void {
  const value = rows[start]?.cells[column];
  for (let index = start + 1; value; index++) {
    const row = rows[index];
    if (!row || row.line > lastLine || row.merged?.has(column)) return;
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = value;
    row.merged = (row.merged ?? new Set<number>()).add(column);
  }
}

function columnOf(reference: string): number {
  let number = 0;
  for (const letter of /^[A-Z]*/.exec(reference)?.[0] ?? '') number = number * 26 + letter.charCodeAt(0) - 64;
  return number - 1;
}
