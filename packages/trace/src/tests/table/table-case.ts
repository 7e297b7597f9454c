import type { StepKind } from '@benchchain/schema';
import { cellOf } from '../../files/roles.js';
import { placeIn, type Row } from '../../files/sheet.js';
import { asTitle, oneLine, unique } from '../../files/text.js';
import type { ReadCase, ReadLine } from '../read.js';
import { itemsOf } from './cell-steps.js';
import type { Group } from './grouping.js';
import { BadLimit } from './limits.js';
import { type Reading, textOf } from './reading.js';
import { linesOfRow, sequenceLine } from './row-lines.js';

const KEYWORD = /^(Given|When|Then|And|But) /;

/** The test of a group of rows. Where Gherkin in a cell has several tables of examples, it gives several. */
export async function casesOfGroup(
  rows: Group,
  title: string,
  preconditions: ReadonlyMap<string, string>,
  reading: Reading,
): Promise<ReadCase[]> {
  const { layout, sheet, remarks } = reading;
  const [head] = rows;
  const across = (columns: typeof layout.tags): string[] =>
    unique(rows.map((row) => textOf(row, columns)).filter(Boolean));
  const id = oneLine(cellOf(head, layout.id)) || undefined;
  const oneTest =
    !layout.id && !layout.name && (layout.action.length > 0 || (!layout.parameter && layout.measured.length === 0));
  const name = oneTest
    ? title
    : cellOf(head, layout.name) ||
      cellOf(head, layout.parameter) ||
      id ||
      textOf(head, layout.description) ||
      `Line ${head.line}`;
  const expand = (cell: string): string[] => {
    const linked = listIn(cell).map((key) => preconditions.get(key));
    return linked.every((text) => text !== undefined) ? linked : [cell];
  };
  const [before, after] = [across(layout.precondition).flatMap(expand), across(layout.postcondition)];
  const base: ReadCase = {
    id,
    line: head.line,
    name,
    description: across(layout.description).join('\n') || undefined,
    tags: unique(
      [cellOf(head, layout.section), ...across(layout.tags).flatMap((cell) => cell.split(/[,;\n]/))]
        .map(asTitle)
        .filter(Boolean),
    ),
    covers: unique(across(layout.covers).flatMap(listIn)),
    before: linesOfCells(before, 'setup'),
    steps: [],
    after: linesOfCells(after, 'action'),
  };
  const gherkin = across(layout.gherkin).join('\n') || gherkinIn(rows, reading);
  if (gherkin) {
    const { casesOfCell } = await import('../gherkin-cell.js');
    return casesOfCell(gherkin, base, placeIn(sheet, head.line), remarks);
  }
  const sequence = oneTest && layout.conditions.length > 0 && layout.measured.length + layout.expected.length === 0;
  const subjectOf = (row: Row): string =>
    oneLine(cellOf(row, layout.parameter) || (layout.action.length > 0 ? 'the reading' : name));
  const steps = rows.flatMap((row, index) =>
    sequence ? sequenceLine(row, reading) : linesOfRow(row, rows[index + 1], subjectOf(row), reading),
  );
  if (layout.action.length === 0 && layout.measured.length > 0 && !steps.some(({ kind }) => kind === 'check'))
    throw new BadLimit('it has no limit');
  return [{ ...base, steps }];
}

function linesOfCells(cells: readonly string[], kind: StepKind): ReadLine[] {
  return cells.flatMap((cell) => Array.from(itemsOf(cell).values(), (text) => ({ kind, text })));
}

/** Ids, divided by commas, semicolons or lines, or by spaces where each has a digit. */
function listIn(cell: string): string[] {
  const items = cell.split(/[,;\n]/).map((item) => item.trim());
  return items
    .flatMap((item) => (item.split(/\s+/).every((word) => /\d/.test(word)) ? item.split(/\s+/) : item))
    .filter((item) => !/^(|-|n\/?a)$/i.test(item));
}

/** Qase and others write Given, When and Then into the steps column. */
function gherkinIn(rows: Group, { layout }: Reading): string {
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
