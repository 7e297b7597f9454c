import {
  didYouMean,
  formatQuantity,
  isMistake,
  isNumberType,
  isRecord,
  knownUnit,
  LIMITS,
  type Literal,
  type Mistake,
  type NumberType,
  own,
  type Path,
  type Problem,
  parseDuration,
  parseQuantity,
  type Quantity,
  quote,
  resemblesMultiple,
  sameScale,
  toValue,
  unitOf,
  type Value,
  type ValueType,
  valueIn,
} from '@benchchain/schema';
import { escapePattern, patternFault } from '../pattern.js';
import { fillParameters, parametersIn } from '../sentences/template.js';
import { unitsIn, type Wording } from './wording.js';

/**
 * Works out the values in a step's `does` from one line's arguments, and gathers what is wrong with them.
 * Without arguments it examines the step alone. A value that is wrong or not yet known comes back as NaN or undefined.
 */
export class Values {
  readonly problems: Problem[] = [];

  constructor(
    private readonly wording: Wording,
    private readonly given: readonly string[] | undefined,
  ) {}

  report(path: Path, { rule, message, fix }: Mistake): undefined {
    this.problems.push({ rule, path: ['does', ...path], message, fix });
    return undefined;
  }

  text(written: string, path: Path): string | undefined {
    if (!written.includes('{')) return written;
    if (this.given)
      return this.given[this.#wholeParameter(written)] ?? fillParameters(written, (name) => this.#of(name));
    for (const name of parametersIn(written)) {
      if (this.wording.parameters.includes(name)) continue;
      this.report(path, {
        rule: 'braces-left',
        message: `{${name}} in ${quote(written)} is no parameter of the sentence, so it would stay in braces.`,
        fix: didYouMean(name, this.wording.parameters, `Add {${name}} to the sentence, or write the value in.`),
      });
    }
    return parametersIn(written).length > 0 ? undefined : written;
  }

  /** For a value that has no type yet: a bare number keeps the unit that the sentence writes after it. */
  withUnit(written: string, path: Path): string | undefined {
    const text = this.text(written, path);
    const word = this.wording.following[this.#wholeParameter(written)];
    const quantity = text && word && knownUnit(word) ? parseQuantity(text) : undefined;
    if (!quantity || isMistake(quantity)) return text;
    const given = this.quantity(written, undefined, path, true);
    return given && formatQuantity(given.value, given.unit);
  }

  /** A parameter that is the whole pattern is a regular expression; one inside a pattern is plain text. */
  pattern(written: string, path: Path): string | undefined {
    if (!this.given && parametersIn(written).some((name) => this.wording.parameters.includes(name))) return undefined;
    const pattern =
      this.given?.[this.#wholeParameter(written)] ??
      fillParameters(written, (name) => {
        const value = this.#of(name);
        return value && escapePattern(value);
      });
    const fault = pattern === '' ? 'it is empty, and so matches anything' : patternFault(pattern);
    if (!fault) return pattern;
    const message = `${quote(pattern)} is not a usable regular expression: ${fault}.`;
    return this.report(path, {
      rule: 'bad-pattern',
      message,
      fix: 'Write one without look-around or back-references.',
    });
  }

  /** A number with the unit it was given, by itself or by the sentence. Only a tolerance is `twoSided`, as ±5 is. */
  quantity(written: string, unit: string | undefined, path: Path, twoSided = false): Quantity | undefined {
    const text = this.text(written, path);
    if (text === undefined) return undefined;
    const unsigned = text.charCodeAt(0) > 57 || text[1] === '/' ? text.replace(/^(±|\+\/-)\s*/, '') : text;
    if (unsigned !== text && !twoSided) {
      const message = `${quote(text)} has two sides, and only one of them would be used here.`;
      return this.report(path, { rule: 'wrong-type', message, fix: 'Use nominal and tolerance, or min and max.' });
    }
    const quantity = parseQuantity(unsigned);
    if (isMistake(quantity)) return this.report(path, quantity);
    const result = this.#withSentenceUnit(quantity, written, unit);
    return isMistake(result) ? this.report(path, result) : result;
  }

  number(written: string, type: NumberType, path: Path): number {
    if (type.values) {
      const text = this.text(written, path);
      if (text === undefined) return Number.NaN;
      if (own(type.values, text) !== undefined || isMistake(parseQuantity(text))) {
        return (this.#typed(type, text, path) as number | undefined) ?? Number.NaN;
      }
    }
    return this.inUnit(this.quantity(written, type.unit, path), type.unit, path);
  }

  inUnit(quantity: Quantity | undefined, unit: string | undefined, path: Path): number {
    if (!quantity) return Number.NaN;
    const result = this.#bareNumberMistake(quantity, unit) ?? valueIn(quantity, unit);
    return isMistake(result) ? (this.report(path, result) ?? Number.NaN) : result;
  }

  milliseconds(written: string, path: Path): number {
    const quantity = this.quantity(written, 'ms', path);
    if (!quantity) return Number.NaN;
    const time = parseDuration(formatQuantity(quantity.value, quantity.unit));
    if (isMistake(time)) return this.report(path, time) ?? Number.NaN;
    if (time <= LIMITS.waitMs) return time;
    const message = `${formatQuantity(quantity.value, quantity.unit)} is longer than the limit of 7 days.`;
    return this.report(path, { rule: 'wrong-type', message, fix: 'Write a shorter time.' }) ?? Number.NaN;
  }

  value(written: Literal, type: ValueType, path: Path): Value | undefined {
    if (typeof written === 'string' && isNumberType(type)) {
      const number = this.number(written, type, path);
      if (Number.isNaN(number)) return undefined;
      return type.type === 'number' ? number : this.#typed(type, number, path);
    }
    if (type.type === 'record' && isRecord(written)) {
      const fields = Object.entries(written).map(([name, item]) => {
        const field = own(type.fields, name);
        return [name, field ? this.value(item, field, [...path, name]) : item] as const;
      });
      return fields.some(([, item]) => item === undefined)
        ? undefined
        : this.#typed(type, Object.fromEntries(fields), path);
    }
    if (type.type === 'list' && Array.isArray(written)) {
      const items = written.map((item, index) => this.value(item, type.of, [...path, index]));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    const input = typeof written === 'string' ? this.text(written, path) : written;
    return input === undefined ? undefined : this.#typed(type, input, path);
  }

  #typed(type: ValueType, input: unknown, path: Path): Value | undefined {
    const problems: Problem[] = [];
    const value = toValue(type, input, problems);
    for (const problem of problems) this.report([...path, ...problem.path], problem);
    return value;
  }

  #of(name: string): string | undefined {
    return this.given?.[this.wording.parameters.indexOf(name)];
  }

  /** The position of the parameter that `written` consists of, or -1. */
  #wholeParameter(written: string): number {
    const braced = written[0] === '{' && written[written.length - 1] === '}';
    return braced ? this.wording.parameters.indexOf(written.slice(1, -1)) : -1;
  }

  #withSentenceUnit(quantity: Quantity, written: string, unit: string | undefined): Quantity | Mistake {
    const whole = this.#wholeParameter(written);
    const position = whole >= 0 ? whole : this.wording.parameters.indexOf(parametersIn(written)[0] ?? '');
    const word = this.wording.following[position];
    if (word === undefined) return quantity;
    if (word !== unit && !knownUnit(word)) {
      if (quantity.unit !== '' || !unit || !resemblesMultiple(word, unit)) return quantity;
      const message = `${quote(word)} after ${quantity.value} looks like a unit, but is none.`;
      return { rule: 'unit-mismatch', message, fix: `Spell it as a multiple of ${unit}; letter case counts.` };
    }
    if (quantity.unit === '') return { value: quantity.value, unit: word };
    if (whole >= 0 && this.wording.touching[position]) return { value: quantity.value, unit: quantity.unit + word };
    if (sameScale(unitOf(quantity.unit), unitOf(word))) return quantity;
    return {
      rule: 'unit-mismatch',
      message: `The value is ${formatQuantity(quantity.value, quantity.unit)}, but the sentence puts ${word} after it.`,
      fix: `Write a bare number in ${word}.`,
    };
  }

  /** "Between 3250 and 3350 mV" must not quietly give a lower limit of 3250 V. */
  #bareNumberMistake(quantity: Quantity, unit: string | undefined): Mistake | undefined {
    if (quantity.unit !== '' || !unit || quantity.value === 0) return undefined;
    const pointUnit = unitOf(unit);
    const isOther = (symbol: string): boolean => {
      const named = unitOf(symbol);
      return symbol !== unit && named.dimension === pointUnit.dimension && !sameScale(named, pointUnit);
    };
    let other = this.wording.units.find(isOther);
    for (const value of this.given ?? []) if (!/^[\d.-]*$/.test(value)) other ??= unitsIn(value).find(isOther);
    if (other === undefined) return undefined;
    return {
      rule: 'unit-mismatch',
      message: `${quantity.value} has no unit and would be taken in ${unit}, but the sentence names ${other}.`,
      fix: `Write ${quantity.value} ${other} or ${quantity.value} ${unit}.`,
    };
  }
}
