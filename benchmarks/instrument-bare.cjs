// The reads of the benchmark with nothing around them: node instrument-bare.cjs DRIVER PORT COUNT
const { once } = require('node:events');
const { writeFileSync } = require('node:fs');
const { connect } = require('node:net');

const clients = {
  async scpi(port) {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    await once(socket, 'connect');
    let replied;
    socket.on('data', (reply) => replied(Number(reply.toString())));
    return () =>
      new Promise((resolve) => {
        replied = resolve;
        socket.write('MEAS:VOLT:DC?\n');
      });
  },
  async modbus(port) {
    const client = new (require('modbus-serial'))();
    await client.connectTCP('127.0.0.1', { port });
    client.setTimeout(2000);
    return () => client.readHoldingRegisters(0, 1);
  },
};

const [driver, port, count] = process.argv.slice(2);
clients[driver](Number(port)).then(async (read) => {
  const started = performance.now();
  for (let left = Number(count); left > 0; left--) await read();
  writeFileSync('bare-ms.txt', String(performance.now() - started));
  process.exit();
});
