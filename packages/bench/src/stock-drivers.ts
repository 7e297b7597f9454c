import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isRecord, listed, messageOf, own, SETTINGS_FILE } from '@benchchain/schema';
import type { Driver } from './driver.js';
import type { DriverLookup } from './host.js';

const STOCK: Record<string, () => Promise<Driver>> = {
  sim: async () => (await import('./drivers/sim/index.js')).sim,
  scpi: async () => (await import('./drivers/scpi/index.js')).scpi,
  serial: async () => (await import('./drivers/serial/index.js')).serial,
  modbus: async () => (await import('./drivers/modbus/index.js')).modbus,
  mqtt: async () => (await import('./drivers/mqtt/index.js')).mqtt,
  http: async () => (await import('./drivers/http/index.js')).http,
};

export const STOCK_DRIVER_NAMES: readonly string[] = Object.keys(STOCK);

/** This package's drivers, then those that a workspace in `root` names in its settings. Each loads on first use. */
export function stockDrivers(root: string): DriverLookup {
  return async (name, model) => {
    const stock = own(STOCK, name);
    if (stock) return stock();
    const faults: string[] = [];
    for (const path of model.settings.drivers ?? []) {
      try {
        const driver = (await importDrivers(resolve(root, path))).find((candidate) => candidate.name === name);
        if (driver) return driver;
      } catch (error) {
        faults.push(`${path} does not load: ${messageOf(error)}`);
      }
    }
    return (
      faults.join(' ') ||
      `The stock drivers are ${listed(STOCK_DRIVER_NAMES)}; others go under drivers in ${SETTINGS_FILE}.`
    );
  };
}

async function importDrivers(file: string): Promise<Driver[]> {
  const exported: unknown[] = [(await import(pathToFileURL(file).href)).default].flat();
  const isDriver = (item: unknown): item is Driver =>
    isRecord(item) && typeof item.name === 'string' && typeof item.open === 'function';
  if (exported.every(isDriver)) return exported;
  throw new Error('its default export must be a driver, with a name and an open function, or a list of drivers.');
}
