import { describeBounds, formatQuantity, quote } from '@benchchain/schema';
import type { Model } from '../../model.js';
import { isLooser } from './bounds.js';
import type { Check, RowChecks } from './checks.js';
import { pairBy } from './pair.js';

/** One way in which a holder has become easier to pass. */
export interface Easing {
  kind: 'loosened' | 'removed';
  what: string;
  row?: number;
  before?: Check;
  after?: Check;
}

export interface Sides {
  earlier: Model;
  model: Model;
  /** A text with each point and field under its present name. */
  namesNow(text: string): string;
  /** Whether to count a check that was replaced and whose earlier meaning can no longer be worked out. */
  doubt: boolean;
}

export function compareRow(old: RowChecks, fresh: RowChecks, sides: Sides): Easing[] {
  // A run on a part that is gone is refused, so its limits have not been eased.
  const earlier = old.checks
    .filter(({ part }) => part === undefined || sides.model.get('part', part))
    .map((check) => ({
      ...check,
      point: sides.namesNow(check.point),
      terms: check.terms && sides.namesNow(check.terms),
    }));
  const pairs = pairBy(earlier, fresh.checks, [
    // A block file may judge a point several times.
    ({ point, part, stimulus, line, terms, bounds }) => JSON.stringify([point, part, stimulus, line, terms, bounds]),
    ({ point, part, stimulus, line }) => `${point}\n${part}\n${stimulus}\n${line}`,
    ({ point, part, stimulus, step }) => `${point}\n${part}\n${stimulus}\n${step.sentence}`,
    ({ point, part, stimulus }) => `${point}\n${part}\n${stimulus}`,
    ({ point, part, line }) => `${point}\n${part}\n${line}`,
    ({ point, part }) => `${point}\n${part}`,
  ]);
  const easings = earlier.flatMap((before, index): Easing[] => {
    const paired = pairs[index];
    // Where limits start or cease to come from parts, one check stands against one for each part.
    const others = fresh.checks.filter(
      ({ point, part, index }) => !paired && point === before.point && index === before.index && !part !== !before.part,
    );
    const successors = paired ? [paired] : others;
    if (successors.length === 0) {
      const what = `${quote(before.line)} no longer holds ${nameOfValue(before)} to ${describeBounds(before.bounds, before.type) || before.terms}`;
      return [{ kind: 'removed', what, before }];
    }
    return successors.flatMap((after) => {
      const what = loosening(before, after);
      return what ? [{ kind: 'loosened', what: `${quote(after.line)}: ${what}`, before, after }] : [];
    });
  });
  const lines = new Set([...fresh.checks.map(({ line }) => line), ...fresh.unresolved]);
  const doubtful = sides.doubt ? old.unresolved.filter((line) => !lines.has(line)) : [];
  return [
    ...easings,
    ...doubtful.map(
      (line): Easing => ({
        kind: 'removed',
        what: `${quote(line)} is gone, and no longer has a step to compare it by`,
      }),
    ),
  ];
}

function nameOfValue({ point, part }: Check): string {
  return (point || "the operator's answer") + (part === undefined ? '' : ` for the part ${quote(part)}`);
}

function loosening(before: Check, after: Check): string | undefined {
  const name = nameOfValue(after.part === undefined ? before : after);
  const times = (key: 'withinMs' | 'forMs'): string =>
    `${formatQuantity(after[key] ?? 0, 'ms')}, not ${formatQuantity(before[key] ?? 0, 'ms')}`;
  if (after.terms !== undefined && after.terms !== before.terms)
    return `${name} now depends on ${quote(after.terms)}${before.terms ? `, not ${quote(before.terms)}` : ''}, which may be looser`;
  if (before.terms && Object.keys(before.bounds).length === 0 && !after.terms)
    return `${name} no longer depends on ${quote(before.terms)}, which may be looser`;
  if (isLooser(before, after)) {
    const [then, now] = [before, after].map(({ bounds, type }) => describeBounds(bounds, type));
    return `${name} had to be ${then}, ${now === then ? 'and those words now stand for other values' : `and may now be ${now}`}`;
  }
  if ((after.withinMs ?? 0) > (before.withinMs ?? 0)) return `${name} may now take ${times('withinMs')}`;
  const { contains, count = {}, ...ofEach } = after.bounds;
  const awaits = contains !== undefined || Number(count.min ?? count.expect ?? 0) > 0 || count.above !== undefined;
  const forbids = (count.max ?? count.below ?? count.expect) !== undefined || Object.keys(ofEach).length > 0;
  const growth = (after.forMs ?? 0) - (before.forMs ?? 0);
  return (growth > 0 && awaits) || (growth < 0 && forbids) ? `${name} is now watched for ${times('forMs')}` : undefined;
}
