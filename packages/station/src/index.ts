export type { StationWindow } from './callers.js';
export type { Topic } from './change-feed.js';
export * from './listen.js';
export * from './station.js';
export * from './tokens/index.js';
