import { type Line, lineKind, listed, plural, quote, type VariantsRow } from '@benchchain/schema';
import { checksIn, linesInRow, type RowLine } from './checks.js';
import { compareRow, type Easing, type Sides } from './compare-row.js';
import type { Content, Holder } from './holders.js';
import { pairBy } from './pair.js';

interface Row {
  number: number | undefined;
  values: VariantsRow | undefined;
}

function rowsOf({ variants }: Content): Row[] {
  return (
    variants?.map((values, index) => ({ number: index + 1, values })) ?? [{ number: undefined, values: undefined }]
  );
}

export function easingsOf({ before, after, phases, left, reached }: Holder, sides: Sides): Easing[] {
  const removed = (how: string, { values }: Row, row?: number): Easing[] => {
    const { checks, unresolved } = checksIn(sides.earlier, linesInRow(before, phases, values));
    const lines = [...new Set([...checks.map(({ line }) => line), ...(sides.doubt ? unresolved : [])])];
    const what = `${how}, with ${plural(lines.length, 'check')}: ${listed(lines.map(quote), 3)}`;
    return lines.length > 0 ? [{ kind: 'removed', what, row }] : [];
  };
  const rows = rowsOf(before);
  const whole = (how: string): Easing[] => rows.slice(0, 1).flatMap((row) => removed(how, row));
  if (!after) return whole('it was deleted');
  const later = rowsOf(after);
  const columns = Object.keys(rows[0]?.values ?? {});
  const without =
    (column?: string) =>
    ({ values }: Row): string =>
      JSON.stringify(columns.map((name) => name !== column && values?.[name]));
  const pairs = before === after ? later : pairBy(rows, later, [without(), ...columns.map(without), () => '']);
  const retries = (after.retries ?? 0) > (before.retries ?? 0);
  return [
    ...(left === undefined ? [] : whole(`it was moved out of ${quote(left)}`)),
    ...(retries
      ? [{ kind: 'loosened' as const, what: `retries went from ${before.retries ?? 0} to ${after.retries}` }]
      : []),
    ...rows.flatMap((row, index) => {
      const now = pairs[index];
      if (!now) return removed('the row was deleted', row, row.number);
      const [old, fresh] = differing(
        linesInRow(before, phases, row.values),
        linesInRow(after, phases, now.values),
        reached,
      );
      return compareRow(checksIn(sides.earlier, old), checksIn(sides.model, fresh), sides)
        .filter((easing) => index === 0 || (easing.before?.phase ?? 'steps') === 'steps')
        .map((easing) => ({ ...easing, row: now.number }));
    }),
  ];
}

/** Leaves out the lines that stand where they stood, read the same and mean the same. */
function differing(old: RowLine[], fresh: RowLine[], reached: ReadonlySet<Line>): [RowLine[], RowLine[]] {
  const idle = old.map(({ line, stimulus, written }, at) => {
    const now = fresh[at];
    return (
      now?.line === line &&
      now.stimulus === stimulus &&
      lineKind(now.written) === lineKind(written) &&
      !reached.has(now.written)
    );
  });
  return [old.filter((_, at) => !idle[at]), fresh.filter((_, at) => !idle[at])];
}
