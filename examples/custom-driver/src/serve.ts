import { startController } from './controller.js';

const { port } = await startController(15_020);
console.log(`A stand-in controller listens on udp://127.0.0.1:${port}.`);
