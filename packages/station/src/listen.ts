import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf, refuse } from '@benchchain/schema';
import { getRequestListener } from '@hono/node-server';
import type { Station } from './station.js';

export interface Listening {
  /** Such as `http://127.0.0.1:4780`. */
  address: string;
  /** Lets answers that are on their way arrive, then ends the event streams and waiting calls. */
  close(): Promise<void>;
}

const GRACE_MS = 300;

/** Listens on loopback, and on a free port, unless told otherwise. */
export async function listen(
  station: Station,
  { port = 0, host = '127.0.0.1' }: { port?: number; host?: string } = {},
): Promise<Listening> {
  const server = createServer(getRequestListener(station.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) =>
    error.code === 'EADDRINUSE'
      ? refuse('in-use', `Port ${port} is taken.`, 'Choose another, or 0 for any free one.')
      : refuse('unavailable', `Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`),
  );
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  return {
    address: `http://${reachable}:${(server.address() as AddressInfo).port}`,
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), 'close');
      clearTimeout(cutOff);
    },
  };
}
