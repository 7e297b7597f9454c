import type { TableOptions } from '../../files/table.js';

/** What a column of a table of tests can be said to hold. */
export const TEST_ROLES = [
  'id',
  'name',
  'section',
  'description',
  'tags',
  'covers',
  'precondition',
  'postcondition',
  'number',
  'action',
  'data',
  'expected',
  'gherkin',
  'condition',
  'parameter',
  'min',
  'max',
  'nominal',
  'tolerance',
  'unit',
  'ignore',
] as const;
export type TestRole = (typeof TEST_ROLES)[number];

export interface TestTableOptions extends TableOptions {
  columns?: Record<string, TestRole>;
  /** The user's word that 3,3 means 3.3. */
  decimal_comma?: boolean;
}
