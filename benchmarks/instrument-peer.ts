import { createServer, type Socket } from 'node:net';

// The two instruments of the benchmark, in a process of their own. Both answer at once.

function scpi(socket: Socket): void {
  socket.on('data', (chunk) => socket.write(chunk[0] === 0x2a ? 'Example,Meter,1,1\n' : '+3.30100000E+00\n'));
}

function modbus(socket: Socket): void {
  socket.on('data', (request) => socket.write(Buffer.from([...request.subarray(0, 5), 5, 1, 3, 2, 0x0c, 0xe5])));
}

function listen(serve: (socket: Socket) => void): Promise<unknown> {
  const server = createServer({ noDelay: true }, (socket) => serve(socket.on('error', () => {})));
  return new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server.address())));
}

process.send?.({ scpi: await listen(scpi), modbus: await listen(modbus) });
process.on('disconnect', () => process.exit());
