export * from './blocks/script-api.js';
export * from './judge.js';
export * from './point-server.js';
export * from './record.js';
export * from './result-files.js';
export * from './run.js';
export * from './summary.js';
