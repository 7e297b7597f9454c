import { PassThrough, Writable } from 'node:stream';
import { type Caller, ToolKit } from '@benchchain/mcp-tools';
import { createServer } from '@benchchain/mcp-tools/server';
import { stopOwnedRuns } from '@benchchain/operations';
import { LIMITS } from '@benchchain/schema';
import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions } from '../output.js';
import { userFileReader } from './user-files.js';

/** Long enough for a client's first requests to be answered before anything is opened. */
const SETTLE_MS = 100;

export interface StdioOptions extends GlobalOptions {
  toolsets?: string;
  readOnly?: boolean;
  compact?: boolean;
}

export async function serveStdio(options: StdioOptions): Promise<void> {
  const { readOnly, compact } = options;
  const { workspace, operations, ...app } = await openApp(options, { watch: true });
  const workbench = { ...app.workbench, readUserFile: userFileReader(workspace.root) };
  const toolsets = options.toolsets?.split(',').map((name) => name.trim());
  const kit = await asUsage(() => new ToolKit({ workbench, operations, toolsets, readOnly, compact }));

  const settle = async (caller: Caller): Promise<void> => {
    kit.connect(caller);
    if (!readOnly) (await import('./guidance.js')).keepCurrent(workspace.root);
  };
  let greeted = false;
  const onCaller = (caller: Caller): void => {
    if (!greeted) setTimeout(() => settle(caller).catch(console.error), SETTLE_MS).unref();
    greeted = true;
  };
  // The transport drops unanswered requests when its input ends, so it is not shown the end.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  serve(() => createServer(kit, { onCaller }), {
    transport: new StdioServerTransport(input, claimStdout(), { maxBufferSize: LIMITS.fileBytes * 2 }),
    onerror: ({ message }) => console.error(message),
  });

  process.once('exit', () => kit.disconnect());
  process.stdin.once('end', () => {
    // A request that is still being answered may yet start a run.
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
