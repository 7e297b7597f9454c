export type { StationWindow } from './callers.js';
export type { Revisions, Topic } from './change-feed.js';
export * from './listen.js';
export * from './station.js';
export * from './tokens/index.js';
