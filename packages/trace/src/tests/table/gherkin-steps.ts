import { itemsOf } from './cell-steps.js';
import type { Group } from './grouping.js';
import { type Reading, textOf } from './reading.js';

const KEYWORD = /^(Given|When|Then|And|But) /;

/** Qase and others write Given, When and Then into the steps column. */
export function gherkinIn(rows: Group, { layout }: Reading): string {
  if (
    layout.measured.length > 0 ||
    rows.some((row) => itemsOf(textOf(row, [...layout.expected, ...layout.data])).size > 0)
  )
    return '';
  const lines = rows
    .flatMap((row) => [...itemsOf(textOf(row, layout.action)).values()])
    .flatMap((item) => item.split('\n'));
  return lines.some((line) => line.startsWith('Then ')) && lines.every((line) => KEYWORD.test(line))
    ? lines.join('\n')
    : '';
}
