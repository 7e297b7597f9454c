import {
  type ActionOf,
  allows,
  type PointUse,
  type ResolvedPoint,
  requireTime,
  resolveCriteria,
  resolveLiteral,
} from '@benchchain/chain';
import { isMistake, isRecord, own, parseDuration, quote, type Value, type ValueType } from '@benchchain/schema';
import type { Verdict } from '../measure.js';
import type { StepScope } from '../step-scope.js';
import { type Known, type Provenance, weakest } from './provenance.js';
import type { ScriptBench } from './script-api.js';
import { type Judging, Session } from './session.js';

type Methods = Record<Exclude<keyof ScriptBench, 'mode'>, (...args: unknown[]) => unknown>;

export function runScript(action: ActionOf<'script'>, step: StepScope, judging: Judging): Promise<Verdict> {
  const { path, source, inputs, timeoutMs } = action;
  const { scripts: host, mode } = step.run;
  if (!host) throw new Error(`This workbench runs no scripts, so it cannot run ${path}.`);
  const session = new Session(step, judging);
  const methods = methodsFor(action, session);
  const call = async (name: string, args: unknown[]): Promise<unknown> => {
    await session.tick();
    return own(methods, name)?.(...args);
  };
  return session.conclude(
    () => host({ path, source, inputs, mode, timeoutMs, signal: step.context.signal, call }),
    () => path,
  );
}

function methodsFor({ path, points }: ActionOf<'script'>, session: Session): Methods {
  // What a script does with its readings cannot be followed, so each result rests on all that it has read.
  let from: Provenance | undefined;
  const taken = (known: Known): Value => {
    from = weakest(from, known.from);
    return known.value;
  };
  const pointFor = (name: unknown, use: PointUse): ResolvedPoint => {
    const point = points.find((candidate) => candidate.name === name);
    if (!point) throw new Error(`${quote(name)} is not among the points that the step lists.`);
    if (!allows(point.access, use)) throw new Error(`${point.name} has access ${point.access}, and allows no ${use}.`);
    return point;
  };
  const record = (name: unknown, value: unknown, unit: unknown, criteria?: object): void => {
    const type = typeOf(value, unit);
    const measurand = { name: String(name), type, bounds: criteria && resolveCriteria(criteria, type) };
    session.recordComputed(measurand, { value: value as Value, from }, path);
  };
  return {
    set(name, value) {
      const point = pointFor(name, 'set');
      return session.set(point, resolveLiteral(value, point.type));
    },
    read: async (name) => taken(await session.read(pointFor(name, 'read'))),
    async request(name, parameters) {
      const point = pointFor(name, 'request');
      return taken(await session.request(point, resolveLiteral(parameters ?? {}, point.parameters)));
    },
    listen: (name) => session.listen(pointFor(name, 'collect')),
    async collect(name, time) {
      const collected = await session.collect(pointFor(name, 'collect'), milliseconds(time));
      from = weakest(from, collected.from);
      return collected.heard;
    },
    wait: (time) => session.step.sleep(milliseconds(time)),
    ask: (text) => session.ask({ text: String(text) }),
    record: (name, value, unit) => record(name, value, unit),
    check(name, value, written) {
      const { unit, ...criteria } = isRecord(written) ? written : {};
      const missing = Object.keys(criteria).find((key) => criteria[key] === undefined);
      if (missing) throw new Error(`The limit ${missing} of ${name} is undefined.`);
      record(name, value, unit, criteria);
    },
  };
}

function typeOf(value: unknown, unit: unknown): ValueType {
  if (typeof value === 'string' && unit === undefined) return { type: 'text' };
  return typeof value === 'boolean' ? { type: 'boolean' } : { type: 'number', unit: unit ? String(unit) : undefined };
}

function milliseconds(time: unknown): number {
  const ms = parseDuration(String(time));
  if (isMistake(ms)) throw new Error(`${ms.message} ${ms.fix}`);
  return requireTime(ms);
}
