import MarkdownIt from 'markdown-it';
import { decode, type GivenFile } from '../files/file.js';
import { addRow, type Sheet } from '../files/sheet.js';
import { tidy } from '../files/text.js';

/** A heading, a paragraph, a code block or a table. */
export interface Block {
  line: number;
  text: string;
  /** A heading's level. */
  rank?: number;
  /** How many lists it is in, and the line of the innermost item. */
  depth: number;
  item: number | undefined;
  sheet?: Sheet;
}

const EMPHASISED = /^(\*\*|__|`)(.+)\1$/;
/** A line that starts with a bold or bracketed word, or with an id and a colon, stands by itself without an empty line. */
const OWN_LINE = /\n(?=(?:\*\*|\[)[A-Z][\w.-]*\d|[A-Z][\w.-]*\d:)/;

export function blocksOf(file: GivenFile): Block[] {
  const tokens = new MarkdownIt({ html: true }).disable('inline').parse(decode(file), {});
  const blocks: Block[] = [];
  const items: number[] = [];
  let table: Block | undefined;
  let row: { line: number; cells: string[] } = { line: 0, cells: [] };
  for (const [index, { type, map, content }] of tokens.entries()) {
    const place = { line: (map?.[0] ?? 0) + 1, depth: items.length, item: items.at(-1) };
    if (type === 'list_item_open') items.push(place.line);
    else if (type === 'list_item_close') items.pop();
    else if (type === 'table_open') table = { ...place, text: '', sheet: { file: file.name, rows: [] } };
    else if (type === 'tr_open') row = { line: place.line, cells: [] };
    else if (table?.sheet && type === 'inline') row.cells.push(content.replace(EMPHASISED, '$2'));
    else if (table?.sheet && type === 'tr_close') addRow(table.sheet, row.line, row.cells);
    else if (table?.sheet && type === 'table_close') {
      blocks.push({ ...table, text: table.sheet.rows.map(({ cells }) => `| ${cells.join(' | ')} |`).join('\n') });
      table = undefined;
    } else if (type === 'fence' || type === 'code_block') blocks.push({ ...place, text: `\`\`\`\n${content}\`\`\`` });
    else if (type === 'inline') {
      const opening = tokens[index - 1];
      const rank = opening?.type === 'heading_open' ? Number(opening.tag[1]) : undefined;
      for (const text of content.split(OWN_LINE)) {
        blocks.push({ ...place, text: tidy(text.replace(/[ \t]+$/gm, '')), rank });
        place.line += text.split('\n').length;
      }
    }
  }
  return blocks;
}
