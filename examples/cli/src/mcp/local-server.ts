import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { LocalServer } from '@benchchain/mcp-tools/setup';

/** How a client starts this very command. The path holds for the bundle, which lies beside `bin`. */
export function localServer(workspace: string): LocalServer {
  const script = fileURLToPath(new URL('../bin/benchchain.js', import.meta.url));
  return { node: process.execPath, script, workspace: realpathSync(workspace) };
}
