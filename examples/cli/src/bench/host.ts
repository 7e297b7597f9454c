import { type BenchHost, localMachine, stockDrivers } from '@benchchain/bench';
import { Lock, type Workspace } from '@benchchain/workspace';

export function benchHost({ root }: Workspace): BenchHost {
  return { drivers: stockDrivers(root), machine: localMachine({ root, lock: (file) => new Lock(() => file) }) };
}
