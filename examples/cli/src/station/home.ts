import { statSync } from 'node:fs';
import type { Workspace } from '@benchchain/workspace';

/** Differs in a copy of the folder, also at the same path on another machine. */
export function homeOf({ root }: Workspace): string {
  return `${statSync(root, { bigint: true }).ino} ${root}`;
}
