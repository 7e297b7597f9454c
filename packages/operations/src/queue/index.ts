export type { NewRequest, OpenRequest, Queue, QueuedRequest } from '@benchchain/queue';
export * from './kinds.js';
export * from './notice.js';
export { queueOf } from './queue-of.js';
export * from './toolset.js';
export type { RequestView } from './view.js';
