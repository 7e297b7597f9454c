import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { ROOT } from './workspaces.js';

export const CLI = join(ROOT, 'examples/cli/bin/benchchain.js');

/** Starts the command in a workspace. `ended` gives its exit code and output; it is killed when the test ends. */
export function start(workspace, args, { env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: workspace, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {});
  const ended = new Promise((resolve) => {
    child.on('close', (code, signal) =>
      resolve({
        code,
        signal,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    );
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output, ended };
}

/** Runs the command to its end, with `input` on its standard input. */
export function cli(workspace, args, { input = '', env = {} } = {}) {
  const { child, ended } = start(workspace, args, { env });
  child.stdin.end(input);
  return ended;
}

/** Adds `ok` and `refused` to a connected client: each calls a tool and fails the test on the other result. */
export function assistantOf(client) {
  onTestFinished(() => client.close());
  const call = (name, args = {}) => client.callTool({ name, arguments: args });
  return {
    client,
    call,
    async ok(name, args) {
      const result = await call(name, args);
      if (result.isError) throw new Error(`${name} was refused: ${result.content[0].text}`);
      return result.structuredContent;
    },
    async refused(name, args) {
      const result = await call(name, args);
      if (!result.isError) throw new Error(`${name} was not refused: ${result.content[0].text}`);
      return result.content[0].text;
    },
  };
}

/** A real MCP client on the real stdio server. */
export async function connect(workspace, flags = [], name = 'test-assistant') {
  const client = new Client({ name, version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', '-w', workspace, ...flags],
      env: process.env,
    }),
  );
  return assistantOf(client);
}
