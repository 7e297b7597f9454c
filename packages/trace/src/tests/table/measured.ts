import { groupBy, quote, refuse } from '@benchchain/schema';
import { isRecordKeeping } from '../../files/column-names.js';
import type { Remarks } from '../../files/file.js';
import type { Column } from '../../files/roles.js';
import { placeIn } from '../../files/sheet.js';
import type { Table } from '../../files/table.js';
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
    if (column.claim || !heading.side || (isRecordKeeping(column.name) && !/^expected/i.test(column.name))) return [];
    return [{ ...column, ...heading, side: heading.side }];
  });
  const paired = ({ quantity }: LimitColumn): boolean =>
    limits.filter((other) => other.quantity === quantity).length > 1;
  // A lone `duration_min` is in minutes, and a lone column without a digit is no limit.
  const plausible = ({ side, quantity, values }: LimitColumn): boolean =>
    side === 'expected' || (!DURATION.test(quantity) && values.some((value) => /\d/.test(value)));
  limits = limits.filter((limit) => limit.claim || paired(limit) || plausible(limit));
  if (new Set(limits.map(({ quantity, side }) => `${side} ${quantity}`)).size < limits.length)
    limits = limits.map((limit) => underGroup(limit, table));
  const groups = groupBy(limits, ({ quantity }) => quantity);
  joinLoneTolerance(groups, columns);
  return [...groups].map(([quantity, group]) => {
    const sides: Measured['sides'] = {};
    for (const limit of group) {
      if (sides[limit.side]) {
        const message = `${placeIn(table.sheet, table.header.line)} has two columns for one ${limit.side}: ${quote(sides[limit.side]?.name)} and ${quote(limit.name)}.`;
        const fix =
          limit.side === 'tolerance'
            ? 'Give a min and a max instead.'
            : 'Put what each one limits into its name, as in "Vout min (V)".';
        refuse('invalid', message, fix);
      }
      sides[limit.side] = limit;
      (columns.find(({ index }) => index === limit.index) as Column<Role>).claim = { role: 'nominal', rank: 0 };
      if (group.length === 1 && groups.size > 1 && !limit.claim && /^m(in|ax)$/.test(limit.side)) {
        remarks.warnings.push(
          `${quote(limit.name)} is read as a limit. If it is something to set, say that the column is a condition.`,
        );
      }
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
