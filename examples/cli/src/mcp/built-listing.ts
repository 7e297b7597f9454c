import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolListing } from '@benchchain/mcp-tools';
import { SETTINGS_FILE } from '@benchchain/schema';
import type { ToolOptions } from './open-tools.js';

/**
 * The tool list as the build saved it beside the bundle, so that a client gets it before the tools are loaded. There
 * is none for a narrowed list, or where the workspace has yet to be found or refused.
 */
export function builtListing({ workspace = '.', toolsets, readOnly, compact }: ToolOptions): ToolListing[] | undefined {
  const file = new URL(compact ? './tools-compact.json' : './tools.json', import.meta.url);
  const applies = toolsets === undefined && !readOnly && existsSync(join(workspace, SETTINGS_FILE)) && existsSync(file);
  return applies ? JSON.parse(readFileSync(file, 'utf8')).tools : undefined;
}
