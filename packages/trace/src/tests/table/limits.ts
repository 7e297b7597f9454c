import { convert, isMistake, knownUnit, parseQuantity, quote } from '@benchchain/schema';
import type { LimitKey, Measure, ReadLine } from '../read.js';

/** Why a row's limits cannot be taken as they stand. */
export class BadLimit extends Error {}

/** A limit as its cell has it, and the unit of its column. */
export type WrittenLimits = Partial<Record<LimitKey, { text: string; unit: string | undefined }>>;

const PHRASES: [LimitKey[], string][] = [
  [['min', 'max'], 'between {min} and {max}'],
  [['nominal', 'tolerance'], '{nominal} within {tolerance}'],
  [['min'], 'at least {min}'],
  [['max'], 'at most {max}'],
  [['above'], 'above {above}'],
  [['below'], 'below {below}'],
];

/** A check on a typed number. Each limit keeps its own digits and unit. */
export function limitLine(quantity: string, written: WrittenLimits): ReadLine {
  if (written.tolerance && !written.nominal)
    throw new BadLimit('it has a tolerance with no nominal value, or one for each side; give a min and a max');
  const limits: Measure['limits'] = {};
  const values: Partial<Record<LimitKey, number>> = {};
  const parsed = Object.entries(written).map(([key, { text, unit }]) => {
    const bare = key === 'tolerance' ? text.replace(/^(±|\+\/-)\s*/, '') : text;
    const number = parseQuantity(bare);
    if (isMistake(number)) throw new BadLimit(`its ${key} ${quote(text)} is not a number`);
    // A lone prefix belongs to its column's unit: 10k under Ohm.
    const prefixed =
      unit &&
      /^[pnuµμmkMG]$/.test(number.unit) &&
      convert(1, number.unit, unit) === undefined &&
      knownUnit(number.unit + unit);
    return {
      key: key as LimitKey,
      digits: bare.slice(0, bare.length - number.unit.length).trim(),
      value: number.value,
      unit: prefixed ? number.unit + unit : number.unit || unit,
    };
  });
  const unit = parsed.find((limit) => limit.key !== 'tolerance' && limit.unit)?.unit;
  for (const { key, digits, value, unit: own = unit } of parsed) {
    const relative = key === 'tolerance' && (own === '%' || own === 'ppm');
    values[key] = relative ? value : convert(value, own ?? '', unit ?? '');
    if (values[key] === undefined)
      throw new BadLimit(`its ${key} is in ${own}, and the rest ${unit ? `in ${unit}` : 'has no unit'}`);
    limits[key] = own ? `${digits} ${own}` : digits;
  }
  const { min = Number.NaN, max = Number.NaN, tolerance = 0 } = values;
  if (min > max) throw new BadLimit(`its min ${limits.min} is above its max ${limits.max}`);
  if (tolerance < 0) throw new BadLimit(`its tolerance ${limits.tolerance} is negative`);
  const left = new Set(Object.keys(limits));
  const phrase = PHRASES.filter(([keys]) => keys.every((key) => left.has(key)) && keys.every((key) => left.delete(key)))
    .map(([, words]) => words)
    .join(' and ');
  const text = `${quantity} is ${phrase.replace(/\{(\w+)\}/g, (_, key: LimitKey) => limits[key] as string)}`;
  return { kind: 'check', text, template: `${quantity} is ${phrase}`, measure: { quantity, unit, limits } };
}

const VALUE = String.raw`([-+]?\d+(?:[.,]\d+)*(?: ?[^\s\d.,±+<>=()~-]+)?)`;
const FORMS: [RegExp, LimitKey[]][] = [
  [new RegExp(String.raw`^${VALUE} ?(?:±|\+/-) ?${VALUE}$`), ['nominal', 'tolerance']],
  [new RegExp(String.raw`^${VALUE}(?: to | - | ?(?:–|~|\.{2,3}|…) ?)${VALUE}$`), ['min', 'max']],
  [new RegExp(`^(?:>=|≥) ?${VALUE}$`), ['min']],
  [new RegExp(`^(?:<=|≤) ?${VALUE}$`), ['max']],
  [new RegExp(String.raw`^min\.? ${VALUE}$`, 'i'), ['min']],
  [new RegExp(String.raw`^max\.? ${VALUE}$|^${VALUE} max\.?$`, 'i'), ['max']],
  [new RegExp(`^> ?${VALUE}$`), ['above']],
  [new RegExp(`^< ?${VALUE}$`), ['below']],
];

/** The limits of an expected result that is nothing but a limit, such as `3.3 V ± 2%` or `< 10 mA`. */
export function limitsInText(text: string): [LimitKey, string][] | undefined {
  for (const [form, keys] of FORMS) {
    const match = form.exec(text);
    if (match) return keys.map((key, index) => [key, match.slice(1).filter(Boolean)[index] as string]);
  }
  return undefined;
}
