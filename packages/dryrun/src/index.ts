export * from './answer.js';
export * from './progress.js';
export * from './prompt-server.js';
export * from './question.js';
