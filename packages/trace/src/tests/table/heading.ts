import { knownUnit, sameScale, unitOf } from '@benchchain/schema';
import { narrowed } from '../../files/text.js';

/** `expected` is a value with no tolerance, and `typical` is for information. */
export type Side = 'min' | 'max' | 'nominal' | 'tolerance' | 'expected' | 'typical';

/** A column's name taken apart: `gain_min_db` is the least gain, in dB. */
export interface Heading {
  quantity: string;
  side: Side | undefined;
  unit: string | undefined;
  /** The unit's letter case is lost and matters, as in `mv`. It is kept as a label that converts to nothing. */
  doubtful: boolean;
}

const SIDES: [Side, RegExp][] = [
  ['min', /^(min|minimum|lsl|ll|lower|low|lo)$/],
  ['max', /^(max|maximum|usl|ul|upper|high|hi)$/],
  ['nominal', /^(nominal|nom|target)$/],
  ['tolerance', /^([-+]?tol(erance)?|tol[-+]|±|\+\/-)$/],
  ['expected', /^(expected|expect)$/],
  ['typical', /^(typ|typical)$/],
];
/** These name a limit only alone or beside a word such as "limit": a "low side voltage" is none. */
const VAGUE = /^(lower|low|lo|upper|high|hi|target|ll|ul)$/;
const FILLER = /^(limits?|lim|spec|value|bound|allowed|±|\+\/-)$/;
const BRACKETED = /^(.*?)\s*(?:\(([^()]+)\)|\[([^[\]]+)\]| \/ ?(\S+)| in (\S+))$/;

export function parseHeading(written: string): Heading {
  const name = narrowed(written).replace(/^(.*?)\s*(\([^()]+\)|\[[^[\]]+\])\s+([\p{L} .]+)$/u, '$1 $3 $2');
  const [, rest = name, ...brackets] = BRACKETED.exec(name) ?? [];
  const bracketed = brackets
    .find(Boolean)
    ?.replace(/\s+/g, '')
    .replace(/^(±|\+\/-)/, '');
  // "Vout (min)" names a side, but "Time (min)" a unit.
  const sideInBrackets = bracketed && sideOf(bracketed.toLowerCase()) && !/time|duration|soak|dwell/i.test(rest);
  const spaced = (sideInBrackets ? `${rest} ${bracketed}` : rest)
    .replace(/\b([VIPRTF]\w*?)(min|max|nom|typ)\b/g, '$1 $2')
    .replace(/(?<=[a-z])(?=Min|Max|Nom|Tol|Lim)/g, ' ');
  const words = spaced.split(/[\s_]+|(?<=\p{L})[.:,-](?!\d)/u).filter(Boolean);
  const at = words.findIndex((word) => isSide(word.toLowerCase(), words));
  const last = words.length > 1 && at !== words.length - 1 ? words.at(-1) : undefined;
  const inBrackets = bracketed && !sideInBrackets ? bracketed : undefined;
  const caseless = name === name.toUpperCase() || (!inBrackets && name === name.toLowerCase());
  const suffix = !inBrackets && last && (at >= 0 || last.length > 1) ? unitFrom(last, caseless) : undefined;
  const unit = inBrackets ? (unitFrom(inBrackets, caseless) ?? { unit: inBrackets, doubtful: false }) : suffix;
  const named = words.slice(0, suffix ? -1 : undefined).map((word) => word.toLowerCase());
  return {
    quantity: named.filter((word, index) => at < 0 || (index !== at && !FILLER.test(word))).join(' '),
    side: sideOf(named[at] ?? ''),
    unit: unit?.unit,
    doubtful: unit?.doubtful ?? false,
  };
}

function sideOf(word: string): Side | undefined {
  return SIDES.find(([, pattern]) => pattern.test(word))?.[0];
}

function isSide(word: string, words: readonly string[]): boolean {
  if (!VAGUE.test(word)) return sideOf(word) !== undefined;
  return words.length === 1 || words.some((other) => FILLER.test(other.toLowerCase()));
}

/** A unit as written or, where its letter case cannot be trusted, the only unit that it can be. */
function unitFrom(word: string, caseless: boolean): { unit: string; doubtful: boolean } | undefined {
  if (/^(pct|percent)$/i.test(word)) return { unit: '%', doubtful: false };
  if (!caseless && knownUnit(word)) return { unit: word, doubtful: false };
  if (word.length > 6) return undefined;
  const spellings = [...word].reduce(
    (all, letter) => all.flatMap((start) => [start + letter.toLowerCase(), start + letter.toUpperCase()]),
    [''],
  );
  const [first, ...others] = spellings.filter((spelling) => knownUnit(spelling));
  if (first === undefined) return undefined;
  if (others.every((other) => sameScale(unitOf(other), unitOf(first)))) return { unit: first, doubtful: false };
  // Nobody means megaseconds by `ms`, but `mohm` is as often mega as milli.
  const lower = word.toLowerCase();
  return lower.includes('ohm')
    ? { unit: word.toUpperCase(), doubtful: true }
    : { unit: lower, doubtful: lower !== first };
}
