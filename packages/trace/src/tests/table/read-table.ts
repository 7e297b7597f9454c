import { quote } from '@benchchain/schema';
import { type GivenFile, noRemarks, stemOf } from '../../files/file.js';
import { cellOf } from '../../files/roles.js';
import type { Row } from '../../files/sheet.js';
import { readTables, type TableKind } from '../../files/table.js';
import type { ReadCase, ReadProcedure, ReadTests } from '../read.js';
import { groupRows } from './grouping.js';
import { headerScore } from './header-score.js';
import { layoutOf } from './layout.js';
import { BadLimit } from './limits.js';
import { testClaimer } from './names.js';
import type { TestTableOptions } from './options.js';
import { type Reading, textOf } from './reading.js';
import { casesOfGroup } from './table-case.js';
import { withUnitsRow } from './units-row.js';

const HINT = 'A table of tests has a column of steps, of expected results, or of limits such as "Vout min (V)".';

/** Each table becomes a procedure, named after its file and, in a workbook with several, its sheet. */
export async function readTestTables(file: GivenFile, options: TestTableOptions): Promise<ReadTests> {
  const remarks = noRemarks();
  const claimOf = testClaimer(options.columns);
  const kind: TableKind = { noun: 'tests', score: (names) => headerScore(names, claimOf), hint: HINT };
  const tables = (await readTables(file, kind, options, remarks)).map(withUnitsRow);
  const procedures: ReadProcedure[] = [];
  for (const table of tables) {
    const { sheet } = table;
    const name = tables.length > 1 || options.sheet ? `${stemOf(file.name)}: ${sheet.name}` : stemOf(file.name);
    const reading: Reading = {
      sheet,
      layout: layoutOf(table, claimOf, remarks),
      decimalComma: options.decimal_comma,
      remarks,
    };
    procedures.push({ name, tags: [], before_each: [], cases: await casesOfRows(table.rows, name, reading) });
  }
  return { procedures, ...remarks };
}

async function casesOfRows(rows: readonly Row[], title: string, reading: Reading): Promise<ReadCase[]> {
  const { layout, sheet, remarks } = reading;
  const skip = ({ line }: Row, reason: string): void => void remarks.skipped.push({ sheet: sheet.name, line, reason });
  const preconditions = new Map<string, string>();
  const tests = rows.filter((row) => {
    if (!/^pre-?\s?condition$/i.test(cellOf(row, layout.type))) return true;
    preconditions.set(cellOf(row, layout.id), textOf(row, layout.description) || cellOf(row, layout.name));
    skip(
      row,
      `${quote(cellOf(row, layout.name))} is a precondition and no test. It is the set-up of the tests that name it.`,
    );
    return false;
  });
  const cases: ReadCase[] = [];
  for (const group of groupRows(tests, reading)) {
    try {
      cases.push(...(await casesOfGroup(group, title, preconditions, reading)));
    } catch (error) {
      if (!(error instanceof BadLimit)) throw error;
      // Without one of its limits the rest of a test could pass, so none of it is taken.
      for (const row of group) skip(row, `The test is left out: ${error.message}.`);
    }
  }
  return cases;
}
