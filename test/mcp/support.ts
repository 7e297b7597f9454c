import { createInterface } from 'node:readline';
import { ToolKit } from '@benchchain/mcp-tools';
import { createServer } from '@benchchain/mcp-tools/server';
import { coreOperations, defineOperation } from '@benchchain/operations';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import * as z from 'zod';
import { assistantOf, start } from '../support/cli.js';
import { inMemory } from '../support/memory.js';

export const PROCEDURE = 'End of line';

export function tool(name, run, more = {}) {
  const declaration = { name, toolset: 'host', description: name, effect: 'read', input: z.looseObject({}) };
  return defineOperation({ ...declaration, run, text: JSON.stringify, ...more });
}

export async function clientOf(server, name = 'test-assistant') {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name, version: '1' });
  await server.connect(theirs);
  await client.connect(ours);
  return assistantOf(client);
}

/** A real client on a server in this process, over the converter in memory. */
export async function served(extra = [], options = {}) {
  const operations = [...coreOperations, ...extra];
  const bench = inMemory(undefined, { operations });
  const kit = new ToolKit({ workbench: bench.workbench, operations, ...options });
  return { ...bench, kit, ...(await clientOf(createServer(kit))) };
}

/** The command's stdio server with no client library in between. Every line it prints must be JSON. */
export function wire(workspace, flags = [], options = {}) {
  const { child, ended, output } = start(workspace, ['mcp', ...flags], options);
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      send({ id, method, params });
    });
  return {
    child,
    ended,
    output,
    request,
    async initialize(name = 'raw') {
      const clientInfo = { name, version: '1' };
      const { result } = await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
      send({ method: 'notifications/initialized' });
      return result;
    },
    call: async (name, args) => (await request('tools/call', { name, arguments: args })).result,
  };
}
