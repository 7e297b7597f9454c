export { blocksOffence } from '../step-policy.js';
export * from './findings.js';
