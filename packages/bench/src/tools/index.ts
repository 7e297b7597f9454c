import type { Operation } from '@benchchain/operations';
import type { BenchHost } from '../host.js';
import { listDrivers } from './catalogue.js';
import { commissionBench, previewCommissioning } from './commission.js';
import { describeBench, listBenches } from './describe.js';
import { discoverDevices } from './discover.js';
import { proposeBinding } from './propose.js';
import { readBinding } from './read-binding.js';
import { readPoint, setPoint } from './try-point.js';
import { createSimulatedBench, removeBindingRow, writeBindingRow } from './write-binding.js';

export {
  commissionBench,
  createSimulatedBench,
  describeBench,
  discoverDevices,
  listBenches,
  listDrivers,
  previewCommissioning,
  proposeBinding,
  readBinding,
  readPoint,
  removeBindingRow,
  setPoint,
  writeBindingRow,
};

/** Those that open a device are for a person only. */
export function benchToolset(host: BenchHost): Operation[] {
  const forAll = [
    describeBench,
    listBenches,
    readBinding,
    proposeBinding,
    writeBindingRow,
    removeBindingRow,
    createSimulatedBench,
  ];
  const forPeople = [listDrivers, discoverDevices, readPoint, setPoint, previewCommissioning, commissionBench];
  return [...forAll, ...forPeople].map((declare) => declare(host));
}
