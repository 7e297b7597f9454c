import { own, type VariantsRow } from '@benchchain/schema';

/** A `<column>`. Spaces just inside the brackets make them comparison signs. */
const COLUMN = /<([^<>\s](?:[^<>]*[^<>\s])?)>/g;

export function columnsIn(text: string): string[] {
  return text.includes('<') ? Array.from(text.matchAll(COLUMN), (match) => match[1] as string) : [];
}

/** Writes a row's values into a line. A cell that itself holds angle brackets stays as it is. */
export function fillColumns(text: string, row: VariantsRow | undefined): string {
  if (!row || !text.includes('<')) return text;
  return text.replace(COLUMN, (whole, name: string) => own(row, name) ?? whole);
}
