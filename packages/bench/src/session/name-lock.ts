import { createServer } from 'node:net';

/** Where a system keeps names that need no file, and that it frees when their holder dies. */
const NAMESPACES: Partial<Record<NodeJS.Platform, string>> = { linux: '\0', win32: '\\\\.\\pipe\\' };

/**
 * Holds a name against the processes of every account, with no folder that all of them could tamper with.
 * Gives what frees it, or undefined where it is taken. A system without such names holds nothing.
 */
export function holdName(name: string): (() => void) | undefined {
  const namespace = NAMESPACES[process.platform];
  if (namespace === undefined) return () => {};
  const server = createServer((socket) => socket.destroy()).on('error', () => {});
  // A path is bound before `listen` returns.
  server.listen({ path: namespace + name, exclusive: true }).unref();
  return server.listening ? () => void server.close() : undefined;
}
