import { own, quote, refuse } from '@benchchain/schema';
import { columnKey } from './column-names.js';
import { placeIn, type Row } from './sheet.js';
import type { Table } from './table.js';

/** What a column holds, and how surely its name says so: a lower rank is surer, and the user's word is -1. */
export interface Claim<Role extends string> {
  role: Role;
  rank: number;
}

export interface Column<Role extends string> {
  index: number;
  name: string;
  /** Its values that are not empty. */
  values: string[];
  claim: Claim<Role> | undefined;
}

/** Names after a `?` in a list of names. They count only where no column has a surer one. */
export const WEAK = 1_000;

/** Looks up what a column holds: in the user's mapping, or else among the usual names, given as a list with commas. */
export function claimer<Role extends string>(
  usual: Partial<Record<Role, string>>,
  mapping: Record<string, Role> = {},
): (name: string) => Claim<Role> | undefined {
  const claims = new Map<string, Claim<Role>>();
  for (const role of Object.keys(usual) as Role[]) {
    for (const [group, names] of (own(usual as Record<string, string>, role) ?? '').split('?').entries()) {
      for (const [rank, name] of names.split(',').entries())
        claims.set(columnKey(name), { role, rank: rank + group * WEAK });
    }
  }
  claims.delete('');
  for (const [name, role] of Object.entries(mapping)) claims.set(columnKey(name), { role, rank: -1 });
  return (name) => claims.get(columnKey(name));
}

/** A table's columns that have any value. Exports list dozens that have none. */
export function filledColumns<Role extends string>(
  { header, rows }: Table,
  claimOf: (name: string) => Claim<Role> | undefined,
): Column<Role>[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return Array.from({ length: width }, (_, index): Column<Role> => {
    const name = header.cells[index]?.replace(/\s+/g, ' ') || `column ${index + 1}`;
    return { index, name, values: rows.map(({ cells }) => cells[index] ?? '').filter(Boolean), claim: claimOf(name) };
  }).filter(({ values }) => values.length > 0);
}

/** The columns that hold a role, surest first. Those that lose it become unknown. */
export function takeAll<Role extends string>(columns: readonly Column<Role>[], role: Role): Column<Role>[] {
  const rankOf = (column: Column<Role>): number => column.claim?.rank ?? 0;
  const claiming = columns.filter(({ claim }) => claim?.role === role).sort((a, b) => rankOf(a) - rankOf(b));
  const best = claiming[0] ? rankOf(claiming[0]) : 0;
  const worst = best < 0 || best >= WEAK ? best : WEAK - 1;
  for (const column of claiming) if (rankOf(column) > worst) column.claim = undefined;
  return claiming.filter(({ claim }) => claim);
}

/** The one column that holds a role. Two with the same claim and different values are ambiguous. */
export function takeOne<Role extends string>(
  table: Table,
  columns: readonly Column<Role>[],
  role: Role,
): Column<Role> | undefined {
  const [best, ...others] = takeAll(columns, role);
  for (const other of others) {
    if (other.claim?.rank === best?.claim?.rank && other.values.join('\n') !== best?.values.join('\n')) {
      const message = `${placeIn(table.sheet, table.header.line)} has two columns for the ${role}: ${quote(best?.name)} and ${quote(other.name)}.`;
      refuse('invalid', message, 'Rename or remove one of them.');
    }
    other.claim = undefined;
  }
  return best;
}

export function cellOf(row: Row | undefined, column: { index: number } | undefined): string {
  return (column && row?.cells[column.index]) ?? '';
}
