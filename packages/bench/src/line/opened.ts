import { abortable } from '@benchchain/schema';
import type { DriverCall } from '../driver.js';

/** Opens a connection, and closes it again where that fails half way. */
export async function opened<T extends { open(call: DriverCall): Promise<void>; close(): Promise<void> }>(
  connection: T,
  call: DriverCall,
): Promise<T> {
  try {
    await abortable(connection.open(call), call.signal);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}
