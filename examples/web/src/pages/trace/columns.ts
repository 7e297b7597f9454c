import type { Args } from '../../api/operations.js';

/** What a column of an imported table can be said to hold, in words. */
type Columns<N extends 'import_tests' | 'import_requirements'> = Record<
  NonNullable<Args<N>['columns']>[string],
  string
>;

export const TEST_COLUMNS: Columns<'import_tests'> = {
  id: "The test's id",
  name: "The test's name",
  section: 'Its section',
  description: 'Its description',
  tags: 'Tags',
  covers: 'Requirements that it covers',
  precondition: 'A precondition',
  postcondition: 'A postcondition',
  number: "The step's number",
  action: "The step's action",
  data: 'Test data',
  expected: 'The expected result',
  gherkin: 'Steps in Gherkin',
  condition: 'A test condition',
  parameter: 'What is measured',
  min: 'The lower limit',
  max: 'The upper limit',
  nominal: 'The nominal value',
  tolerance: 'The tolerance',
  unit: 'The unit',
  ignore: 'Nothing: ignore it',
};

export const REQUIREMENT_COLUMNS: Columns<'import_requirements'> = {
  id: "The requirement's id",
  title: 'Its title',
  text: 'Its text',
  section: 'Its section',
  type: 'Its type, such as heading',
  ignore: 'Nothing: ignore it',
};
