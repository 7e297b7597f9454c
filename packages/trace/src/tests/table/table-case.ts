import type { StepKind } from '@benchchain/schema';
import { cellOf } from '../../files/roles.js';
import { placeIn, type Row } from '../../files/sheet.js';
import { asTitle, oneLine, unique } from '../../files/text.js';
import type { ReadCase, ReadLine } from '../read.js';
import { itemsOf } from './cell-steps.js';
import { gherkinIn } from './gherkin-steps.js';
import type { Group } from './grouping.js';
import { BadLimit } from './limits.js';
import { type Reading, textOf } from './reading.js';
import { linesOfRow, sequenceLine } from './row-lines.js';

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
  const name = oneTest ? title : nameOf(head, id, reading);
  const expand = (cell: string): string[] => {
    const linked = listIn(cell).map((key) => preconditions.get(key));
    return linked.every((text) => text !== undefined) ? linked : [cell];
  };
  const setUp = (row: Row, earlier?: Row): ReadLine[] => {
    const cell = textOf(row, layout.precondition);
    return cell && cell !== textOf(earlier, layout.precondition) ? linesOfCells(expand(cell), 'setup') : [];
  };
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
    before: setUp(head),
    steps: [],
    after: linesOfCells(across(layout.postcondition), 'action'),
  };
  const gherkin = across(layout.gherkin).join('\n') || gherkinIn(rows, reading);
  if (gherkin) {
    const { casesOfCell } = await import('../gherkin-cell.js');
    return casesOfCell(gherkin, base, placeIn(sheet, head.line), remarks);
  }
  const sequence = oneTest && layout.conditions.length > 0 && layout.measured.length + layout.expected.length === 0;
  const subjectOf = (row: Row): string | undefined =>
    oneLine(cellOf(row, layout.parameter) || (textOf(row, layout.action) ? '' : name)) || undefined;
  // A later row's conditions hold from that row on, so they stay in its place.
  const steps = rows.flatMap((row, index) => [
    ...setUp(row, rows[index - 1] ?? head),
    ...(sequence ? [sequenceLine(row, reading)] : linesOfRow(row, rows[index + 1], subjectOf(row), reading)),
  ]);
  if (layout.action.length === 0 && layout.measured.length > 0 && !steps.some(({ kind }) => kind === 'check'))
    throw new BadLimit('it has no limit');
  // An exploratory test has only its mission.
  if (steps.length === 0 && base.description) steps.push({ kind: 'action', text: base.description });
  return [{ ...base, steps }];
}

/** An id that is only a number says less than the description. */
function nameOf(head: Row, id: string | undefined, { layout }: Reading): string {
  const [description] = textOf(head, layout.description).split('\n');
  const named = cellOf(head, layout.name) || cellOf(head, layout.parameter) || (id && /\p{L}/u.test(id) && id);
  return named || description || id || `Line ${head.line}`;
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
