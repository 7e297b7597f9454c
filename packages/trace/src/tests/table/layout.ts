import { refuse } from '@benchchain/schema';
import type { Remarks } from '../../files/file.js';
import { type Column, filledColumns, takeAll, takeOne, WEAK } from '../../files/roles.js';
import { placeIn } from '../../files/sheet.js';
import type { Table } from '../../files/table.js';
import { narrowed } from '../../files/text.js';
import { type Condition, claimConditions, unclaimed } from './conditions.js';
import { parseHeading } from './heading.js';
import { type Measured, measuredIn } from './measured.js';
import type { ClaimOf, Role } from './names.js';
import { looksNumeric } from './numbers.js';

const SINGLE = ['id', 'name', 'section', 'number', 'parameter', 'unit', 'type', 'comparison'] as const;
const SEVERAL = [
  'description',
  'tags',
  'covers',
  'precondition',
  'postcondition',
  'action',
  'data',
  'expected',
  'gherkin',
] as const;

type Claimed = Record<(typeof SINGLE)[number], Column<Role> | undefined> &
  Record<(typeof SEVERAL)[number], Column<Role>[]>;

/** What each column of a table of tests holds. */
export interface Layout extends Claimed {
  measured: Measured[];
  conditions: Condition[];
}

const VERDICT = /^(pass(ed)?|fail(ed)?|ok|nok|blocked|skipped|untested|not run|n\/?a|p|f)$/i;
const NUMBER = /^[-+]?[\d.,]+(e[-+]?\d+)?$/i;
const NUMBERING = /^(step\s*)?\d+(\.\d+)*[.)]?$/i;

export function layoutOf(table: Table, claimOf: ClaimOf, remarks: Remarks): Layout {
  const columns = filledColumns(table, claimOf);
  const claimed = claimByName(table, columns, claimOf);
  const measured = measuredIn(table, columns, remarks);
  const expected = claimed.expected.filter(({ claim }) => claim?.role === 'expected');
  const hasLimits = measured.length > 0;
  const declaresActions = !claimed.number && table.header.cells.some((name) => claimOf(name)?.role === 'action');
  const hasActions = claimed.action.length + claimed.gherkin.length > 0 || declaresActions;
  if (hasLimits && !hasActions && !claimed.name && !claimed.id && !claimed.parameter) {
    claimed.name = unclaimed(columns, claimOf).find(
      ({ values }) => !values.some(looksNumeric) && new Set(values).size === table.rows.length,
    );
    if (claimed.name) claimed.name.claim = { role: 'name', rank: WEAK };
  }
  // With no column for it, what to do is in the description.
  const numbersSteps = /step/i.test(claimed.number?.name ?? '');
  if (!hasActions && (hasLimits ? numbersSteps : !claimed.name || claimed.number || expected.length > 0)) {
    [claimed.action, claimed.description] = [claimed.description, []];
  }
  const conditions = claimConditions(columns, claimOf, { hasLimits, hasActions }, remarks);
  remarks.unknown_columns.push(...columns.filter(({ claim }) => !claim).map(({ name }) => name));
  if (
    columns.length > 0 &&
    !hasLimits &&
    !hasActions &&
    claimed.action.length + expected.length + conditions.length === 0
  ) {
    const message = `${placeIn(table.sheet, table.header.line)} starts no table of tests: no column has steps, expected results or limits.`;
    refuse('invalid', message, 'Say what the columns hold with the column option.');
  }
  return { ...claimed, expected, measured, conditions };
}

function claimByName(table: Table, columns: readonly Column<Role>[], claimOf: ClaimOf): Claimed {
  for (const column of columns) reconsider(column, table, claimOf);
  // Only the fullest column of ids tells which rows belong together.
  const ids = columns.filter(({ claim }) => claim?.role === 'id' && claim.rank >= 0);
  const most = Math.max(...ids.map(({ values }) => values.length));
  for (const column of ids) if (column.values.length < most) column.claim = undefined;
  return Object.fromEntries([
    ...SINGLE.map((role) => [role, role === 'number' ? takeAll(columns, role)[0] : takeOne(table, columns, role)]),
    ...SEVERAL.map((role) => [role, takeAll(columns, role)]),
  ]);
}

/** Some names mean one thing or another, and the values tell which. */
function reconsider(column: Column<Role>, { header }: Table, claimOf: ClaimOf): void {
  const { claim, values } = column;
  if (!claim || claim.rank < 0) return;
  if (claim.role === 'action' && values.every((value) => NUMBERING.test(narrowed(value)) || NUMBER.test(value)))
    column.claim = { role: 'number', rank: 0 };
  // In a filled-in sheet, "Measurement" is what was read.
  if (claim.role === 'parameter' && claim.rank < WEAK && values.every((value) => NUMBER.test(value)))
    column.claim = undefined;
  if (claim.role !== 'expected' || claim.rank < WEAK) return;
  // "Result" is what is expected in Xray's layout, and what was found in a sheet that also says what is expected.
  const surer = (name: string): boolean =>
    claimOf(name)
      ? claimOf(name)?.role === 'expected' && (claimOf(name)?.rank ?? 0) < WEAK
      : parseHeading(name).side !== undefined;
  if (values.every((value) => VERDICT.test(value)) || header.cells.some(surer)) column.claim = undefined;
}
