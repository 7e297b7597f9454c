import { quote } from '@benchchain/schema';
import { columnKey } from '../../files/column-names.js';
import { cellOf } from '../../files/roles.js';
import type { Row } from '../../files/sheet.js';
import type { Layout } from './layout.js';
import type { Reading } from './reading.js';

/** The rows of one test, the first of which names it. */
export type Group = [Row, ...Row[]];

/** A new id or name starts a test. A row with neither, or with the same again, goes on with the one before it. */
export function groupRows(rows: readonly Row[], { layout, sheet, remarks }: Reading): Group[] {
  const limits = layout.measured.flatMap(({ sides }) => Object.values(sides));
  const telling = [
    layout.id,
    layout.name,
    layout.parameter,
    ...layout.action,
    ...layout.data,
    ...layout.expected,
    ...layout.conditions,
    ...limits,
  ];
  const groups: Group[] = [];
  const byId = new Map<string, Group>();
  for (const row of rows) {
    const id = cellOf(row, layout.id);
    const group = id ? byId.get(id) : groups.at(-1);
    if (!telling.some((column) => cellOf(row, column))) {
      remarks.skipped.push({ sheet: sheet.name, line: row.line, reason: 'It has no name, step or limit.' });
    } else if (group && continues(row, group[0], layout)) group.push(row);
    else {
      if (id && group)
        remarks.warnings.push(
          `Lines ${group[0].line} and ${row.line} have the id ${quote(id)} and different names, so they are two tests.`,
        );
      groups.push([row]);
      if (id) byId.set(id, groups.at(-1) as Group);
    }
  }
  return groups;
}

function continues(row: Row, head: Row, layout: Layout): boolean {
  const { id, name, parameter, number, section } = layout;
  const stepwise = layout.action.length > 0 || (name !== undefined && parameter !== undefined);
  // Without ids and names, a table is one test of many steps, or else has a limit or a parameter for each test.
  if (!id && !name) return stepwise || (parameter ? !cellOf(row, parameter) : layout.measured.length === 0);
  const [own, first] = [cellOf(row, name), cellOf(head, name)];
  if (!own) return true;
  if (cellOf(row, id)) return columnKey(own) === columnKey(first);
  const restarts = cellOf(row, number) === '1' || ![cellOf(head, section), ''].includes(cellOf(row, section));
  return (
    own.toLowerCase() === first.toLowerCase() &&
    ((stepwise && !restarts) || row.merged?.has(name?.index ?? -1) === true)
  );
}
