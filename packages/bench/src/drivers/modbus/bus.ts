import type ModbusRTU from 'modbus-serial';
import type { DriverCall } from '../../driver.js';

/** modbus-serial builds and checks the frames. A bus carries them, and sees to it that each reply is the right one. */
export interface Bus {
  readonly lost: Error | undefined;
  open(call: DriverCall): Promise<void>;
  /** `request` makes exactly one. */
  ask<T>(unit: number, request: (client: ModbusRTU) => Promise<T>, call: DriverCall): Promise<T>;
  close(): Promise<void>;
}

/** An exception reply is a reply, and leaves nothing owing. */
export function isException(error: unknown): boolean {
  return error instanceof Error && 'modbusCode' in error;
}
