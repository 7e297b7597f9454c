import { monotonicClock } from '@benchchain/schema';
import type { WiredDevice, Wiring } from '../wiring/wiring.js';
import type { Probe } from './devices.js';
import type { Machine } from './machine.js';
import { BenchSession } from './session.js';

/** Opens each device, asks what it is and closes it. It writes nothing, but for a safe state that is still owed. */
export async function probeDevices(
  wiring: Wiring,
  machine: Machine | undefined,
  signal = new AbortController().signal,
  only?: readonly WiredDevice[],
): Promise<{ devices: Probe[]; notes: string[] }> {
  const session = new BenchSession(wiring, machine, only);
  try {
    const devices = await session.connect({ signal, clock: monotonicClock });
    return { devices, notes: await session.recover(monotonicClock) };
  } finally {
    await session.close(monotonicClock);
  }
}

export function probeText({ name, driver, identity, error }: Probe): string {
  return error ?? `${name} (${driver}): ${identity ?? 'opened, and gives no identity'}`;
}
