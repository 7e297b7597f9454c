import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type DriverCall, defineDriver } from '@benchchain/bench';
import { wholeNumber } from '@benchchain/schema';
import * as z from 'zod';

/** A controller that answers a UDP datagram `{ name, value? }` with `{ value }` or `{ error }`. */
export default defineDriver({
  name: 'datagram',
  device: z.strictObject({ host: z.string(), port: wholeNumber(1, 65_535) }),
  row: z.strictObject({ name: z.string() }),
  address: ({ host, port }) => `udp://${host}:${port}`,
  async open({ host, port }, opening) {
    async function ask(message: object, { signal }: DriverCall): Promise<unknown> {
      // Each question has a socket of its own, so a late reply has nowhere to go.
      const socket = createSocket('udp4');
      try {
        socket.send(JSON.stringify(message), port, host);
        const { value, error } = JSON.parse(String((await once(socket, 'message', { signal }))[0]));
        if (error) throw new Error(error);
        return value;
      } finally {
        socket.close();
      }
    }
    return {
      identity: String(await ask({ name: 'model' }, opening)),
      read: async ({ row }, call) => ({ value: await ask({ name: row.name }, call) }),
      set: async ({ row }, value, call) => void (await ask({ name: row.name, value }, call)),
      async close() {},
    };
  },
});
