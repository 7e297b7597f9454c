export * from './prove.js';
export type { Reason as UnprovenReason } from './trial.js';
