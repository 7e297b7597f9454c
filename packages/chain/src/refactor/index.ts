export * from './breakage.js';
export * from './cases.js';
export * from './folders.js';
export * from './limits/loosened.js';
export { holdersOf, linesMatching } from './places.js';
export * from './similar.js';
export * from './users.js';
