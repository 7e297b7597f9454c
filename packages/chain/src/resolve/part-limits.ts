import {
  addDecimal,
  type Criteria,
  didYouMean,
  isMistake,
  listed,
  type NumberType,
  own,
  type Part,
  type Path,
  parseQuantity,
  percentOf,
  quote,
  valueIn,
} from '@benchchain/schema';
import type { Values } from './values.js';

export interface Span {
  min?: number;
  max?: number;
}

/** The limits that a characteristic gives, narrowed by the guard band. Every candidate part is examined. */
export function partLimits(
  from: NonNullable<Criteria['limits_from']>,
  type: NumberType,
  candidates: readonly Part[],
  values: Values,
  path: Path,
): Span | undefined {
  const name = values.text(from.characteristic, path);
  if (name === undefined) return undefined;
  const parts = candidates.filter((part) => own(part.characteristics, name));
  if (parts.length === 0) {
    const known = candidates.flatMap((part) => Object.keys(part.characteristics));
    const searched = candidates.length ? ` in ${listed(candidates.map((part) => part.name))}` : '';
    const message = `There is no characteristic ${quote(name)}${searched}.`;
    return values.report(path, {
      rule: 'unknown-characteristic',
      message,
      fix: didYouMean(name, known, 'Save it in a part.'),
    });
  }
  return parts.map((part) => guarded(spanOf(part, name, type, values, path), from.guard_band, type, values, path))[0];
}

function spanOf(part: Part, name: string, type: NumberType, values: Values, path: Path): Span {
  const characteristic = part.characteristics[name] ?? {};
  const limit = (key: 'min' | 'max'): number | undefined => {
    const written = characteristic[key];
    if (written === undefined) return undefined;
    const parsed = parseQuantity(written);
    const value = isMistake(parsed)
      ? parsed
      : valueIn({ ...parsed, unit: parsed.unit || (characteristic.unit ?? '') }, type.unit);
    if (!isMistake(value)) return value;
    return values.report(path, { ...value, message: `${part.name}, ${name}: ${value.message}` }) ?? Number.NaN;
  };
  if (characteristic.min === undefined && characteristic.max === undefined) {
    values.report(path, {
      rule: 'no-criterion',
      message: `${name} of ${part.name} has no min and no max, and a typical value is never a limit.`,
      fix: 'Give the characteristic a min or a max, or write limits in the step.',
    });
  }
  return { min: limit('min'), max: limit('max') };
}

/** A guard band in percent is of the span between the limits, or of the limit where there is only one. */
function guarded(span: Span, written: string | undefined, type: NumberType, values: Values, path: Path): Span {
  const { min, max } = span;
  const band = written === undefined ? undefined : values.quantity(written, type.unit, path, true);
  if (!band || Number.isNaN(min) || Number.isNaN(max)) return span;
  if (band.unit === '%' && type.unit === '%') {
    const message = `A guard band of ${band.value} % on a point that is itself in % could be relative or absolute.`;
    values.report(path, { rule: 'unit-mismatch', message, fix: 'Write a bare number, for percentage points.' });
  }
  const whole = min !== undefined && max !== undefined ? addDecimal(max, -min) : (min ?? max ?? 0);
  const inset = band.unit === '%' ? percentOf(whole, band.value) : values.inUnit(band, type.unit, path);
  if (band.value < 0) {
    const message = 'A negative guard band would widen the limits of the datasheet.';
    values.report(path, { rule: 'wrong-type', message, fix: 'Write a positive one.' });
  }
  if (!(inset >= 0)) return span;
  return {
    min: min === undefined ? min : addDecimal(min, inset),
    max: max === undefined ? max : addDecimal(max, -inset),
  };
}
