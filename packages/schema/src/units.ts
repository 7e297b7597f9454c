/** A unit as `factor` × 10^`exponent` of its dimension's base. */
export interface Unit {
  dimension: string;
  exponent: number;
  factor: number;
}

const PREFIXES: Record<string, number> = { p: -12, n: -9, u: -6, µ: -6, μ: -6, m: -3, k: 3, M: 6, G: 9 };
const PREFIXABLE = 'V A Ω W Hz s F H S g m Pa bar N Nm J C K T Wh Ah VA var lm lx L B bit bps Bd Vpp Vrms Arms';
const OHM_SPELLINGS = ['Ohm', 'ohm', 'Ohms', 'ohms', '\u2126'];
const PLAIN = '°C °F % ppm dB dBm dBc dBV rpm deg rad psi LSB';

function buildUnits(): Map<string, Unit> {
  const units = new Map<string, Unit>();
  const add = (symbol: string, dimension: string, exponent = 0, factor = 1): void => {
    units.set(symbol, { dimension, exponent, factor });
  };
  const addWithPrefixes = (symbol: string, dimension: string): void => {
    for (const [prefix, exponent] of Object.entries(PREFIXES)) add(prefix + symbol, dimension, exponent);
    add(symbol, dimension);
  };
  for (const symbol of PREFIXABLE.split(' ')) addWithPrefixes(symbol, symbol);
  for (const symbol of OHM_SPELLINGS) addWithPrefixes(symbol, 'Ω');
  for (const symbol of ['VDC', 'VAC', 'Vdc', 'Vac']) addWithPrefixes(symbol, 'V');
  for (const symbol of PLAIN.split(' ')) add(symbol, symbol);
  for (const symbol of ['degC', '\u2103']) add(symbol, '°C');
  for (const symbol of ['sec', 'second', 'seconds']) add(symbol, 's');
  for (const symbol of ['millisecond', 'milliseconds']) add(symbol, 's', -3);
  for (const symbol of ['min', 'minute', 'minutes']) add(symbol, 's', 0, 60);
  for (const symbol of ['h', 'hour', 'hours']) add(symbol, 's', 0, 3600);
  for (const [name, symbol] of Object.entries({ volt: 'V', amp: 'A', ampere: 'A', watt: 'W' })) {
    for (const word of [name, `${name}s`]) {
      add(word, symbol);
      add(`milli${word}`, symbol, -3);
      add(`micro${word}`, symbol, -6);
      add(`kilo${word}`, symbol, 3);
    }
  }
  add('°', 'deg');
  add('cm', 'm', -2);
  add('hPa', 'Pa', 2);
  return units;
}

const UNITS = buildUnits();

/** A unit from the table, or a ratio of two such as `mV/us`. */
export function knownUnit(symbol: string): Unit | undefined {
  const unit = UNITS.get(symbol);
  if (unit || !symbol.includes('/')) return unit;
  const [over, under, ...more] = symbol.split('/').map((part) => UNITS.get(part));
  if (!over || !under || more.length > 0) return undefined;
  return {
    dimension: `${over.dimension}/${under.dimension}`,
    exponent: over.exponent - under.exponent,
    factor: over.factor / under.factor,
  };
}

/** A symbol outside the table, such as `counts`, is a dimension of its own. */
export function unitOf(symbol: string): Unit {
  return knownUnit(symbol) ?? { dimension: symbol, exponent: 0, factor: 1 };
}

export function sameScale(a: Unit, b: Unit): boolean {
  return a.dimension === b.dimension && a.exponent === b.exponent && a.factor === b.factor;
}

const misspellings = new Map<string, Set<string>>();

/** Whether `word` looks like a slip for a multiple of `unit`, as `mv`, `KHz` and a lone `k` do. */
export function resemblesMultiple(word: string, unit: string): boolean {
  let words = misspellings.get(unit);
  if (!words) {
    const own = unitOf(unit);
    const multiples = [...UNITS].filter(([, other]) => other.dimension === own.dimension && !sameScale(other, own));
    words = new Set([...multiples.map(([symbol]) => symbol.toLowerCase()), ...(multiples.length ? ['k'] : [])]);
    misspellings.set(unit, words);
  }
  return words.has(word.toLowerCase());
}
