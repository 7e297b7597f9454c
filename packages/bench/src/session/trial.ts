import type { Demand, Served } from '@benchchain/runner';
import {
  isRefusal,
  isSimulated,
  messageOf,
  monotonicClock,
  refuse,
  type SafeState,
  virtualClock,
} from '@benchchain/schema';
import type { Route, WiredDevice, Wiring } from '../wiring/wiring.js';
import type { Machine } from './machine.js';
import { BenchSession } from './session.js';

export interface Trial {
  demands: readonly Demand[];
  /** The wait after each set. */
  holdMs: number;
  user: string;
  signal?: AbortSignal;
}

export interface TrialResult {
  served: Served[];
  notes: string[];
  safe_state: Omit<SafeState, 'type'>;
}

function devicesOf({ via, routing }: Route): WiredDevice[] {
  return [via, ...routing.map((step) => step.via)];
}

/** Serves a few demands outside any run, on only the devices that they need, and ends in the safe state. */
export async function trial(
  wiring: Wiring,
  machine: Machine | undefined,
  { demands, holdMs, user, signal }: Trial,
): Promise<TrialResult> {
  const routes = demands.flatMap((demand) => ('point' in demand && wiring.routes.get(demand.point.name)) || []);
  const needed = new Set(routes.flatMap(devicesOf));
  // Their safe state may route through further devices.
  for (const { point } of wiring.bench.safe_state ?? []) {
    const route = wiring.routes.get(point);
    if (route && needed.has(route.via)) for (const device of devicesOf(route)) needed.add(device);
  }
  const session = new BenchSession(
    wiring,
    machine,
    [...wiring.devices.values()].filter((device) => needed.has(device)),
  );
  const caller = {
    signal: signal ?? new AbortController().signal,
    clock: isSimulated(wiring.bench) ? virtualClock() : monotonicClock,
  };
  const served: Served[] = [];
  let notes: string[];
  try {
    for (const demand of demands) session.requireWithinCeiling(demand);
    const faults = (await session.connect(caller)).flatMap(({ error }) => error ?? []);
    notes = await session.recover(caller.clock);
    if (faults.length > 0) throw new Error(faults.join(' '));
    await session.begin(`A trial by ${user} at ${new Date().toISOString()}`, caller);
    for (const demand of demands) if (demand.type === 'collect') await session.listen(demand.point, caller);
    for (const demand of demands) {
      served.push(await session.serve(demand, caller));
      if (demand.type === 'set') await caller.clock.sleep(holdMs, caller.signal);
    }
  } catch (error) {
    const safe = await session.close(caller.clock);
    if (isRefusal(error)) throw error;
    return refuse(
      'unavailable',
      messageOf(error),
      safe?.message && `The safe state was not confirmed. ${safe.message}`,
    );
  }
  return { served, notes, safe_state: (await session.close(caller.clock)) as TrialResult['safe_state'] };
}
