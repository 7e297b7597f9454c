import type { Socket } from 'node:net';
import type ModbusRTU from 'modbus-serial';
import type { DriverCall } from '../../driver.js';
import type { TcpAddress } from '../../line/address.js';
import { closeSocket, openSocket } from '../../line/ports.js';
import { type Bus, isException } from './bus.js';

/** The library's transaction ids wrap at 256, so a request without a reply costs its connection. */
export class TcpBus implements Bus {
  lost: Error | undefined;
  #current: { socket: Socket; client: ModbusRTU } | undefined;
  /** Fails the request that has no reply yet. */
  #owed: ((error: Error) => void) | undefined;

  constructor(
    private readonly address: TcpAddress,
    private readonly Client: typeof ModbusRTU,
  ) {}

  async open(call: DriverCall): Promise<void> {
    await this.close();
    call.allow();
    const lose = (error: Error): void => {
      if (this.#current?.socket !== socket) return;
      this.lost ??= error;
      this.#owed?.(error);
    };
    const socket = await openSocket(this.address, lose, call.signal);
    const client = new this.Client();
    await client.linkTCP(socket, { port: this.address.port });
    // The library parses in the socket's handler, where a frame that is none would otherwise end the process.
    for (const parse of socket.listeners('data')) {
      socket.off('data', parse as () => void).on('data', (chunk) => {
        try {
          parse(chunk);
        } catch {
          socket.destroy(new Error('it sent something that is no Modbus frame'));
        }
      });
    }
    this.#current = { socket, client };
    this.#owed = undefined;
  }

  async ask<T>(unit: number, request: (client: ModbusRTU) => Promise<T>, call: DriverCall): Promise<T> {
    if (this.#owed) await this.open(call);
    call.allow();
    const { client } = this.#current as { client: ModbusRTU };
    client.setID(unit);
    return new Promise<T>((resolve, reject) => {
      const settle = (replied: boolean): void => {
        if (replied && this.#owed === reject) this.#owed = undefined;
      };
      this.#owed = reject;
      request(client).then(
        (reply) => {
          settle(true);
          resolve(reply);
        },
        (error) => {
          settle(isException(error));
          reject(error);
        },
      );
    });
  }

  async close(): Promise<void> {
    const socket = this.#current?.socket;
    this.#current = undefined;
    if (socket) await closeSocket(socket);
  }
}
