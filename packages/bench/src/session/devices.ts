import type { ResolvedPoint } from '@benchchain/chain';
import { type Clock, type DeviceIdentity, isRecord, messageOf, type Value } from '@benchchain/schema';
import type { Connection, DriverCall, Sample } from '../driver.js';
import { decode } from '../values/decode.js';
import { encode } from '../values/encode.js';
import { fill, inCommand } from '../values/template.js';
import type { Route, WiredDevice, Wiring } from '../wiring/wiring.js';
import { Link } from './link.js';
import type { Caller } from './time-limit.js';

export interface Probe extends DeviceIdentity {
  /** Why the device did not open. */
  error?: string;
}

/** Some or all of a bench's devices, and the calls that rows make on them. */
export class Devices {
  readonly #links = new Map<WiredDevice, Link>();
  readonly #models: Connection[] = [];
  /** The latest call, on a bench that routes. */
  #routing: Promise<unknown> | undefined;

  constructor(
    { routes }: Wiring,
    readonly all: readonly WiredDevice[],
  ) {
    if (
      [...routes.values()].some(({ routing }) => routing.length > 0) ||
      all.some(({ identity }) => identity?.routing.length)
    )
      this.#routing = Promise.resolve();
    const shared = new Map<string, Link>();
    for (const device of all) {
      const channels = [...routes.values()].filter(({ via }) => via.driver === device.driver);
      const link = shared.get(lineOf(device)) ?? new Link(device, channels);
      shared.set(lineOf(device), link);
      this.#links.set(device, link);
    }
  }

  /** Opens each device and asks what it is. One that fails does not keep the others from being tried. */
  async open(caller: Caller): Promise<Probe[]> {
    const opening = new Map<Link, Promise<void>>();
    const probe = async (device: WiredDevice): Promise<Probe> => {
      const { name, driver, calibration_due } = device;
      const known = { name, driver: driver.name, calibration_due };
      const link = this.link(device);
      try {
        if (!opening.has(link)) opening.set(link, link.open(caller));
        await opening.get(link);
        return { ...known, identity: await this.#identify(device, caller) };
      } catch (error) {
        return { ...known, error: messageOf(error) };
      }
    };
    const probes = await Promise.all(this.all.map(probe));
    for (const { connection } of opening.keys()) if (connection?.notice) this.#models.push(connection);
    return probes;
  }

  has(device: WiredDevice): boolean {
    return this.#links.has(device);
  }

  link(device: WiredDevice): Link {
    return this.#links.get(device) as Link;
  }

  async read(route: Route, caller: Caller, parameters?: Record<string, Value>): Promise<Sample> {
    const sample = await this.routed(route, parameters, caller, (connection, call) =>
      parameters
        ? (connection.request?.(route, parameters, call) ?? unsupported(route, 'make requests'))
        : (connection.read?.(route, call) ?? unsupported(route, 'read')),
    );
    if (!isRecord(sample)) throw new Error(`The driver ${route.via.driver.name} must answer with { value }.`);
    return decode(route.point.type, sample, route.conversion);
  }

  set(route: Route, value: Value, caller: Caller): Promise<void> {
    const encoded = encode(route.point.type, value, route.conversion);
    return this.routed(
      route,
      { value: encoded },
      caller,
      (connection, call) => connection.set?.(route, encoded, call) ?? unsupported(route, 'set'),
    );
  }

  command(device: WiredDevice, text: string, caller: Caller): Promise<void> {
    return this.link(device).call(device, caller, async (connection, call) => {
      if (!connection.command) throw new Error('Its driver takes no commands.');
      await connection.command(text, call);
    });
  }

  /** Sends a row's `before` and then does the work. Where any row routes, no other call comes in between. */
  routed<T>(
    { via, routing }: Route,
    values: Record<string, Value> | undefined,
    caller: Caller,
    work: (connection: Connection, call: DriverCall) => Promise<T>,
  ): Promise<T> {
    if (!this.#routing) return this.link(via).call(via, caller, work);
    const turn = this.#routing.then(async () => {
      for (const step of routing) await this.command(step.via, fill(step.send, values ?? {}, inCommand), caller);
      return this.link(via).call(via, caller, work);
    });
    this.#routing = turn.catch(() => {});
    return turn;
  }

  notice(point: ResolvedPoint, value: Value | undefined, clock: Clock): void {
    for (const model of this.#models) model.notice?.(point, value, clock);
  }

  /** Gives what went wrong. */
  async close(clock: Clock): Promise<string[]> {
    const results = await Promise.allSettled([...new Set(this.#links.values())].map((link) => link.close(clock)));
    return results.flatMap((result) => (result.status === 'rejected' ? [messageOf(result.reason)] : []));
  }

  async #identify(device: WiredDevice, caller: Caller): Promise<string | undefined> {
    const link = this.link(device);
    if (!device.identity) return link.secrets.blank(link.connection?.identity);
    const { value } = await this.read(device.identity, caller);
    if (value === undefined) throw new Error(`${device.name} gave no identity.`);
    return typeof value === 'string' ? value : JSON.stringify(value);
  }
}

/** Equal for devices that are reached over one connection. */
function lineOf({ name, driver, settings }: WiredDevice): string {
  if (!driver.address) return name;
  return driver.name + JSON.stringify(settings, (key, value) => (driver.busKeys?.includes(key) ? undefined : value));
}

export function unsupported({ via, point }: Route, what: string): never {
  throw new Error(`The driver ${via.driver.name} cannot ${what}, so it cannot serve ${point.name}.`);
}
