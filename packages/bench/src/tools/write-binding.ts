import { type Draft, resolverFor } from '@benchchain/chain';
import { type Changed, type Context, changedText, commitChange, defineOperation } from '@benchchain/operations';
import {
  type Bench,
  BindingRow,
  Identifier,
  isSimulated,
  Literal,
  mapOf,
  own,
  quote,
  refuse,
  refuseAll,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { type BenchHost, driversOf, type FoundDrivers } from '../host.js';
import { checkBench } from '../wiring/findings.js';
import { pointsOf, wire } from '../wiring/wiring.js';
import { toolset } from './overview.js';

const Row = BindingRow.meta({ brief: "{device, and its driver's keys}; see propose_binding" });

/** Refuses where a row that is being written has an error. Faults elsewhere in the bench do not stand in its way. */
function requireSound({ model }: Draft, name: string, points: readonly string[], drivers: FoundDrivers): string[] {
  const bench = model.require('bench', name).definition;
  const written = new Set<unknown>(points);
  const reports = checkBench(wire(bench, drivers, pointsOf(resolverFor(model))), model).reports.filter(
    ({ path }) => path[0] === 'bindings' && written.has(path[1]),
  );
  const errors = reports.filter(({ severity }) => severity === 'error');
  refuseAll(errors.map(({ message, fix }) => ({ code: 'invalid', message, fix })));
  return reports.slice(0, 10).map(({ message, fix }) => `${message} ${fix}`);
}

async function changeRow(
  context: Context,
  host: BenchHost,
  { operation, bench: name, point, row }: { operation: string; bench: string; point: string; row?: BindingRow },
): Promise<Changed> {
  const model = await context.store.model();
  const drivers = await driversOf([model.require('bench', name).definition], host.drivers, model);
  return commitChange(context, operation, (draft) => {
    const bench = draft.model.require('bench', name).definition;
    if (!row && !own(bench.bindings, point)) refuse('not-found', `${quote(name)} has no row for ${quote(point)}.`);
    const { [point]: _, ...others } = bench.bindings ?? {};
    draft.update('bench', name, { ...bench, bindings: row ? { ...bench.bindings, [point]: row } : others });
    const notes = row ? requireSound(draft, name, [point], drivers) : [`The operator now serves ${point}.`];
    return isSimulated(bench) ? notes : [...notes, `A person must commission ${quote(name)} before its next real run.`];
  });
}

export const writeBindingRow = (host: BenchHost) =>
  defineOperation({
    name: 'write_binding_row',
    toolset,
    description: "Bind a data point to a bench's device, or replace its row. This voids a real bench's commissioning.",
    effect: 'change',
    input: z.strictObject({ bench: Title, point: Identifier, row: Row }),
    run: (input, context) => changeRow(context, host, { operation: 'write_binding_row', ...input }),
    text: changedText,
  });

export const removeBindingRow = (host: BenchHost) =>
  defineOperation({
    name: 'remove_binding_row',
    toolset,
    description: 'Unbind a data point on a bench, so that the operator serves it.',
    effect: 'change',
    input: z.strictObject({ bench: Title, point: Identifier }),
    run: (input, context) => changeRow(context, host, { operation: 'remove_binding_row', ...input }),
    text: changedText,
  });

export const createSimulatedBench = (host: BenchHost) =>
  defineOperation({
    name: 'create_simulated_bench',
    toolset,
    description: 'Create a bench whose one device, "model", simulates the unit.',
    effect: 'write',
    input: z.strictObject({
      name: Title,
      description: z.string().optional(),
      bindings: mapOf(mapOf(Literal), Identifier).meta({
        brief:
          'Point to row: {} takes sets; {value}; {values: []}; {follows: set point, gain, offset, noise}; when: [{point, is|above|below, after, value}]; fault: timeout|overload',
      }),
    }),
    async run({ bindings: rows, ...named }, context) {
      const bindings = Object.fromEntries(
        Object.entries(rows).map(([point, row]) => [point, { device: 'model', ...row }]),
      );
      const bench: Bench = { ...named, devices: { model: { driver: 'sim' } }, bindings };
      const drivers = await driversOf([bench], host.drivers, await context.store.model());
      return commitChange(context, 'create_simulated_bench', (draft) => {
        draft.create('bench', bench);
        return requireSound(draft, bench.name, Object.keys(rows), drivers);
      });
    },
    text: changedText,
  });
