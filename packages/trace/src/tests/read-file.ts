import { quote, refuse } from '@benchchain/schema';
import { endingOf, type GivenFile } from '../files/file.js';
import { TABLE_ENDINGS } from '../files/table.js';
import type { ReadTests } from './read.js';
import type { TestTableOptions } from './table/options.js';

/** Reads tests from Gherkin, CSV or XLSX. It needs no workspace, and loads only the parser that the file takes. */
export async function readTests(file: GivenFile, options: TestTableOptions = {}): Promise<ReadTests> {
  const ending = endingOf(file.name);
  if (ending === 'feature') return (await import('./gherkin.js')).readGherkin(file);
  if (TABLE_ENDINGS.includes(ending)) return (await import('./table/read-table.js')).readTestTables(file, options);
  return refuse('invalid', `Tests cannot be read from ${quote(file.name)}.`, 'Give a .feature, .csv or .xlsx file.');
}
