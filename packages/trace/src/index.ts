import { importRequirements } from './requirements/import-requirements.js';
import { exportGherkin } from './tests/export-gherkin.js';
import { importTests } from './tests/import-tests.js';

export * from './requirements/import-requirements.js';
export * from './rules.js';
export * from './tests/import-tests.js';
export { exportGherkin };
export const traceOperations = [importTests, importRequirements, exportGherkin];
