import { once } from 'node:events';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { abortable } from '@benchchain/schema';
import type { LineAddress, SerialSettings, TcpAddress } from './address.js';
import { needing } from './library.js';

/** A stream of bytes to a device. */
export interface Port {
  write(bytes: Uint8Array | string): Promise<void> | undefined;
  /** Lets what was written leave first. */
  close(): Promise<void>;
}

export interface PortEvents {
  data(chunk: Buffer): void;
  lost(error: Error): void;
}

const LINGER_MS = 250;

export async function openPort({ tcp, serial }: LineAddress, events: PortEvents, signal: AbortSignal): Promise<Port> {
  if (!tcp) return openSerial(serial as SerialSettings, events);
  const socket = await openSocket(tcp, events.lost, signal);
  socket.on('data', events.data);
  return { write: (bytes) => void socket.write(bytes), close: () => closeSocket(socket) };
}

export async function openSocket(address: TcpAddress, lost: PortEvents['lost'], signal: AbortSignal): Promise<Socket> {
  const socket = new Socket().setNoDelay().setKeepAlive(true, 5000);
  try {
    await abortable(once(socket.connect(address), 'connect'), signal);
  } catch (error) {
    socket.destroy();
    // A name with several addresses fails with one error for each.
    throw error instanceof AggregateError ? error.errors[0] : error;
  }
  socket.on('error', (error) => lost(new Error(`The connection was lost (${error.message}).`)));
  return socket.on('close', () => lost(new Error('The device closed the connection.')));
}

/** Dropping a socket at once could reset it before the device has read the last command. */
export async function closeSocket(socket: Socket): Promise<void> {
  if (socket.destroyed) return;
  const timer = setTimeout(() => socket.destroy(), LINGER_MS);
  await new Promise((resolve) => socket.once('close', resolve).end());
  clearTimeout(timer);
}

async function openSerial(settings: SerialSettings, events: PortEvents): Promise<Port> {
  const { SerialPort } = await import('serialport').catch(needing('serialport'));
  const { path, baud, data_bits, parity, stop_bits, rtscts } = settings;
  const port = new SerialPort({
    ...{ path, parity, rtscts, baudRate: baud, autoOpen: false },
    dataBits: Number(data_bits) as 8,
    stopBits: Number(stop_bits) as 1,
  });
  await promisify(port.open.bind(port))();
  const lost = (error?: Error | null): void =>
    events.lost(new Error(`${path} was lost (${error?.message ?? 'closed'}).`));
  port.on('data', events.data).on('error', lost).on('close', lost);
  const drain = promisify(port.drain.bind(port));
  return {
    async write(bytes) {
      await new Promise<void>((resolve, reject) => port.write(bytes, (error) => (error ? reject(error) : resolve())));
      await drain();
    },
    async close() {
      if (port.isOpen) await promisify(port.close.bind(port))();
    },
  };
}
