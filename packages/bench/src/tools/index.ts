import type { Operation } from '@benchchain/operations';
import type { BenchHost } from '../host.js';
import { commissionBench, previewCommissioning } from './commission.js';
import { describeBench, listBenches } from './describe.js';
import { proposeBinding } from './propose.js';
import { readBinding } from './read-binding.js';
import { createSimulatedBench, removeBindingRow, writeBindingRow } from './write-binding.js';

export {
  commissionBench,
  createSimulatedBench,
  describeBench,
  listBenches,
  previewCommissioning,
  proposeBinding,
  readBinding,
  removeBindingRow,
  writeBindingRow,
};

/** Those that open a device are for a person only. */
export function benchToolset(host: BenchHost): Operation[] {
  return [
    describeBench,
    listBenches,
    readBinding,
    proposeBinding,
    writeBindingRow,
    removeBindingRow,
    createSimulatedBench,
    previewCommissioning,
    commissionBench,
  ].map((declare) => declare(host));
}
