export * from './queue.js';
export * from './request.js';
export * from './storage.js';
export * from './work.js';
