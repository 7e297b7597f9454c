import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { LATE_REPLY_MS } from '@benchchain/bench/contract';

/** A stand-in for the controller, on loopback. */
export async function startController(port = 0): Promise<{ port: number; stop(): void }> {
  const held = new Map<string, unknown>(Object.entries({ model: 'Heater H1', setpoint: 0, answer: 42, late: 7 }));
  const socket = createSocket('udp4');
  let running = true;
  socket.on('message', (message, from) => {
    const { name, value } = JSON.parse(String(message));
    if (value !== undefined && held.has(name)) held.set(name, value);
    const reply = JSON.stringify(held.has(name) ? { value: held.get(name) } : { error: `There is no ${name}.` });
    setTimeout(() => running && socket.send(reply, from.port, from.address), name === 'late' ? LATE_REPLY_MS : 0);
  });
  await once(socket.bind(port, '127.0.0.1'), 'listening');
  return {
    port: socket.address().port,
    stop() {
      if (running) socket.close();
      running = false;
    },
  };
}
