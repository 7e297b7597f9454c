import { refuse } from '@benchchain/schema';
import { findWorkspace, Workspace, type WorkspaceOptions } from '@benchchain/workspace';
import { asUsage, type GlobalOptions } from './output.js';

export function openWorkspace({ workspace }: GlobalOptions, options?: WorkspaceOptions): Promise<Workspace> {
  return asUsage(() => {
    const root = workspace ?? findWorkspace(process.cwd());
    if (root === undefined)
      refuse(
        'not-found',
        'There is no workspace here or above.',
        'Name one with -w, or make one with `benchchain init`.',
      );
    return new Workspace(root, options);
  });
}
