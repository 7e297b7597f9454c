export { applySetup } from './apply.js';
export { CLIENT_NAMES, CLIENTS, type Client, type ClientName } from './clients.js';
export * from './editor-schemas.js';
export { type Machine, thisMachine } from './machine.js';
export * from './plan.js';
export * from './workspace-files.js';
