import { type Caller, ToolKit } from '@benchchain/mcp-tools';
import { stopOwnedRuns } from '@benchchain/operations';
import { findWorkspace } from '@benchchain/workspace';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions, print } from '../output.js';
import { userFileReader } from './user-files.js';

export interface ToolOptions extends GlobalOptions {
  toolsets?: string;
  readOnly?: boolean;
  compact?: boolean;
}

export interface OpenTools {
  kit: ToolKit;
  /** Shows the assistant as connected, and renews the workspace's guidance. */
  welcome(caller: Caller): Promise<void>;
  stopRuns(reason: string): Promise<void>;
}

/** The tools for an assistant on this machine. */
export async function openTools(options: ToolOptions): Promise<OpenTools> {
  const { readOnly, compact } = options;
  const { workspace, operations, ...app } = await openApp(
    { ...options, workspace: workspaceToServe(options) },
    { watch: true },
  );
  const workbench = { ...app.workbench, readUserFile: userFileReader(workspace.root) };
  const toolsets = options.toolsets?.split(',').map((name) => name.trim());
  const kit = await asUsage(() => new ToolKit({ workbench, operations, toolsets, readOnly, compact }));
  process.once('exit', () => kit.disconnect());
  return {
    kit,
    async welcome(caller) {
      kit.connect(caller);
      if (!readOnly) (await import('./guidance.js')).keepCurrent(workspace.root);
    },
    stopRuns: (reason) => stopOwnedRuns(workbench, reason),
  };
}

/** The entry in a copy of a workspace still names the original, and the assistant belongs in the folder that is open. */
function workspaceToServe({ workspace }: ToolOptions): string | undefined {
  const open = process.env.BENCHCHAIN_OPEN_FOLDER;
  return (open && findWorkspace(open)) || workspace;
}

export async function listTools(options: ToolOptions): Promise<void> {
  const tools = (await openTools(options)).kit.list();
  print(options, { tools }, () => tools.map(({ name, description }) => `${name}: ${description}`).join('\n'));
}
