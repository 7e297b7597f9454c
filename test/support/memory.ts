import { callOperation, coreOperations, createWorkbench, memoryStore } from '@benchchain/operations';
import { filesOf } from './workspaces.js';

export const PERSON = { kind: 'person', name: 'engineer', role: 'author', channel: 'terminal' };
export const ASSISTANT = { kind: 'assistant', name: 'test-assistant', role: 'author', channel: 'mcp' };

/** A workbench in memory, by default over the buck converter. `assistant` and `person` call an operation by name. */
export function inMemory(
  files = filesOf(),
  { operations = coreOperations, store = memoryStore(files), ...parts } = {},
) {
  const workbench = createWorkbench({ store, ...parts });
  const as =
    (actor) =>
    async (name, args = {}) => {
      const operation = operations.find((candidate) => candidate.name === name);
      return (await callOperation(operation, args, { ...workbench, actor })).fields;
    };
  return { store, workbench, as, assistant: as(ASSISTANT), person: as(PERSON) };
}
