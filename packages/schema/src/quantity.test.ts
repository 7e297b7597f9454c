import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holds } from '../../../test/support/property.js';
import { addDecimal, convert, isMistake, parseDuration, parseNumberIn, parseQuantity, percentOf } from './quantity.js';

describe('reading a quantity', () => {
  test.each([
    ['3300 mV', 'V', 3.3],
    ['3300mV', 'V', 3.3],
    ['0.1 A', 'mA', 100],
    ['4.7 kOhm', 'Ω', 4700],
    ['1 M\u2126', 'ohm', 1e6],
    ['5 \u00b5A', 'uA', 5],
    ['\u221212 V', 'V', -12],
    ['\u20131 V', 'V', -1],
    ['4.0000E+03', undefined, 4000],
    ['0x1F', undefined, 31],
    ['1.5 min', 's', 90],
    ['2 V/us', 'mV/ms', 2e6],
    ['12 counts', 'counts', 12],
  ])('%s in %s is %d', (text, unit, value) => {
    expect(parseNumberIn(text, unit)).toBe(value);
  });

  test.each(['', '\r\n', ' ', 'NaN', 'Infinity', '1e999', '1 000', '1.2.3', '--1', '3\u20135', 'V'])(
    '%j is no number',
    (text) => {
      expect(parseQuantity(text)).toMatchObject({ rule: 'wrong-type' });
    },
  );

  test.each(['3,3', '3,3 V', '1,000'])('%j is refused for its comma', (text) => {
    expect(parseQuantity(text)).toMatchObject({ rule: 'decimal-comma', message: expect.stringContaining('comma') });
  });

  test.each([
    ['3 A', 'V'],
    ['3 mv', 'V'],
    ['300 K', '°C'],
    ['3 V', undefined],
    ['10k', 'Ω'],
  ])('%s is not in %s', (text, unit) => {
    expect(parseNumberIn(text, unit)).toMatchObject({ rule: 'wrong-dimension' });
  });

  test('a time needs its unit', () => {
    expect(parseDuration('1.5 s')).toBe(1500);
    expect(parseDuration('50')).toMatchObject({ message: expect.stringContaining('no unit') });
    expect(parseDuration('-1 s')).toMatchObject({ message: expect.stringContaining('negative') });
  });
});

test('limits are worked out in decimal', () => {
  expect(addDecimal(3.3, 0.3)).toBe(3.6);
  expect(addDecimal(3.3, percentOf(3.3, 2))).toBe(3.366);
  expect(percentOf(-12, 5)).toBe(0.6);
});

const PREFIXES = { p: -12, n: -9, u: -6, m: -3, '': 0, k: 3, M: 6, G: 9 };
const prefix = fc.constantFrom(...Object.keys(PREFIXES));

test('a change of prefix only moves the decimal point', () =>
  holds(
    fc.property(
      fc.integer({ min: 1, max: 1e9 }),
      fc.integer({ min: -6, max: 3 }),
      prefix,
      prefix,
      (digits, power, from, to) => {
        const converted = parseNumberIn(`${digits}e${power} ${from}V`, `${to}V`);
        expect(converted).toBe(Number(`${digits}e${power + PREFIXES[from] - PREFIXES[to]}`));
        expect(convert(converted, `${to}V`, `${from}V`)).toBe(Number(`${digits}e${power}`));
      },
    ),
  ));

test('any text gives a finite number or a mistake', () =>
  holds(
    fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[-+\d.,eExb ]{0,12}[mkVA%/]{0,4}$/)),
      (text) => {
        const result = parseNumberIn(text, 'V');
        expect(isMistake(result) || Number.isFinite(result)).toBe(true);
      },
    ),
    2000,
  ));
