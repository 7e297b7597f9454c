import { allows, type ResolvedPoint } from '@benchchain/chain';
import {
  ceilingBreach,
  ceilingOf,
  didYouMean,
  isMistake,
  isNumberType,
  own,
  type Path,
  type Problem,
  parseNumberIn,
  quote,
  toValue,
} from '@benchchain/schema';
import { defineRule, type Report, type RuleContext } from '../rule.js';

/** What can be said of a bench without its drivers. */
export const benchResolves = defineRule({
  code: 'unknown-point',
  severity: 'error',
  *bench({ devices = {}, bindings = {}, ceilings = {}, safe_state = [] }, context) {
    for (const [name, { device }] of Object.entries(bindings)) {
      if (!context.model.get('point', name)) yield unknownPoint(name, ['bindings', name], context);
      if (own(devices, device)) continue;
      const fix = didYouMean(device, Object.keys(devices), 'Add it to devices.');
      yield {
        rule: 'unknown-device',
        path: ['bindings', name, 'device'],
        message: `The bench has no device ${quote(device)}.`,
        fix,
      };
    }
    const faulty = new Set<string>();
    for (const [name, ceiling] of Object.entries(ceilings)) {
      const path = ['ceilings', name];
      const point = yield* settable(name, path, context);
      if (!point) continue;
      if (!isNumberType(point.type.type === 'list' ? point.type.of : point.type)) {
        yield { rule: 'wrong-type', path, message: `${name} is no number, so it has no ceiling.`, fix: 'Remove it.' };
        continue;
      }
      if (ceiling.min === undefined && ceiling.max === undefined) {
        yield { rule: 'missing-key', path, message: `The ceiling of ${name} limits nothing.`, fix: 'Give max or min.' };
      }
      const [min, max] = [ceiling.min, ceiling.max].map((limit) =>
        limit === undefined ? undefined : parseNumberIn(limit, point.unit),
      );
      for (const limit of [min, max]) {
        if (!isMistake(limit)) continue;
        faulty.add(name);
        yield { ...limit, path };
      }
      if (typeof min === 'number' && typeof max === 'number' && min > max) {
        yield {
          rule: 'impossible-limits',
          path,
          message: `The ceiling of ${name} has its min above its max.`,
          fix: 'Swap them.',
        };
      }
    }
    for (const [index, { point: name, target }] of safe_state.entries()) {
      const point = yield* settable(name, ['safe_state', index], context);
      const problems: Problem[] = [];
      const value = point && toValue(point.type, target, problems);
      const ceiling = own(ceilings, name);
      const breach =
        point && ceiling && value !== undefined && ceilingBreach(point, value, ceilingOf(ceiling, point.unit));
      if (breach && !faulty.has(name)) {
        problems.push({
          rule: 'impossible-limits',
          path: [],
          message: breach,
          fix: 'Change the target or the ceiling.',
        });
      }
      yield* problems.map((problem) => ({ ...problem, path: ['safe_state', index, 'target'] }));
    }
  },
});

function unknownPoint(name: string, path: Path, { model }: RuleContext): Report {
  return { path, message: `There is no data point ${quote(name)}.`, fix: model.hint('point', name) };
}

function* settable(name: string, path: Path, { resolver }: RuleContext): Generator<Report, ResolvedPoint | undefined> {
  const point = resolver.point(name);
  if (!('access' in point)) yield { ...point, path };
  else if (allows(point.access, 'set')) return point;
  else
    yield {
      rule: 'wrong-access',
      path,
      message: `${quote(name)} cannot be set.`,
      fix: 'Name a point with access set.',
    };
  return undefined;
}
