import { isMistake, multiplyDecimal, parseQuantity } from '@benchchain/schema';
import ssf from 'ssf';
import { child, children, type Element, textIn } from './element.js';

/** What the cells of a workbook refer to. */
export interface Workbook {
  strings: string[];
  /** For each style, its number format: a code, or the number of a built-in one. */
  formats: (string | number)[];
  date1904: boolean;
}

export function cellText(cell: Element, book: Workbook): string {
  const { t: type = 'n', s: style = 0 } = cell.attributes;
  if (type === 'inlineStr') return richText(child(cell, 'is'));
  const value = textIn(child(cell, 'v'));
  // A formula that was never calculated must not look like a limit that was left out.
  if (value === '') return child(cell, 'f') && type !== 'str' ? `=${textIn(child(cell, 'f'))}` : '';
  if (type === 's') return book.strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  return type === 'n' ? numberText(Number(value), book.formats[Number(style)] ?? 0, book) : value;
}

export function richText(item: Element | undefined): string {
  const runs = children(item, 'r').map((run) => {
    const raised = child(child(run, 'rPr'), 'vertAlign')?.attributes.val === 'superscript';
    return (raised ? '^' : '') + textIn(child(run, 't'));
  });
  const text = textIn(child(item, 't')) + runs.join('');
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A number as the sheet shows it (007, 1.10, 5%, 3.30 V), but never rounded: a limit of 3.366 may show as 3.37. */
function numberText(stored: number, format: string | number, { date1904 }: Workbook): string {
  const value = Number(stored.toPrecision(15));
  const code = typeof format === 'number' ? ssf.get_table()[format] : format;
  if (!code || code === 'General' || !Number.isFinite(value)) return String(value);
  if (ssf.is_date(code)) return ssf.format(Number.isInteger(value) ? 'yyyy-mm-dd' : code, value, { date1904 });
  const shown = shownAs(code, value);
  const quantity = parseQuantity(shown.replaceAll(',', ''));
  if (isMistake(quantity)) return /^\p{L}/u.test(shown) ? shown : String(value);
  const exact = code.replace(/"[^"]*"|\\./g, '').includes('%') ? multiplyDecimal(value, 100) : value;
  return quantity.value === exact && !shown.includes(',') ? shown : `${exact} ${quantity.unit}`.trim();
}

function shownAs(code: string, value: number): string {
  try {
    return ssf.format(code, value).trim();
  } catch {
    return String(value);
  }
}
