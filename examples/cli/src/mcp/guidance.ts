import { writeWorkspaceFiles } from '@benchchain/mcp-tools/setup';
import { printable } from '../output.js';
import { localServer } from './local-server.js';

/** Writes the files that guide assistants and editors, and gives the paths of those that changed. */
export function writeGuidance(root: string, { renewOnly = false } = {}): string[] {
  const { written, problems } = writeWorkspaceFiles(localServer(root), { renewOnly });
  for (const problem of problems) console.error(printable(problem));
  return written;
}

/** For a server that starts: renews what `init` wrote, and adds nothing. */
export function keepCurrent(root: string): void {
  writeGuidance(root, { renewOnly: true });
}
