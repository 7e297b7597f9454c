import type { Operation, Workbench } from '@benchchain/operations';
import type { Workspace } from '@benchchain/workspace';

/** What one area of the product adds to the workbench. Making it opens and reads nothing. */
export interface Parts extends Partial<Omit<Workbench, 'store' | 'owned'>> {
  operations?: readonly Operation[];
}

export type PartsFactory = (workspace: Workspace) => Parts;
