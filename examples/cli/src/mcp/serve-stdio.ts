import { Writable } from 'node:stream';
import { createServer } from '@benchchain/mcp-tools';
import { stopOwnedRuns } from '@benchchain/operations';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions } from '../output.js';

export async function serveStdio(options: GlobalOptions & { toolsets?: string; readOnly?: boolean }): Promise<void> {
  const { workbench, operations } = await openApp(options, { watch: true });
  const toolsets = options.toolsets?.split(',').map((name) => name.trim());
  const server = await asUsage(() => createServer({ workbench, operations, toolsets, readOnly: options.readOnly }));
  await server.connect(new StdioServerTransport(process.stdin, claimStdout()));

  // The SDK's transport does not notice the end of its input, and would leave this process behind.
  process.stdin.once('end', () => {
    const stop = (): void => void stopOwnedRuns(workbench, 'the assistant disconnected');
    stop();
    setInterval(stop, 200).unref();
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => stopOwnedRuns(workbench, `its process got ${signal}`).then(() => process.exit()));
  }
}

/** Keeps standard output for the protocol: whatever else is printed there goes to standard error. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ decodeStrings: false, write: (chunk, _, done) => void write(chunk, () => done()) });
}
