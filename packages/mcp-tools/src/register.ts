import type { Operation, Workbench } from '@benchchain/operations';
import type { Actor } from '@benchchain/schema';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { callTool, inputSchemaOf } from './call.js';
import { selectTools, type ToolSelection } from './select.js';

export interface ToolOptions extends ToolSelection {
  workbench: Workbench;
  operations: readonly Operation[];
  /** The assistant's name in the history. By default, the name that its client gives. */
  assistant?: string;
}

export function annotationsOf({ effect }: Operation): Record<string, boolean> {
  return effect === 'read'
    ? { readOnlyHint: true, openWorldHint: false }
    : { destructiveHint: effect === 'change', openWorldHint: false };
}

/** Registers the selected operations on a server, beside whatever tools it has. Returns their names. */
export function registerTools(server: McpServer, options: ToolOptions): string[] {
  const { workbench, operations, assistant, role = 'author' } = options;
  return selectTools(operations, options).map((operation) => {
    // The SDK publishes this schema's metadata and lets every argument through, to be validated by the operation.
    const inputSchema = z.looseObject({}).meta({ ...inputSchemaOf(operation), additionalProperties: undefined });
    const declaration = { description: operation.description, inputSchema, annotations: annotationsOf(operation) };
    server.registerTool(operation.name, declaration, (args, { signal }) => {
      const name = assistant ?? server.server.getClientVersion()?.name ?? 'assistant';
      const actor: Actor = { kind: 'assistant', name, role, channel: 'mcp' };
      return callTool(operation, args, { ...workbench, actor, signal });
    });
    return operation.name;
  });
}
