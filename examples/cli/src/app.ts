import { userInfo } from 'node:os';
import {
  type Context,
  callOperation,
  coreOperations,
  createWorkbench,
  type Operation,
  type Workbench,
} from '@benchchain/operations';
import type { Actor } from '@benchchain/schema';
import type { Workspace, WorkspaceOptions } from '@benchchain/workspace';
import { authoringParts } from './authoring/parts.js';
import { benchParts } from './bench/parts.js';
import { blocksParts } from './blocks/parts.js';
import { mcpParts } from './mcp/parts.js';
import { openWorkspace } from './open-workspace.js';
import { type GlobalOptions, print } from './output.js';
import type { PartsFactory } from './parts.js';
import { resultsParts } from './results/parts.js';
import { stationParts } from './station/parts.js';
import { traceParts } from './trace/parts.js';

const AREAS: readonly PartsFactory[] = [
  mcpParts,
  authoringParts,
  blocksParts,
  benchParts,
  resultsParts,
  traceParts,
  stationParts,
];

/** The complete workbench over one folder. */
export interface App {
  workspace: Workspace;
  workbench: Workbench;
  operations: readonly Operation[];
}

export async function openApp(options: GlobalOptions, workspaceOptions?: WorkspaceOptions): Promise<App> {
  const workspace = await openWorkspace(options, workspaceOptions);
  const parts = AREAS.map((area) => area(workspace));
  const workbench = createWorkbench({
    ...Object.assign({}, ...parts.map(({ operations: _, ...rest }) => rest)),
    store: workspace,
    rules: parts.flatMap(({ rules = [] }) => rules),
    gates: parts.flatMap(({ gates = [] }) => gates),
    reporters: parts.flatMap(({ reporters = [] }) => reporters),
    interceptors: parts.flatMap(({ interceptors = [] }) => interceptors),
  });
  return {
    workspace,
    workbench,
    operations: [...coreOperations, ...parts.flatMap(({ operations = [] }) => operations)],
  };
}

/** The person at this terminal. */
export function asPerson({ workbench }: App, name: string = userInfo().username): Context {
  const actor: Actor = { kind: 'person', name, role: 'author', channel: 'terminal' };
  return { ...workbench, actor };
}

/** Calls an operation as the person at this terminal, and prints its answer. */
export async function callAndPrint<Input, Output extends object>(
  options: GlobalOptions & { operator?: string },
  operation: Operation<Input, Output>,
  args: unknown,
): Promise<Output> {
  const { fields, text } = await callOperation(operation, args, asPerson(await openApp(options), options.operator));
  print(options, fields, () => text);
  return fields;
}
