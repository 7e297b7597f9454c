import { PassThrough, Writable } from 'node:stream';
import type { Caller } from '@benchchain/mcp-tools';
import { createServer, type ToolSource } from '@benchchain/mcp-tools/server';
import { LIMITS } from '@benchchain/schema';
import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import { builtListing } from './built-listing.js';
import type { OpenTools, ToolOptions } from './open-tools.js';

/** Long enough for a client's first requests to be answered before anything is opened. */
const SETTLE_MS = 100;

export async function serveStdio(options: ToolOptions): Promise<void> {
  const output = claimStdout();
  let opened: Promise<OpenTools> | undefined;
  const open = (): Promise<OpenTools> => {
    opened ??= import('./open-tools.js').then(({ openTools }) => openTools(options));
    return opened;
  };
  const listing = builtListing(options) ?? (await open()).kit.list();
  const tools: ToolSource = { list: () => listing, call: async (...call) => (await open()).kit.call(...call) };

  let greeted = false;
  const onCaller = (caller: Caller): void => {
    const welcome = async (): Promise<void> => (await open()).welcome(caller);
    if (!greeted) setTimeout(() => welcome().catch(console.error), SETTLE_MS).unref();
    greeted = true;
  };
  // The transport drops unanswered requests when its input ends, so it is not shown the end.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  serve(() => createServer(tools, { onCaller }), {
    transport: new StdioServerTransport(input, output, { maxBufferSize: LIMITS.fileBytes * 2 }),
    onerror: ({ message }) => console.error(message),
  });

  const stopRuns = async (reason: string): Promise<void> => (await opened?.catch(() => undefined))?.stopRuns(reason);
  process.stdin.once('end', () => {
    // A request that is still being answered may yet start a run.
    const stop = (): void => void stopRuns('the assistant disconnected');
    stop();
    setInterval(stop, 200).unref();
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => stopRuns(`its process got ${signal}`).then(() => process.exit()));
  }
}

/** Keeps standard output for the protocol: whatever else is printed there goes to standard error. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ decodeStrings: false, write: (chunk, _, done) => void write(chunk, () => done()) });
}
