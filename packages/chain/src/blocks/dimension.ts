import { unitOf } from '@benchchain/schema';

/** The power of each base unit. A unit that is not derived below, such as °C or counts, is a base of its own. */
export type Dimension = Readonly<Record<string, number>>;

/** A unit as a multiple of its dimension's base units. */
export interface Measure {
  dimension: Dimension;
  scale: number;
}

/** Where two have the same dimension, the first names a result. */
const DERIVED = new Map<string, [Dimension, scale?: number]>([
  ['W', [{ V: 1, A: 1 }]],
  ['Ω', [{ V: 1, A: -1 }]],
  ['S', [{ V: -1, A: 1 }]],
  ['Hz', [{ s: -1 }]],
  ['C', [{ A: 1, s: 1 }]],
  ['F', [{ V: -1, A: 1, s: 1 }]],
  ['H', [{ V: 1, A: -1, s: 1 }]],
  ['J', [{ V: 1, A: 1, s: 1 }]],
  ['VA', [{ V: 1, A: 1 }]],
  ['Wh', [{ V: 1, A: 1, s: 1 }, 3600]],
  ['Ah', [{ A: 1, s: 1 }, 3600]],
  ['bps', [{ bit: 1, s: -1 }]],
  ['%', [{}, 0.01]],
  ['ppm', [{}, 1e-6]],
]);

/** `a` × `b` to the given power. */
export function combine(a: Dimension, b: Dimension, power: number): Dimension {
  const powers = new Map(Object.entries(a));
  for (const [base, own] of Object.entries(b)) powers.set(base, (powers.get(base) ?? 0) + own * power);
  return Object.fromEntries([...powers].filter(([, total]) => total !== 0));
}

export function sameDimension(a: Dimension, b: Dimension): boolean {
  return Object.keys(combine(a, b, -1)).length === 0;
}

/** Reads a unit of a point, such as `mV/us`, or one that `unitFor` made, such as `V^2·s`. */
export function measureOf(unit: string | undefined): Measure {
  let dimension: Dimension = {};
  let scale = 1;
  for (const [, divider, symbol = '', written = '1'] of (unit ?? '').matchAll(/(\/?)([^·/^]+)(?:\^(-?[\d.]+))?/g)) {
    const power = Number(written) * (divider ? -1 : 1);
    const { dimension: base, exponent, factor } = unitOf(symbol);
    const [derived, size = 1] = DERIVED.get(base) ?? [{ [base]: 1 }];
    dimension = combine(dimension, derived, power);
    scale *= (factor * size * 10 ** exponent) ** power;
  }
  return { dimension, scale: Number(scale.toPrecision(15)) };
}

/** The unit of scale 1 for a dimension. */
export function unitFor(dimension: Dimension): string | undefined {
  for (const [symbol, [derived, scale]] of DERIVED) if (!scale && sameDimension(dimension, derived)) return symbol;
  const factors = Object.entries(dimension).sort(([, a], [, b]) => b - a);
  const written = factors.map(([base, power], index) => {
    if (index > 0 && power < 0) return `/${base}${power === -1 ? '' : `^${-power}`}`;
    return `${index > 0 ? '·' : ''}${base}${power === 1 ? '' : `^${power}`}`;
  });
  return written.join('') || undefined;
}

export function isPercentage(unit: string | undefined): boolean {
  return unit === '%' || unit === 'ppm';
}
