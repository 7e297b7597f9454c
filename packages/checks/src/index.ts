export * from './blocks/index.js';
export * from './check.js';
export * from './rule.js';
export { preparationReports } from './rules/lines.js';
export { type Offence, offendingSteps, stepOffence } from './step-policy.js';
