import { Workspace } from '@benchchain/workspace';
import { onTestFinished } from 'vitest';
import { inMemory } from './memory.js';

/** As `inMemory`, over a folder. */
export function onDisk(folder, { watch, rename, ...parts } = {}) {
  const store = new Workspace(folder, { watch, rename });
  onTestFinished(() => store.close());
  return inMemory({}, { store, ...parts });
}
