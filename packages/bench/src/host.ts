import type { Model } from '@benchchain/chain';
import type { Bench } from '@benchchain/schema';
import type { Driver } from './driver.js';
import type { Machine } from './session/machine.js';

/** Finds a driver by name. Where it has none, it may say why. */
export type DriverLookup = (name: string, model: Model) => Promise<Driver | string | undefined>;

export type Drivers = readonly Driver[] | DriverLookup;

/** Drivers by name. Text stands for one that is not installed, and says why. */
export type FoundDrivers = ReadonlyMap<string, Driver | string>;

/** What a host gives to its benches. */
export interface BenchHost {
  drivers: Drivers;
  /** Without it, only simulated benches run. */
  machine?: Machine;
}

/** Loads the drivers that these benches name, and no others. */
export async function driversOf(
  benches: readonly Pick<Bench, 'devices'>[],
  drivers: Drivers,
  model: Model,
): Promise<FoundDrivers> {
  const names = new Set(benches.flatMap(({ devices = {} }) => Object.values(devices).map(({ driver }) => driver)));
  const found = new Map<string, Driver | string>();
  for (const name of names) {
    const driver =
      typeof drivers === 'function' ? await drivers(name, model) : drivers.find((known) => known.name === name);
    found.set(name, driver ?? 'This workbench was assembled without it.');
  }
  return found;
}
