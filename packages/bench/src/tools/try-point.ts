import { allows, describeChange } from '@benchchain/chain';
import { listUnreviewed } from '@benchchain/marking';
import { type Context, defineOperation, readDraft } from '@benchchain/operations';
import type { Demand } from '@benchchain/runner';
import {
  Flag,
  formatValue,
  isSimulated,
  Literal,
  Milliseconds,
  mapOf,
  type Problem,
  quote,
  type Reading,
  refuse,
  refuseAll,
  Title,
  toValue,
  type Value,
  type ValueType,
} from '@benchchain/schema';
import * as z from 'zod';
import type { BenchHost } from '../host.js';
import { trial } from '../session/trial.js';
import { faultsOf } from '../wiring/findings.js';
import type { Route, Wiring } from '../wiring/wiring.js';
import { benchState, toolset } from './overview.js';

const Wait = Milliseconds.refine((ms) => ms <= 600_000, 'must be 10 min at most');
const tryKeys = { bench: Title, point: z.string(), acknowledge_unreviewed: Flag.optional() };

/** A row may be tried before its bench is commissioned, but not before a person knows that an assistant wrote it. */
async function wiringToTry(
  input: { bench: string; acknowledge_unreviewed?: boolean },
  host: BenchHost,
  context: Context,
): Promise<Wiring> {
  const { wiring, model } = await benchState(input.bench, host, context);
  refuseAll(faultsOf(wiring, model));
  if (input.acknowledge_unreviewed || isSimulated(wiring.bench)) return wiring;
  const change = (await readDraft(context.store, listUnreviewed)).find(
    ({ subject }) => subject.kind === 'bench' && subject.name === wiring.bench.name,
  );
  return change
    ? refuse('forbidden', `No person has reviewed this: ${describeChange(change)}.`, 'Review it, or acknowledge it.')
    : wiring;
}

function routeOf({ routes, bench }: Wiring, point: string): Route {
  return (
    routes.get(point) ??
    refuse('not-found', `${quote(bench.name)} has no row for ${quote(point)}.`, 'read_binding lists its rows.')
  );
}

function typed(type: ValueType, given: unknown): Value {
  const problems: Problem[] = [];
  const value = toValue(type, given, problems);
  refuseAll(problems.map(({ message, fix }) => ({ code: 'invalid', message, fix })));
  return value as Value;
}

function demandOf({ point }: Route, parameters: Record<string, Literal>, windowMs: number): Demand {
  if (point.access === 'set') refuse('invalid', `${quote(point.name)} can only be set.`);
  const given = typed(point.parameters, parameters) as Record<string, Value>;
  if (point.access === 'request') return { type: 'request', point, parameters: given };
  return point.access === 'events' ? { type: 'collect', point, windowMs } : { type: 'read', point };
}

interface Tried extends Pick<Reading, 'point' | 'value' | 'unit' | 'raw' | 'marks' | 'origin' | 'by'> {
  shown: string;
}

async function tryRows(wiring: Wiring, host: BenchHost, context: Context, demands: Demand[], holdMs = 0) {
  const { served, ...rest } = await trial(wiring, host.machine, {
    demands,
    holdMs,
    user: context.actor.name,
    signal: context.signal,
  });
  const readings = demands.flatMap((demand, index): Tried[] => {
    const given = served[index];
    if (demand.type === 'set' || !('point' in demand) || !given) return [];
    const fields = { at_ms: { type: 'number', unit: 'ms' }, value: demand.point.type } as const;
    const type: ValueType =
      demand.type === 'collect' ? { type: 'list', of: { type: 'record', name: 'event', fields } } : demand.point.type;
    const { name: point, unit } = demand.point;
    const { marks, origin, by } = given;
    const value = toValue(type, given.value, []) ?? null;
    const raw = value === null ? (given.raw ?? quote(given.value)) : undefined;
    return [
      {
        point,
        value,
        unit,
        raw,
        marks,
        origin,
        by,
        shown: value === null ? `no valid reading (${raw})` : formatValue(value, type),
      },
    ];
  });
  return { ok: rest.safe_state.confirmed && readings.every(({ value }) => value !== null), readings, ...rest };
}

function triedText({ readings, notes, safe_state }: Awaited<ReturnType<typeof tryRows>>): string {
  return [
    ...readings.map(
      ({ point, shown, by, marks }) => `${point}: ${shown}, from ${by}${marks ? ` (${marks.join(', ')})` : ''}`,
    ),
    ...notes,
    safe_state.confirmed
      ? 'The devices are in their safe state.'
      : `The safe state was not confirmed. ${safe_state.message}`,
  ].join('\n');
}

export const readPoint = (host: BenchHost) =>
  defineOperation({
    name: 'read_point',
    toolset,
    description: 'Try one row: open its device, read or request its point or listen on it, and apply the safe state.',
    effect: 'run',
    only: ['person'],
    input: z.strictObject({ ...tryKeys, parameters: mapOf(Literal).default({}), listen: Wait.default(1000) }),
    async run(input, context) {
      const wiring = await wiringToTry(input, host, context);
      return tryRows(wiring, host, context, [demandOf(routeOf(wiring, input.point), input.parameters, input.listen)]);
    },
    text: triedText,
  });

export const setPoint = (host: BenchHost) =>
  defineOperation({
    name: 'set_point',
    toolset,
    description: 'Try one row: set its point within its ceiling, hold it, read other points, and apply the safe state.',
    effect: 'run',
    only: ['person'],
    input: z.strictObject({ ...tryKeys, value: Literal, hold: Wait.default(0), read: z.array(z.string()).default([]) }),
    async run(input, context) {
      const wiring = await wiringToTry(input, host, context);
      const { point } = routeOf(wiring, input.point);
      if (!allows(point.access, 'set')) refuse('invalid', `${quote(point.name)} cannot be set.`);
      const value = typed(point.type, input.value);
      const reads = input.read.map((name) => demandOf(routeOf(wiring, name), {}, input.hold));
      const tried = await tryRows(wiring, host, context, [{ type: 'set', point, value }, ...reads], input.hold);
      return { point: point.name, value, shown: formatValue(value, point.type), ...tried };
    },
    text: (tried) => `${tried.point} was set to ${tried.shown}.\n${triedText(tried)}`,
  });
