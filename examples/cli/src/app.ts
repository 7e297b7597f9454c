import { benchToolset } from '@benchchain/bench';
import { chatOperations } from '@benchchain/chat';
import { assistantOperations, clientSetups, refuseWhileDisconnected, skill } from '@benchchain/mcp-tools';
import { callOperation, coreOperations, type Operation, queueNotice, type Workbench } from '@benchchain/operations';
import { type ResultsOptions, redactLiveAnswers, resultsOperations } from '@benchchain/results';
import { tokenOperations } from '@benchchain/station/tokens';
import { traceOperations, traceRequestKinds } from '@benchchain/trace';
import type { Workspace, WorkspaceOptions } from '@benchchain/workspace';
import { benchHost } from './bench/host.js';
import { localServer } from './mcp/local-server.js';
import { openWorkspace } from './open-workspace.js';
import { type GlobalOptions, print } from './output.js';
import { fleetOptions, waitDetached } from './results/options.js';
import { homeOf } from './station/home.js';
import { asPerson, workbenchForRuns } from './workbench.js';

/** The complete workbench over one folder. */
export interface App {
  workspace: Workspace;
  workbench: Workbench;
  operations: readonly Operation[];
}

/** Reads nothing of the workspace until an operation does. */
export async function openApp(
  options: GlobalOptions,
  workspaceOptions?: WorkspaceOptions,
  results?: ResultsOptions,
): Promise<App> {
  const workspace = await openWorkspace(options, workspaceOptions);
  const { root } = workspace;
  const workbench: Workbench = {
    ...workbenchForRuns(workspace),
    interceptors: [refuseWhileDisconnected, queueNotice, redactLiveAnswers],
    requestKinds: traceRequestKinds,
  };
  const operations = [
    ...coreOperations,
    skill,
    ...assistantOperations,
    clientSetups(() => localServer(root)),
    ...chatOperations(),
    ...benchToolset(benchHost(workspace)),
    ...resultsOperations({ ...fleetOptions, waitElsewhere: (id) => waitDetached(root, id), ...results }),
    ...traceOperations,
    ...Object.values(tokenOperations(() => homeOf(workspace))),
  ];
  return { workspace, workbench, operations };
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
