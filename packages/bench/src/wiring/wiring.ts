import type { ResolvedPoint, Resolver } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { type Bench, type Device, quote } from '@benchchain/schema';
import type { Channel, Driver } from '../driver.js';
import type { FoundDrivers } from '../host.js';
import { STOCK_DRIVER_NAMES } from '../stock-drivers.js';
import { DeviceKeys, RowKeys } from './keys.js';
import { KeyParser } from './parse.js';
import { requireCommands, wireRow } from './row.js';

/** Other names of this computer, as the host in an address. */
const LOOPBACK = /(?<=^|\/\/|@|")(localhost|\[::1\])(?=[:/"]|$)/i;

export interface WiredDevice extends Omit<DeviceKeys, 'identity'> {
  name: string;
  driver: Driver;
  /** The driver's own keys, parsed. */
  settings: unknown;
  address: string;
  identity?: Route;
  rows: KeyParser<RowKeys>;
}

/** The way from a point to its device. */
export interface Route extends Channel {
  via: WiredDevice;
  conversion: RowKeys;
  /** The row's `before`. */
  routing: { via: WiredDevice; send: string }[];
}

export type PointFinder = (name: string) => ResolvedPoint | undefined;

/** A bench as its drivers understand it. What has a fault is left out, and reported. */
export interface Wiring {
  bench: Bench;
  point: PointFinder;
  drivers: FoundDrivers;
  devices: Map<string, WiredDevice>;
  routes: Map<string, Route>;
  reports: Report[];
}

const IDENTITY: ResolvedPoint = {
  name: 'identity',
  access: 'read',
  type: { type: 'text' },
  parameters: { type: 'record', name: 'identity', fields: {} },
};

export function pointsOf(resolver: Resolver): PointFinder {
  return (name) => {
    const point = resolver.model.get('point', name) && resolver.point(name);
    return point && 'access' in point ? point : undefined;
  };
}

/** Parses each device and row with its driver's schemas. Opens nothing. */
export function wire(bench: Bench, drivers: FoundDrivers, point: PointFinder): Wiring {
  const wiring: Wiring = { bench, point, drivers, devices: new Map(), routes: new Map(), reports: [] };
  for (const [name, device] of Object.entries(bench.devices ?? {})) wireDevice(wiring, name, device);
  for (const [name, { device, ...row }] of Object.entries(bench.bindings ?? {})) {
    const [via, bound] = [wiring.devices.get(device), point(name)];
    const route = via && bound && wireRow(wiring, via, bound, row, ['bindings', name]);
    if (route) wiring.routes.set(name, route);
  }
  return wiring;
}

function wireDevice(wiring: Wiring, name: string, { driver: driverName, ...written }: Device): void {
  const driver = wiring.drivers.get(driverName);
  const path = ['devices', name];
  if (typeof driver !== 'object') {
    // Another station may have a driver that this one lacks, so only a slip for a stock name is reported.
    const meant = driverName.normalize('NFKC').toLowerCase().replace(/\W/g, '');
    if (meant === driverName || !STOCK_DRIVER_NAMES.includes(meant)) return;
    const message = `There is no driver ${quote(driverName)}.`;
    wiring.reports.push({ severity: 'warning', path: [...path, 'driver'], message, fix: `Write ${meant}.` });
    return;
  }
  const parsed = new KeyParser(DeviceKeys, driver.device).parse(written, path, wiring.reports);
  if (!parsed) return;
  const { identity, ...common } = parsed.common;
  const address = driver.address?.(parsed.own) ?? `${driver.name} ${JSON.stringify(parsed.own)}`;
  const device: WiredDevice = {
    ...common,
    name,
    driver,
    settings: parsed.own,
    address: address.replace(LOOPBACK, '127.0.0.1'),
    rows: new KeyParser(RowKeys, driver.row),
  };
  for (const key of ['on_open', 'on_close'] as const) requireCommands(wiring, driver, common[key], [...path, key]);
  device.identity = identity && wireRow(wiring, device, IDENTITY, identity, [...path, 'identity']);
  wiring.devices.set(name, device);
}
