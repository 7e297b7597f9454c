import { ToolKit, type ToolKitOptions } from '@benchchain/mcp-tools';
import { createServer } from '@benchchain/mcp-tools/server';
import { type Actor, parseBoolean } from '@benchchain/schema';
import { type AuthInfo, createMcpHandler } from '@modelcontextprotocol/server';
import type { Handler } from 'hono';
import type { StationEnv } from './callers.js';
import { refusalResponse } from './errors.js';

/** Stateless Streamable HTTP, for clients that shake hands first and for those of revision 2026-07-28. */
export function mcpEndpoint(tools: ToolKitOptions, maxRequestBodySize: number): Handler<StationEnv> {
  const [full, compact] = [new ToolKit(tools), new ToolKit({ ...tools, compact: true })];
  const handler = createMcpHandler(
    ({ authInfo }) => {
      const { kit, actor } = (authInfo as AuthInfo).extra as { kit: ToolKit; actor: Actor };
      return createServer(kit, { name: actor.name, role: actor.role });
    },
    { maxRequestBodySize },
  );
  return ({ req, var: { actor } }) => {
    if (req.method !== 'POST') {
      const message = 'Method not allowed: this endpoint is stateless, and answers on POST only.';
      return refusalResponse(405, [{ code: 'invalid', message }], { Allow: 'POST' });
    }
    const kit = parseBoolean(req.query('compact') ?? '') ? compact : full;
    return handler.fetch(req.raw, { authInfo: { token: '', clientId: actor.name, scopes: [], extra: { kit, actor } } });
  };
}
