import { cellOf } from '../../files/roles.js';
import type { Row } from '../../files/sheet.js';
import type { Layout } from './layout.js';

/** The rows of one test, the first of which names it. */
export type Group = [Row, ...Row[]];

/** A new id or name starts a test. A row with neither, or with the same again, goes on with the one before it. */
export function groupRows(rows: readonly Row[], layout: Layout, skip: (row: Row, reason: string) => void): Group[] {
  const label = layout.name ?? layout.parameter;
  const stepwise = layout.action.length > 0 || (layout.name !== undefined && layout.parameter !== undefined);
  const stepColumns = [
    ...layout.action,
    ...layout.data,
    ...layout.expected,
    ...layout.conditions,
    ...layout.measured.flatMap(({ sides }) => Object.values(sides)),
  ];
  const groups: Group[] = [];
  const byId = new Map<string, Group>();
  const continued = (row: Row, id: string, name: string): Group | undefined => {
    const last = groups.at(-1);
    if (!layout.id && !layout.name)
      return stepwise || (layout.measured.length === 0 && !label) || (label && !name) ? last : undefined;
    const group = id ? byId.get(id) : last;
    const sameName = name === cellOf(group?.[0], label) || !layout.name;
    if (!name || id) return !name || sameName ? group : undefined;
    const restarts =
      cellOf(row, layout.number) === '1' ||
      ![cellOf(last?.[0], layout.section), ''].includes(cellOf(row, layout.section));
    return sameName && ((stepwise && !restarts) || row.merged?.has(label?.index ?? -1)) ? group : undefined;
  };
  for (const row of rows) {
    const [id, name] = [cellOf(row, layout.id), cellOf(row, label)];
    const group = continued(row, id, name);
    if (!id && !name && !stepColumns.some((column) => cellOf(row, column))) skip(row, 'It has no name, step or limit.');
    else if (group) group.push(row);
    else {
      groups.push([row]);
      if (id) byId.set(id, groups.at(-1) as Group);
    }
  }
  return groups;
}
