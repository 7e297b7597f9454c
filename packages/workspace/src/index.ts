export { Folder, findWorkspace, ifPresent, LOCAL_FOLDER } from './folder.js';
export { type ChainCheck, checkChain, JOURNAL_FILE, journalLines, sealedHashOf } from './journal.js';
export { Lock } from './lock.js';
export { nodeScriptHost } from './scripts.js';
export { type Database, isBusy, openDatabase } from './sqlite.js';
export * from './workspace.js';
