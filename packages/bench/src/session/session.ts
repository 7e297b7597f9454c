import type { ResolvedPoint } from '@benchchain/chain';
import type { Demand, Served } from '@benchchain/runner';
import { type Bounds, type Clock, ceilingBreach, ceilingOf, quote, type SafeState } from '@benchchain/schema';
import type { Sample } from '../driver.js';
import type { Route, WiredDevice, Wiring } from '../wiring/wiring.js';
import { claimAll, releaseAll } from './claims.js';
import { Devices, type Probe } from './devices.js';
import type { Claim, Machine } from './machine.js';
import { Recording } from './recording.js';
import { recover } from './recovery.js';
import { applySafeState, type SafeStateOptions } from './safe-state.js';
import type { Caller } from './time-limit.js';

/** One use of a bench, or of some of its devices: `connect`, `recover`, `begin`, serve, and always `close`. */
export class BenchSession {
  readonly #devices: Devices;
  readonly #ceilings = new Map<string, Bounds>();
  readonly #recordings = new Map<string, Recording>();
  #claims = new Map<WiredDevice, Claim>();
  #probes: Probe[] = [];
  #begun = false;

  constructor(
    private readonly wiring: Wiring,
    private readonly machine: Machine | undefined,
    devices: readonly WiredDevice[] = [...wiring.devices.values()],
  ) {
    this.#devices = new Devices(wiring, devices);
    for (const [name, written] of Object.entries(wiring.bench.ceilings ?? {})) {
      this.#ceilings.set(name, ceilingOf(written, wiring.point(name)?.unit));
    }
  }

  /** Claims and opens the devices, and writes nothing to them. */
  async connect(caller: Caller): Promise<Probe[]> {
    this.#claims = claimAll(this.#devices.all, this.machine);
    this.#probes = await this.#devices.open(caller);
    return this.#probes;
  }

  /** Applies the safe state to those open devices that an earlier run left unsafe, but for the ones named. */
  recover(clock: Clock, except: readonly string[] = []): Promise<string[]> {
    const skipped = [...except, ...this.#probes.flatMap(({ name, error }) => (error ? [name] : []))];
    const claims = new Map([...this.#claims].filter(([{ name }]) => !skipped.includes(name)));
    return recover({ wiring: this.wiring, workspace: this.machine?.workspace, devices: this.#devices, claims, clock });
  }

  /** Flags the devices as unsafe in the name of `user`, and sends `on_open`. */
  async begin(user: string, caller: Caller): Promise<void> {
    const { bench, point } = this.wiring;
    const points = (bench.safe_state ?? []).flatMap((step) => point(step.point) ?? []);
    for (const [{ name }, claim] of this.#claims) {
      claim.setFlag({ user, workspace: this.machine?.workspace ?? '', device: name, bench, points });
    }
    this.#begun = true;
    for (const device of this.#devices.all) {
      for (const text of device.on_open) await this.#devices.command(device, text, caller);
    }
  }

  /** Sees a demand that the operator is about to serve. */
  permit(demand: Demand, { clock }: Caller): void {
    this.requireWithinCeiling(demand);
    if (demand.type === 'set') this.#devices.notice(demand.point, demand.value, clock);
  }

  async listen(point: ResolvedPoint, caller: Caller): Promise<void> {
    this.#recordings.get(point.name)?.stop();
    const recording = new Recording(this.#devices, this.#route(point));
    this.#recordings.set(point.name, recording);
    await recording.start(caller);
  }

  async serve(demand: Demand, caller: Caller): Promise<Served> {
    if (!('point' in demand)) throw new Error('A bench serves only points.');
    const route = this.#route(demand.point);
    const origin = route.via.driver.simulated ? 'simulation' : 'instrument';
    let sample: Sample;
    if (demand.type === 'set') {
      this.requireWithinCeiling(demand);
      await this.#devices.set(route, demand.value, caller);
      this.#devices.notice(demand.point, demand.value, caller.clock);
      return { origin, by: route.via.name };
    }
    if (demand.type === 'collect') {
      sample = await (this.#recordings.get(demand.point.name) as Recording).collect(demand.windowMs, caller);
    } else if (demand.type === 'read') sample = await this.#devices.read(route, caller);
    else {
      sample = await this.#devices.read(route, caller, demand.parameters);
      this.#devices.notice(demand.point, undefined, caller.clock);
    }
    return {
      value: sample.value,
      raw: sample.raw,
      overload: sample.overload,
      marks: sample.marks,
      origin,
      by: route.via.name,
    };
  }

  /** Applies the safe state and frees the devices. Gives nothing where the session had not begun to write. */
  async close(clock: Clock, byHand?: SafeStateOptions['byHand']): Promise<Omit<SafeState, 'type'> | undefined> {
    const devices = this.#devices;
    const reach = (device: WiredDevice): WiredDevice | undefined => (devices.has(device) ? device : undefined);
    try {
      const faults = this.#begun ? await applySafeState(this.wiring, { devices, clock, reach, byHand }) : [];
      // The last write may still be on its way until the connection has closed.
      faults.push(...(await devices.close(clock)));
      if (!this.#begun) return undefined;
      if (faults.length > 0) return { confirmed: false, message: faults.join(' ') };
      for (const claim of this.#claims.values()) claim.setFlag(undefined);
      return { confirmed: true };
    } finally {
      releaseAll(this.#claims);
    }
  }

  #route({ name }: ResolvedPoint): Route {
    const route = this.wiring.routes.get(name);
    if (!route) throw new Error(`The bench has no row for ${quote(name)}.`);
    return route;
  }

  requireWithinCeiling(demand: Demand): void {
    if (demand.type !== 'set') return;
    const ceiling = this.#ceilings.get(demand.point.name);
    const breach = ceiling && ceilingBreach(demand.point, demand.value, ceiling);
    if (breach) throw new Error(`${breach} It was refused, and nothing was set.`);
  }
}
