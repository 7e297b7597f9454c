import { judge } from '@benchchain/runner';
import { formatValue } from '@benchchain/schema';
import type { RunRow } from '../database/tables.js';
import { type Measured, numbersIn, rounded } from '../run/numbers.js';
import { shortHash } from '../run/sha256.js';
import { clip } from '../run/wording.js';
import { type Capability, capabilityOf } from './capability.js';
import { type Group, groupOf, groupText, splittingKeys } from './groups.js';
import type { NamedCheck, PastReading } from './readings.js';

export interface Sample extends Measured {
  run: RunRow;
  check: NamedCheck;
  passed: boolean | null;
}

/** The values of one measurement, in time order. */
export interface Series {
  key: string;
  group: Group | undefined;
  samples: Sample[];
}

/** A key is left out where the pooled checks differ in it. Limits are those of the latest reading. */
export interface Measurement extends Capability {
  id: string;
  point: string;
  unit?: string;
  procedure?: string;
  case?: string | null;
  row?: number | null;
  step?: string;
  condition?: string;
  group?: Group;
  low: number | null;
  high: number | null;
  /** Earlier readings were held to other limits. */
  limits_changed?: boolean;
  failed: number;
}

export function seriesOf(readings: readonly PastReading[], groupBy: readonly string[] = []): Series[] {
  const splitting = splittingKeys(groupBy);
  const identity = (check: NamedCheck): string => {
    if (groupBy.includes('point')) return check.point;
    return groupBy.includes('check')
      ? JSON.stringify([check.procedure, check.case, check.sentence, check.point])
      : check.key;
  };
  const all = new Map<string, Series>();
  for (const { run, check, value, passed, instrument } of readings) {
    for (const number of numbersIn(value, check.bounds)) {
      const group = splitting.length ? groupOf(splitting, run, instrument) : undefined;
      const key = `${identity(check)}\n${number.field}\n${check.unit}\n${group && JSON.stringify(group)}`;
      const series = all.get(key) ?? { key, group, samples: [] };
      if (series.samples.length === 0) all.set(key, series);
      series.samples.push({
        value: number.value,
        low: number.low,
        high: number.high,
        field: number.field,
        run,
        check,
        // One entry or field outside its limits fails a reading, but not the other numbers in it.
        passed:
          passed === false && typeof value !== 'number'
            ? judge({ ...number.bounds, contains: undefined, count: undefined }, number.value)
            : passed,
      });
    }
  }
  return [...all.values()];
}

export function idOf({ key }: Series): string {
  return shortHash(key).slice(0, 12);
}

function conditionText(check: NamedCheck): string {
  const condition = [...new Map([...check.condition, ...check.swept].map((setting) => [setting[0], setting])).values()];
  return clip(
    condition.map(([point, value, unit]) => `${point} = ${formatValue(value, { type: 'number', unit })}`).join(', '),
  );
}

export function measurementOf(series: Series): Measurement {
  const { samples, group } = series;
  const latest = [...new Map(samples.map((sample) => [sample.check.key, sample])).values()];
  const shared = <T>(pick: (sample: Sample) => T): T | undefined => {
    const distinct = new Set(latest.map(pick));
    return distinct.size === 1 ? [...distinct][0] : undefined;
  };
  const { check, field, low, high } = latest[0] as Sample;
  // An index over checks with different limits would mean nothing.
  const limits = shared((sample) => `${sample.low} ${sample.high}`) ? { low, high } : undefined;
  return {
    id: idOf(series),
    point: field ? `${check.point}:${field}` : check.point,
    unit: check.unit,
    procedure: shared(({ check }) => check.procedure),
    case: shared(({ check }) => check.case),
    row: shared(({ check }) => check.row),
    step: clip(shared(({ check }) => check.step)),
    condition: shared(({ check }) => conditionText(check)) || undefined,
    group,
    ...capabilityOf(
      samples.map(({ value }) => value),
      limits,
    ),
    low: limits?.low ?? null,
    high: limits?.high ?? null,
    limits_changed: (limits && samples.some((sample) => sample.low !== low || sample.high !== high)) || undefined,
    failed: samples.filter(({ passed }) => passed === false).length,
  };
}

export function measurementLabel({ point, unit, case: name, row, condition, group }: Measurement): string {
  const place = [name, row && `row ${row}`, condition, group && groupText(group)].filter(Boolean).join('; ');
  return `${point}${unit ? ` [${unit}]` : ''}${place ? ` (${place})` : ''}`;
}

export function measurementText(measurement: Measurement): string {
  const { n, mean, stdev, cpk, ppk, low, high, failed, limits_changed } = measurement;
  const show = (value: number | null, digits: number): string =>
    value === null ? 'undefined' : rounded(value, digits);
  const limits = low === null && high === null ? 'no common limits' : `limits ${low ?? 'none'} to ${high ?? 'none'}`;
  return `${measurementLabel(measurement)}: n ${n}, mean ${show(mean, 9)}, stdev ${show(stdev, 4)}, Cpk ${show(cpk, 3)}, Ppk ${show(ppk, 3)}; ${limits}${limits_changed ? ' (changed)' : ''}; ${failed} failed`;
}
