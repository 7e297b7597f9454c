import type { ResolvedPoint } from '@benchchain/chain';
import { type Clock, messageOf, toValue, type Value } from '@benchchain/schema';
import type { Route, WiredDevice, Wiring } from '../wiring/wiring.js';
import type { Devices } from './devices.js';

export interface SafeStateOptions {
  devices: Devices;
  clock: Clock;
  /** The open device that stands for one of the wiring's. Those without one are left alone. */
  reach(device: WiredDevice): WiredDevice | undefined;
  /** Finds further open devices, which rows may route through but which are otherwise left alone. */
  through?(device: WiredDevice): WiredDevice | undefined;
  /** Serves the points that no row binds. */
  byHand?(point: ResolvedPoint, value: Value): Promise<unknown>;
}

/** Sets each point of the safe state in order, then sends `on_close`. All of it is tried; gives what failed. */
export async function applySafeState(
  wiring: Wiring,
  { devices, clock, reach, through, byHand }: SafeStateOptions,
): Promise<string[]> {
  // Nothing that stopped the run may stop this.
  const caller = { signal: new AbortController().signal, clock };
  const faults: string[] = [];
  const attempt = async (what: string, work: () => Promise<unknown> | undefined): Promise<void> => {
    try {
      await work();
    } catch (error) {
      faults.push(`${what}: ${messageOf(error)}`);
    }
  };
  const revived = async (wired: WiredDevice): Promise<WiredDevice> => {
    const device = reach(wired) ?? through?.(wired);
    if (!device) throw new Error(`It is routed through ${wired.name}, which is not open.`);
    const link = devices.link(device);
    if (!link.connection?.lost) return device;
    // The connection is broken already, so how it closes does not matter.
    await link.close(clock).catch(() => {});
    await link.open(caller);
    return device;
  };
  const rerouted = async (route: Route): Promise<Route> => {
    const routing: Route['routing'] = [];
    for (const step of route.routing) routing.push({ ...step, via: await revived(step.via) });
    return { ...route, routing, via: await revived(route.via) };
  };
  for (const { point: name, target } of wiring.bench.safe_state ?? []) {
    const point = wiring.point(name) as ResolvedPoint;
    const value = toValue(point.type, target, []) as Value;
    const route = wiring.routes.get(name);
    if (route && reach(route.via)) await attempt(name, async () => devices.set(await rerouted(route), value, caller));
    else if (!route) await attempt(name, () => byHand?.(point, value));
  }
  for (const device of wiring.devices.values()) {
    if (!reach(device)) continue;
    for (const text of device.on_close)
      await attempt(text, async () => devices.command(await revived(device), text, caller));
  }
  return faults;
}
