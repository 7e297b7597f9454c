import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { PROMPTS, promptMessages } from './guidance/prompts.js';
import { ToolKit, type ToolKitOptions } from './kit.js';
import { progressTo } from './progress.js';

export interface RegisterOptions extends ToolKitOptions {
  /** The assistant's name in the history. By default, the name that its client gives. */
  assistant?: string;
}

/** Registers the selected operations on an `@modelcontextprotocol/sdk` server, beside its own tools. Returns their names. */
export function registerTools(server: McpServer, options: RegisterOptions): string[] {
  const kit = new ToolKit(options);
  return kit.list().map(({ name: tool, inputSchema: published, ...listing }) => {
    // The SDK publishes this schema's metadata and lets every argument through, to be validated by the operation.
    const inputSchema = z.looseObject({}).meta({ ...published, additionalProperties: undefined });
    server.registerTool(tool, { ...listing, inputSchema }, (args, { signal, sessionId, _meta, sendNotification }) => {
      const name = options.assistant ?? server.server.getClientVersion()?.name ?? 'assistant';
      const onProgress = progressTo(_meta?.progressToken, sendNotification);
      return kit.call(tool, args, { name, id: sessionId, signal, onProgress });
    });
    return tool;
  });
}

export function registerPrompts(server: McpServer): void {
  for (const prompt of PROMPTS) {
    server.registerPrompt(prompt.name, { title: prompt.title, description: prompt.description }, () =>
      promptMessages(prompt),
    );
  }
}
