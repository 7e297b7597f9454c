export * from './call.js';
export * from './json-schema.js';
export * from './register.js';
export * from './select.js';
export * from './server.js';
