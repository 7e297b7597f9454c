import {
  CLIENT_INFO_META_KEY,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import manifest from '../package.json' with { type: 'json' };
import { INSTRUCTIONS } from './guidance/instructions.js';
import { PROMPTS, promptMessages } from './guidance/prompts.js';
import { SKILLS, skillText } from './guidance/skills.js';
import type { Caller, ToolKit } from './kit.js';
import { progressTo } from './progress.js';

const SKILL_URI = 'benchchain://skills/';
const mimeType = 'text/markdown';

/** A `ToolKit`, or something that stands in for one. */
export type ToolSource = Pick<ToolKit, 'list' | 'call'>;

export interface ServerOptions extends Partial<Caller> {
  /** Called with the assistant as soon as its client has given a name, and perhaps again later. */
  onCaller?(caller: Caller): void;
}

/**
 * A server of `@modelcontextprotocol/server` over a kit, for `serveStdio` or `createMcpHandler`, which serve both the
 * `initialize` handshake and revision 2026-07-28. The state is in the kit, so one for each request is cheap.
 */
export function createServer(kit: ToolSource, { onCaller, ...given }: ServerOptions = {}): Server {
  const server = new Server(
    { name: 'benchchain', version: manifest.version },
    { instructions: INSTRUCTIONS, capabilities: { tools: {}, prompts: {}, resources: {}, logging: {} } },
  );
  const identify = (context?: ServerContext): Caller => {
    const envelope = context?.mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined;
    const client = envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
    const caller = { ...given, name: given.name ?? (client?.name?.trim().slice(0, 100) || 'assistant') };
    onCaller?.(caller);
    return caller;
  };

  server.oninitialized = () => void identify();
  server.setRequestHandler(
    'tools/list',
    (_, context) => ({ tools: kit.list(identify(context).role) }) as ListToolsResult,
  );
  server.setRequestHandler('tools/call', ({ params }, context) => {
    const { signal, _meta, notify } = context.mcpReq;
    const onProgress = progressTo(_meta?.progressToken, notify);
    return kit.call(params.name, params.arguments, { ...identify(context), signal, onProgress });
  });
  serveGuidance(server);
  return server;
}

function serveGuidance(server: Server): void {
  server.setRequestHandler('prompts/list', () => ({
    prompts: PROMPTS.map(({ name, title, description }) => ({ name, title, description })),
  }));
  server.setRequestHandler('prompts/get', ({ params }) =>
    promptMessages(PROMPTS.find(({ name }) => name === params.name) ?? unknown(`prompt ${params.name}`)),
  );
  server.setRequestHandler('resources/list', () => ({
    resources: SKILLS.map(({ name, description }) => ({ uri: SKILL_URI + name, name, description, mimeType })),
  }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    const skill = SKILLS.find(({ name }) => SKILL_URI + name === uri) ?? unknown(`resource ${uri}`);
    return { contents: [{ uri, mimeType, text: skillText(skill) }] };
  });
}

function unknown(what: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no ${what}.`);
}
