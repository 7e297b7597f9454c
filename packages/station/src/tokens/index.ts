export * from './operations.js';
export * from './tokens.js';
