import { driverContract } from '@benchchain/bench/contract';
import { test } from 'vitest';
import { startController } from './controller.js';
import datagram from './datagram.js';

const cases = driverContract(datagram, async () => {
  const { port, stop } = await startController();
  const rows = { level: { name: 'setpoint' }, answer: { name: 'answer' }, late: { name: 'late' } };
  return { device: { host: '127.0.0.1', port }, rows, unplug: stop, close: stop };
});

for (const { name, run } of cases) test.concurrent(`the driver ${name}`, run);
