import type { ResolvedPoint } from '@benchchain/chain';
import type { BenchProvider, PreparedBench } from '@benchchain/operations';
import type { Served } from '@benchchain/runner';
import { type Bench, own, parseOrRefuse, quote, refuse } from '@benchchain/schema';
import type { Connection, Driver, Listener } from './driver.js';

/** Serves a bench's points through the given drivers. */
export function benchProvider(drivers: readonly Driver[]): BenchProvider {
  return { prepare: async ({ bench }) => prepare(bench, drivers) };
}

function prepare({ devices = {}, bindings = {} }: Bench, drivers: readonly Driver[]): PreparedBench {
  const driverOf = (device: string): Driver => {
    const name = own(devices, device)?.driver;
    return (
      drivers.find((driver) => driver.name === name) ??
      refuse('unavailable', `The driver ${quote(name)} is not installed.`)
    );
  };
  const rows = new Map(
    Object.entries(bindings).map(([point, { device, ...row }]) => [
      point,
      { device, row: parseOrRefuse(driverOf(device).row, row) },
    ]),
  );
  const connections = new Map<string, Connection<unknown>>();
  const listeners = new Map<string, Listener | undefined>();
  const route = (point: ResolvedPoint) => {
    const { device = '', row } = rows.get(point.name) ?? {};
    return { device, channel: { point, row }, connection: connections.get(device) };
  };
  return {
    binds: (point) => rows.has(point.name),
    async open(session) {
      for (const [name, { driver, ...settings }] of Object.entries(devices)) {
        connections.set(name, await driverOf(name).open(parseOrRefuse(driverOf(name).device, settings), session));
        session.emit({ type: 'device', name, driver });
      }
    },
    async listen(point, call) {
      const { channel, connection } = route(point);
      listeners.set(point.name, await connection?.listen?.(channel, call));
    },
    async serve(demand, call): Promise<Served> {
      if (!('point' in demand)) throw new Error('A bench serves only points.');
      const { device, channel, connection } = route(demand.point);
      const source = { origin: 'simulation', by: device } as const;
      if (demand.type === 'read') return { ...(await connection?.read?.(channel, call)), ...source };
      if (demand.type === 'request')
        return { ...(await connection?.request?.(channel, demand.parameters, call)), ...source };
      if (demand.type === 'collect')
        return { value: await listeners.get(demand.point.name)?.collect(demand.windowMs, call), ...source };
      await connection?.set?.(channel, demand.value, call);
      return source;
    },
    async close() {
      for (const connection of connections.values()) await connection.close();
    },
  };
}
