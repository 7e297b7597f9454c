import { benchProvider, benchToolset, localMachine, sim, stockDrivers } from '@benchchain/bench';
import { coreOperations, startRun } from '@benchchain/operations';
import { forEachStep } from '@benchchain/runner';
import { Lock } from '@benchchain/workspace';
import { inMemory, PERSON } from '../support/memory.js';
import { scratch } from '../support/workspaces.js';

const CHECKS = ['read', 'request', 'collect'];

/** The files of a workspace with one bench, `lab`. A binding's `point` is its data point, by default a number to read. */
export function benchFiles({ device, devices = { device }, bindings = {}, ...bench }) {
  const entries = Object.entries(bindings);
  const points = entries.map(([name, { point }]) => ({ name, access: 'read', type: 'number', ...point }));
  const rows = entries
    .filter(([, { unbound }]) => !unbound)
    .map(([name, { point: _, ...row }]) => [name, { device: 'device', ...row }]);
  return {
    'benchchain.yaml': 'format: 1\nstation: lab-1\n',
    'types/types.yaml': JSON.stringify([
      { name: 'Fault', fields: { code: { type: 'integer' }, text: { type: 'text' } } },
    ]),
    'points/points.yaml': JSON.stringify(points),
    'benches/lab.yaml': JSON.stringify({ name: 'lab', devices, bindings: Object.fromEntries(rows), ...bench }),
  };
}

/** The files of one procedure. Each case is a list of what its steps do, or `{ steps, after, retries, ... }`. */
export function procedureFiles(...cases) {
  const steps = [];
  const lines = (list = []) =>
    list.map(({ step, ...does }) => {
      const kind = step?.kind ?? (CHECKS.includes(does.type) ? 'check' : 'action');
      steps.push({ kind, sentence: `step ${steps.length + 1}`, does, ...step });
      return { [kind]: `step ${steps.length}` };
    });
  const written = cases.map((given, index) => {
    const { steps: list, after, ...rest } = Array.isArray(given) ? { steps: given } : given;
    return { name: `Case ${index + 1}`, steps: lines(list), after: lines(after), ...rest };
  });
  return {
    'steps/steps.yaml': JSON.stringify(steps),
    'procedures/test.yaml': JSON.stringify({ name: 'Test', cases: written }),
  };
}

export const read = (point, criteria = { min: -1e30 }) => ({ type: 'read', point, ...criteria });
export const set = (point, target) => ({ type: 'set', point, target });
export const collect = (point, time, criteria) => ({ type: 'collect', point, for: time, ...criteria });
export const SETTABLE = { access: 'set_and_read' };

/** A workbench in memory with the stock drivers. */
export function rigOf(files, { folder = scratch(), root = '/workspace', drivers, ...parts } = {}) {
  const host = {
    drivers: drivers ? [sim, ...drivers] : stockDrivers(root),
    machine: localMachine({ root, folder, lock: (file) => new Lock(() => file) }),
  };
  const operations = [...coreOperations, ...benchToolset(host)];
  const rig = inMemory(files, { operations, benches: benchProvider(host.drivers, host.machine), ...parts });
  const start = (request, options) =>
    startRun({ ...rig.workbench, actor: PERSON }, { bench: 'lab', ...request }, options);
  return {
    ...rig,
    start,
    commission: () => rig.person('commission_bench', { bench: 'lab' }),
    findings: async () => (await rig.person('read_binding', { bench: 'lab', limit: 100 })).findings,
    run: async (request, options) => resultOf(await start(request, options)),
  };
}

export async function resultOf({ finished, record }) {
  const summary = await finished;
  const steps = [];
  forEachStep(record, (step) => steps.push(step));
  const readings = steps.flatMap(({ details }) => details.filter(({ type }) => type === 'reading'));
  return {
    ...summary,
    record,
    readings,
    values: readings.map(({ value }) => value),
    outcomes: summary.cases.map(({ outcome }) => outcome),
    messages: [...steps.flatMap(({ message }) => message ?? []), ...summary.notes].join('\n'),
  };
}

/** Commissions a bench and runs these cases on it. */
export async function runOn(bench, ...cases) {
  const rig = rigOf({ ...benchFiles(bench), ...procedureFiles(...cases) });
  if (bench.device?.driver !== 'sim') await rig.commission();
  return rig.run();
}

export async function findingsOn(bench) {
  return (await rigOf(benchFiles(bench)).findings()).map(
    ({ severity, message, fix }) => `${severity}: ${message} ${fix}`,
  );
}
