import { knownUnit, quote, refuse } from '@benchchain/schema';
import { BOOKKEEPING, columnKey } from '../../files/column-names.js';
import type { Remarks } from '../../files/file.js';
import type { Column } from '../../files/roles.js';
import { placeIn } from '../../files/sheet.js';
import type { Table } from '../../files/table.js';
import { groupBy } from '../../files/text.js';
import { type Heading, parseHeading, type Side } from './heading.js';
import { DURATION, type Role } from './names.js';

export type LimitColumn = Heading & Column<Role> & { side: Side };

/** The columns that limit one quantity. Where they name none, each row's parameter or name does. */
export interface Measured {
  quantity: string;
  sides: Partial<Record<Side, LimitColumn>>;
}

const MAPPED_SIDES: readonly string[] = ['min', 'max', 'nominal', 'tolerance'];

/** Finds the limit columns among those that nothing else has claimed, and claims them. */
export function measuredIn(table: Table, columns: readonly Column<Role>[], remarks: Remarks): Measured[] {
  let limits = columns.flatMap((column): LimitColumn[] => {
    const heading = parseHeading(column.name);
    const role = column.claim?.role ?? '';
    if (MAPPED_SIDES.includes(role))
      return [{ ...column, ...heading, quantity: heading.side ? heading.quantity : '', side: role as Side }];
    if (column.claim || !heading.side || BOOKKEEPING.test(columnKey(column.name).replace(/^expected.*/, ''))) return [];
    return heading.side === 'expected' || column.values.some((value) => /\d/.test(value))
      ? [{ ...column, ...heading, side: heading.side }]
      : [];
  });
  // A lone `duration_min` is in minutes.
  limits = limits.filter(
    ({ quantity, claim }, _, all) =>
      claim || !DURATION.test(quantity) || all.filter((other) => other.quantity === quantity).length > 1,
  );
  if (new Set(limits.map(({ quantity, side }) => `${side} ${quantity}`)).size < limits.length)
    limits = limits.map((limit) => underGroup(limit, table));
  const groups = groupBy(limits, ({ quantity }) => quantity);
  joinLoneTolerance(groups, columns);
  return [...groups].map(([quantity, group]) => {
    const sides: Measured['sides'] = {};
    for (const limit of group) {
      if (sides[limit.side]) {
        const message = `${placeIn(table.sheet, table.header.line)} has two columns for one ${limit.side}: ${quote(sides[limit.side]?.name)} and ${quote(limit.name)}.`;
        refuse('invalid', message, 'Put what each one limits into its name, as in "Vout min (V)".');
      }
      sides[limit.side] = limit;
      (columns.find(({ index }) => index === limit.index) as Column<Role>).claim = { role: 'nominal', rank: 0 };
      if (limit.doubtful)
        remarks.warnings.push(
          `The unit of ${quote(limit.name)} depends on its letter case, so ${quote(limit.unit)} is kept as a label and never converted.`,
        );
    }
    return { quantity, sides };
  });
}

/** Min and Max below a merged "Gain (dB)" take their quantity and unit from it. */
function underGroup(limit: LimitColumn, { above }: Table): LimitColumn {
  const name = above?.cells.slice(0, limit.index + 1).findLast(Boolean);
  if (!name) return limit;
  const group = parseHeading(name);
  return {
    ...limit,
    quantity: `${group.quantity} ${limit.quantity}`.trim(),
    ...(limit.unit === undefined && { unit: group.unit, doubtful: group.doubtful }),
  };
}

/** A column named only "Tolerance" goes with the one nominal or expected value that the table has. */
function joinLoneTolerance(groups: Map<string, LimitColumn[]>, columns: readonly Column<Role>[]): void {
  const [lone, ...more] = groups.get('') ?? [];
  if (lone?.side !== 'tolerance' || more.length > 0) return;
  const centred = [...groups.values()].filter((group) =>
    group.some(({ side }) => side === 'nominal' || side === 'expected'),
  );
  const expected = columns.filter(({ claim }) => claim?.role === 'expected');
  if (centred.length === 1 && groups.delete('')) centred[0]?.push(lone);
  else if (expected[0] && expected.length === 1)
    groups.get('')?.push({ ...expected[0], quantity: '', side: 'expected', unit: undefined, doubtful: false });
}

/** Moves a row of units below the header into the columns' names. */
export function withUnitsRow(table: Table): Table {
  const [first, ...rows] = table.rows;
  const units =
    first?.cells.map((cell) => (/^(-|units?)$/i.test(cell) ? '' : cell.replace(/^[[(](.*)[\])]$/, '$1'))) ?? [];
  const isUnit = (unit: string, index: number): boolean => {
    const below = rows.map(({ cells }) => cells[index]).find(Boolean);
    return unit.length < 12 && !/^[-+]?[\d.,]+$/.test(unit) && /^[-+−±]?[\d.]/.test(below ?? '');
  };
  if (!units.some((unit) => knownUnit(unit)) || !units.every((unit, index) => !unit || isUnit(unit, index)))
    return table;
  const cells = table.header.cells.map((name, index) => {
    const [unit, own] = [units[index], parseHeading(name).unit];
    if (!unit || own === unit) return name;
    if (own === undefined) return `${name} (${unit})`;
    if (own.toLowerCase() === unit.toLowerCase()) return `${name.replace(/[\s_]*[[(]?[^\s_[(]+$/, '')} (${unit})`;
    const message = `${placeIn(table.sheet, first?.line ?? 1)} gives the unit ${quote(unit)} for ${quote(name)}, whose name has another.`;
    return refuse('invalid', message, 'Keep the one that is right.');
  });
  return { ...table, header: { ...table.header, cells }, rows };
}
