import { knownUnit, listed, quote, refuse } from '@benchchain/schema';
import { BOOKKEEPING, columnKey } from '../../files/column-names.js';
import type { Remarks } from '../../files/file.js';
import { type Claim, type Column, filledColumns, takeAll, takeOne, WEAK } from '../../files/roles.js';
import { placeIn } from '../../files/sheet.js';
import type { Table } from '../../files/table.js';
import { type Heading, parseHeading } from './heading.js';
import { type Measured, measuredIn } from './measured.js';
import { DURATION, type Role } from './names.js';

export type ClaimOf = (name: string) => Claim<Role> | undefined;
type Columns = Column<Role>[];

/** What each column of a table of tests holds. */
export interface Layout
  extends Record<'id' | 'name' | 'section' | 'number' | 'parameter' | 'unit' | 'type', Column<Role> | undefined>,
    Record<
      'description' | 'tags' | 'covers' | 'precondition' | 'postcondition' | 'action' | 'data' | 'expected' | 'gherkin',
      Columns
    > {
  measured: Measured[];
  /** What is set before a row's limits are checked. */
  conditions: (Heading & Column<Role>)[];
}

const VERDICT = /^(pass(ed)?|fail(ed)?|ok|nok|blocked|skipped|untested|not run|n\/?a|p|f)$/i;
const NUMBERING = /^(step\s*)?\d+(\.\d+)*[.)]?$/i;
const NUMBER = /^[-+−]?[\d.,]+/;

/** How many of a row's cells are column names, or 0 where they make no table of tests. */
export function headerScore(names: readonly string[], claimOf: ClaimOf): number {
  const short = names.filter((name) => name && name.length < 80);
  const roles = short.flatMap((name): string[] => {
    const role =
      claimOf(name)?.role ??
      (parseHeading(name).side && 'limit') ??
      (DURATION.test(columnKey(name)) ? 'duration' : undefined);
    return role ? [role.replace(/^(min|max|nominal|tolerance)$/, 'limit')] : [];
  });
  const has = (...wanted: string[]): boolean => roles.some((role) => wanted.includes(role));
  const named = has('id', 'name', 'parameter', 'description', 'number');
  const sequence = has('duration') && short.length > 2 && !has('id', 'name');
  const fits = has('action', 'gherkin') || (has('expected') && named) || (has('limit') && short.length > 1) || sequence;
  return fits ? roles.length : 0;
}

export function layoutOf(table: Table, claimOf: ClaimOf, remarks: Remarks): Layout {
  const columns = filledColumns(table, claimOf);
  const declared = (role: Role): boolean => table.header.cells.some((name) => claimOf(name)?.role === role);
  for (const column of columns) reconsider(column, table, claimOf);
  // Only the fullest column of ids tells which rows belong together.
  const ids = columns.filter(({ claim }) => claim?.role === 'id' && claim.rank >= 0);
  const most = Math.max(...ids.map(({ values }) => values.length));
  for (const column of ids) if (column.values.length < most) column.claim = undefined;
  const one = (role: Role): Column<Role> | undefined => takeOne(table, columns, role);
  const all = (role: Role): Columns => takeAll(columns, role);
  const layout: Layout = {
    ...{
      id: one('id'),
      name: one('name'),
      section: one('section'),
      number: all('number')[0],
      parameter: one('parameter'),
    },
    ...{
      unit: one('unit'),
      type: one('type'),
      description: all('description'),
      tags: all('tags'),
      covers: all('covers'),
    },
    ...{
      precondition: all('precondition'),
      postcondition: all('postcondition'),
      action: all('action'),
      data: all('data'),
    },
    ...{
      expected: all('expected'),
      gherkin: all('gherkin'),
      measured: measuredIn(table, columns, remarks),
      conditions: [],
    },
  };
  layout.expected = layout.expected.filter(({ claim }) => claim?.role === 'expected');
  const hasLimits = layout.measured.length > 0;
  const hasActions = layout.action.length + layout.gherkin.length > 0 || (declared('action') && !layout.number);
  const unclaimed = (): Columns =>
    columns.filter(
      ({ claim, name }) =>
        !claim && !claimOf(name)?.role.match(/id|section|expected/) && !BOOKKEEPING.test(columnKey(name)),
    );
  if (hasLimits && !hasActions && !layout.name && !layout.id && !layout.parameter) {
    layout.name = unclaimed().find(
      ({ values }) => values.every((value) => !NUMBER.test(value)) && new Set(values).size === table.rows.length,
    );
    if (layout.name) layout.name.claim = { role: 'name', rank: WEAK };
  }
  if (
    !hasActions &&
    !hasLimits &&
    layout.description.length > 0 &&
    !(layout.name && !layout.number && layout.expected.length === 0)
  ) {
    [layout.action, layout.description] = [layout.description, []];
  }
  const settings = unclaimed().filter(({ name, values }) => {
    const numeric = values.every((value) => NUMBER.test(value));
    return hasActions ? numeric && knownUnit(parseHeading(name).unit ?? '') : hasLimits || numeric;
  });
  for (const column of settings) column.claim = { role: 'condition', rank: WEAK };
  if (settings.length > 0)
    remarks.warnings.push(
      `Read as conditions to set: ${listed(
        settings.map(({ name }) => quote(name)),
        30,
      )}.`,
    );
  layout.conditions = columns
    .filter(({ claim }) => claim?.role === 'condition')
    .map((column) => ({ ...column, ...conditionHeading(column.name) }));
  remarks.unknown_columns.push(...columns.filter(({ claim }) => !claim).map(({ name }) => name));
  if (
    columns.length > 0 &&
    !hasLimits &&
    !hasActions &&
    layout.action.length + layout.expected.length + layout.conditions.length === 0
  ) {
    refuse(
      'invalid',
      `${placeIn(table.sheet, table.header.line)} starts no table of tests: no column has steps, expected results or limits.`,
      'Say what the columns hold with the column option.',
    );
  }
  return layout;
}

/** Some names mean one thing or another, and the values tell which. */
function reconsider(column: Column<Role>, { header }: Table, claimOf: ClaimOf): void {
  const { claim, values } = column;
  if (!claim || claim.rank < 0) return;
  if (claim.role === 'action' && values.every((value) => NUMBERING.test(value)))
    column.claim = { role: 'number', rank: 0 };
  if (claim.role !== 'expected' || claim.rank < WEAK) return;
  // "Result" is what is expected in Xray's layout, and what was found in a sheet that also says what is expected.
  const surer = (name: string): boolean =>
    claimOf(name)
      ? claimOf(name)?.role === 'expected' && (claimOf(name)?.rank ?? 0) < WEAK
      : parseHeading(name).side !== undefined;
  if (values.every((value) => VERDICT.test(value)) || header.cells.some(surer)) column.claim = undefined;
}

/** A condition keeps every word of its name: "max load" is no limit there. */
function conditionHeading(name: string): Heading {
  const heading = parseHeading(name);
  return heading.side ? { ...heading, quantity: `${heading.side} ${heading.quantity}`.trim() } : heading;
}
