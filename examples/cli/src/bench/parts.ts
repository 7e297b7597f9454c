import { type BenchHost, benchProvider, benchToolset, localMachine, stockDrivers } from '@benchchain/bench';
import { Lock, type Workspace } from '@benchchain/workspace';
import type { PartsFactory } from '../parts.js';

export function benchHost({ root }: Workspace): BenchHost {
  return { drivers: stockDrivers(root), machine: localMachine({ root, lock: (file) => new Lock(() => file) }) };
}

export const benchParts: PartsFactory = (workspace) => {
  const host = benchHost(workspace);
  return { benches: benchProvider(host.drivers, host.machine), operations: benchToolset(host) };
};
