import {
  type Access,
  type Bounds,
  type Does,
  type DoesOf,
  hasCriteria,
  type Part,
  quote,
  type Value,
  type ValueType,
} from '@benchchain/schema';
import type { Action, Polling, ResolvedPoint } from '../action.js';
import type { Program } from '../blocks/plan.js';
import { resolveBlocks, resolveScript } from '../blocks/resolve.js';
import type { Model } from '../model.js';
import { BoundsReader } from './bounds.js';
import { resolveAsk } from './prompt.js';
import type { Values } from './values.js';

export type PointUse = 'set' | 'read' | 'request' | 'collect';

const USES: Record<Access, readonly PointUse[]> = {
  set: ['set'],
  read: ['read'],
  set_and_read: ['set', 'read'],
  request: ['request'],
  events: ['collect'],
};

const DEFAULT_POLL_MS = 100;
/** Each poll is a line of the journal. */
const MOST_POLLS = 1_000_000;

/** What resolving an action needs to look up. */
export interface Library {
  model: Model;
  /** The block file at this path, built, if there is one. */
  program(path: string): Program | undefined;
  /** The point if it exists and is sound, or else what to say about it. */
  point(name: string): ResolvedPoint | { message: string; fix: string };
  /** The parts that limits may come from: the run's, or all of them where none was chosen. */
  parts: readonly Part[];
}

export function allows(access: Access, use: PointUse): boolean {
  return USES[access].includes(use);
}

/** The action is usable only where `values` has arguments and gathered no problem. */
export function resolveAction(does: Does, values: Values, library: Library): Action | undefined {
  switch (does.type) {
    case 'wait':
      return { type: 'wait', ms: values.milliseconds(does.for, ['for']) };
    case 'serial':
      return {
        type: 'serial',
        text: does.text && values.text(does.text, ['text']),
        pattern: does.pattern && values.pattern(does.pattern, ['pattern']),
      };
    case 'ask':
      return resolveAsk(does, values, new BoundsReader(values, library.parts));
    case 'blocks':
      return resolveBlocks(does, values, library);
    case 'script':
      return resolveScript(does, values, library);
    default: {
      const point = usePoint(does.point, does.type, values, library);
      return point && resolvePointAction(does, point, values, library);
    }
  }
}

function usePoint(name: string, use: PointUse, values: Values, library: Library): ResolvedPoint | undefined {
  const point = library.point(name);
  if (!('access' in point)) return values.report(['point'], { rule: 'unknown-point', ...point });
  if (allows(point.access, use)) return point;
  return values.report(['point'], {
    rule: 'wrong-access',
    message: `${quote(name)} has access ${point.access}, so a ${use} step cannot use it.`,
    fix: `Use it in a ${USES[point.access].join(' or ')} step, or name a point that is meant for this.`,
  });
}

function resolvePointAction(does: DoesOf<PointUse>, point: ResolvedPoint, values: Values, library: Library): Action {
  if (does.type === 'set')
    return { type: 'set', point, value: values.value(does.target, point.type, ['target']) as Value };
  const type: ValueType = does.type === 'collect' ? { type: 'list', of: point.type } : point.type;
  const bounds = hasCriteria(does) ? new BoundsReader(values, library.parts).read(does, type, []) : undefined;
  if (does.type === 'collect') return { type: 'collect', point, forMs: values.milliseconds(does.for, ['for']), bounds };
  const polling = resolvePolling(does, bounds, values);
  if (does.type === 'read') {
    return { type: 'read', point, bounds, polling, text: does.text && values.text(does.text, ['text']) };
  }
  const parameters = values.value(does.parameters ?? {}, point.parameters, ['parameters']) as Record<string, Value>;
  return { type: 'request', point, parameters, bounds, polling };
}

function resolvePolling(
  does: DoesOf<'read' | 'request'>,
  bounds: Bounds | undefined,
  values: Values,
): Polling | undefined {
  if (does.within === undefined && does.every === undefined) return undefined;
  if (does.within === undefined || !bounds) {
    const message = 'Polling needs a time limit, and criteria to wait for.';
    return values.report([], { rule: 'missing-key', message, fix: 'Give within, and a criterion such as min.' });
  }
  const everyMs = does.every === undefined ? DEFAULT_POLL_MS : values.milliseconds(does.every, ['every']);
  const polling = { withinMs: values.milliseconds(does.within, ['within']), everyMs: Math.max(everyMs, 1) };
  if (!(polling.withinMs / polling.everyMs > MOST_POLLS)) return polling;
  const message = `Polling every ${polling.everyMs} ms for that long takes more than ${MOST_POLLS} readings.`;
  return values.report(['within'], { rule: 'too-large', message, fix: 'Give every a longer time.' });
}
