import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI } from './command.js';
import { showAnswer, showCall } from './narration.js';

export interface CallOptions {
  /** A few words on the call, shown beside its name. */
  about?: string;
  /** The server is expected to say no. */
  refused?: boolean;
  /** Shows neither the call nor its answer. */
  quiet?: boolean;
}

/** A real MCP client on the real stdio server. It follows a script; no model is involved. */
export class ScriptedClient {
  private constructor(private readonly client: Client) {}

  static async connect(workspace: string): Promise<ScriptedClient> {
    const client = new Client({ name: 'scripted client', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '-w', workspace] }));
    return new ScriptedClient(client);
  }

  /** Throws where the server does not do what the script expects. */
  async call<Fields>(
    name: string,
    args: object,
    { about = '', refused = false, quiet }: CallOptions = {},
  ): Promise<Fields> {
    const result = await this.client.callTool({ name, arguments: { ...args } });
    const text = (result.content as { text: string }[]).map((item) => item.text).join('\n');
    if (Boolean(result.isError) !== refused) throw new Error(`${name} answered: ${text}`);
    if (!quiet) {
      showCall(name, about);
      showAnswer(text, refused);
    }
    return result.structuredContent as Fields;
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
