import { knownUnit, quote, refuse } from '@benchchain/schema';
import { placeIn } from '../../files/sheet.js';
import type { Table } from '../../files/table.js';
import { parseHeading } from './heading.js';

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
