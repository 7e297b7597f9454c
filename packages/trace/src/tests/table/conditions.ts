import { knownUnit, listed, quote } from '@benchchain/schema';
import { isRecordKeeping } from '../../files/column-names.js';
import type { Remarks } from '../../files/file.js';
import { type Column, WEAK } from '../../files/roles.js';
import { type Heading, parseHeading } from './heading.js';
import { type ClaimOf, DURATION, type Role } from './names.js';
import { looksNumeric } from './numbers.js';

/** A column that says what to set before a row's limits are checked. */
export type Condition = Heading & Column<Role>;

/** The columns that nothing has claimed, and that are neither record-keeping nor a second name or id. */
export function unclaimed(columns: readonly Column<Role>[], claimOf: ClaimOf): Column<Role>[] {
  const isSpare = (name: string): boolean => {
    const { role = '', rank = 0 } = claimOf(name) ?? {};
    return /^(id|section|expected|parameter)$/.test(role) || (role === 'name' && rank < WEAK);
  };
  return columns.filter(({ claim, name }) => !claim && !isSpare(name) && !isRecordKeeping(name));
}

/** Beside limits every free column is a condition. Beside written steps, only one of numbers with a unit is. */
export function claimConditions(
  columns: readonly Column<Role>[],
  claimOf: ClaimOf,
  table: { hasLimits: boolean; hasActions: boolean },
  remarks: Remarks,
): Condition[] {
  const found = unclaimed(columns, claimOf).filter(({ name, values }) => {
    const numeric = values.filter(looksNumeric).length * 2 > values.length;
    return table.hasActions ? numeric && knownUnit(parseHeading(name).unit ?? '') : table.hasLimits || numeric;
  });
  for (const column of found) column.claim = { role: 'condition', rank: WEAK };
  const names = found.map(({ name }) => quote(name));
  if (names.length > 0) remarks.warnings.push(`Read as conditions to set: ${listed(names, 30)}.`);
  return columns
    .filter(({ claim }) => claim?.role === 'condition')
    .map((column) => ({ ...column, ...conditionHeading(column.name) }));
}

/** A condition keeps every word of its name: "max load" is no limit there. */
function conditionHeading(name: string): Heading {
  const heading = parseHeading(name);
  if (heading.side === 'min' && !heading.unit && DURATION.test(heading.quantity) && /min$/i.test(name))
    return { ...heading, unit: 'min' };
  return heading.side ? { ...heading, quantity: `${heading.side} ${heading.quantity}`.trim() } : heading;
}
