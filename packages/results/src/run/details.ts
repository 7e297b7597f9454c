import { modelOfSnapshot, resolverFor, type Snapshot } from '@benchchain/chain';
import type { StepDetail, StepRecord } from '@benchchain/runner';
import { describeBounds, formatValue, type Origin, type ValueType } from '@benchchain/schema';
import { type Limits, limitsOf } from './numbers.js';
import { clip } from './wording.js';

/** Something that a step read, set or was told, in words. */
export interface DetailView extends Limits {
  type: StepDetail['type'];
  /** A data point, or the text of a prompt. */
  subject: string;
  /** The value with its unit, or the button. */
  actual: string;
  expected?: string;
  passed?: boolean;
  origin: Origin;
  by: string;
  marks?: string[];
}

export type Describer = (detail: StepDetail) => DetailView;

/** Words a run's values as its own definitions did: with units, and named values by their names. */
export function describerOf(snapshot: Snapshot): Describer {
  const model = modelOfSnapshot({ ...snapshot, procedures: [], steps: [] });
  const typeOf = (name: string, unit: string | undefined): ValueType => {
    const point = model.get('point', name) && resolverFor(model).point(name);
    if (!point || !('type' in point)) return { type: 'number', unit };
    return point.access === 'events' ? { type: 'list', of: point.type } : point.type;
  };
  return (detail) => {
    const { type, origin, by } = detail;
    if (detail.type === 'serial') return { type, subject: 'serial number', actual: detail.serial, origin, by };
    if (detail.type === 'answer') return { type, subject: detail.prompt, actual: detail.button, origin, by };
    const { point: subject, value, unit } = detail;
    const valueType = typeOf(subject, unit);
    const raw = detail.type === 'reading' ? detail.raw : undefined;
    const shown = value === null ? `no valid reading (${raw})` : formatValue(value, valueType);
    const actual = shown === '"[redacted]"' ? '[redacted]' : shown;
    if (detail.type === 'set') return { type, subject, actual, origin, by };
    const { bounds, passed, marks } = detail;
    const expected = bounds && describeBounds(bounds, valueType);
    return { type, subject, actual, expected, ...limitsOf(bounds), passed, origin, by, marks };
  };
}

/** Whoever gives a value also presses Continue, and the value names them, so that answer is not told again. */
export function toldDetails({ details }: StepRecord): StepDetail[] {
  return details.filter((detail, index) => {
    const next = details[index + 1];
    const gave = next !== undefined && next.type !== 'answer' && next.by === detail.by && detail.by !== 'nobody';
    return !(detail.type === 'answer' && detail.action === 'Continue' && gave);
  });
}

export function originLabel({ origin, by }: Pick<DetailView, 'origin' | 'by'>): string {
  return `${origin}: ${by}`;
}

export function detailText(detail: DetailView): string {
  const { type, expected, marks = [] } = detail;
  const [subject, actual] = [clip(detail.subject), clip(detail.actual)];
  const from = `[${[originLabel(detail), ...marks].join(', ')}]`;
  if (type === 'serial') return `serial number ${actual}, set by the ${detail.origin} (${detail.by})`;
  if (type === 'answer') return `asked "${subject}", answered ${actual} ${from}`;
  if (type === 'set') return `set ${subject} to ${actual} ${from}`;
  return `${subject} was ${actual}${expected ? `, expected ${clip(expected)}` : ''} ${from}`;
}
