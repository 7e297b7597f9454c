export { buildBlocks } from './build.js';
export { BLOCK_EXAMPLE, BLOCK_FORMS, BLOCK_RULES, type BlockForm } from './catalogue.js';
export * from './checks-of.js';
export { levelsOf, requireTime, requireTurns } from './clauses.js';
export { resolveCriteria, resolveLiteral } from './criteria.js';
export * from './files.js';
export * from './operators.js';
export * from './plan.js';
export * from './rewrite.js';
