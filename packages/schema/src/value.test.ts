import { expect, test } from 'vitest';
import { rollUp } from './outcome.js';
import { formatValue, toValue } from './value.js';

const fault = {
  type: 'record',
  name: 'Fault',
  fields: { level: { type: 'integer', values: { info: 0, critical: 2 } }, volts: { type: 'number', unit: 'V' } },
};

function messages(type, input) {
  const problems = [];
  expect(toValue(type, input, problems)).toBeUndefined();
  return problems.map(({ message, fix }) => `${message} ${fix}`);
}

test('a record takes named values by name and numbers with units, and shows them so', () => {
  const value = toValue(fault, { level: 'critical', volts: '250 mV' }, []);
  expect(value).toEqual({ level: 2, volts: 0.25 });
  expect(formatValue(value, fault)).toBe('{level: critical, volts: 0.25 V}');
});

test('each field that does not fit is named with what was expected and what came', () => {
  expect(messages({ type: 'list', of: fault }, [{ level: 'critcal', extra: 1 }])).toEqual([
    '[0].level: expected one of info, critical, got "critcal". Did you mean "critical"?',
    '[0].volts: expected a number in V, got nothing. Give a number in V.',
    'Fault has no field "extra". Its fields are level, volts.',
  ]);
});

test.each([[Number.NaN], [Infinity], [null], [''], [true], [[1]], ['constructor']])('%j is no number', (input) => {
  expect(messages({ type: 'number' }, input)).toHaveLength(1);
});

test('a JSON number is no text, since 1.10 would have become 1.1', () => {
  expect(messages({ type: 'text' }, 1.1)[0]).toContain('in quotes');
});

test('outcomes roll up to the worst, and nothing at all is no pass', () => {
  expect(rollUp(['passed', 'failed', 'done'])).toBe('failed');
  expect(rollUp(['failed', 'error'])).toBe('error');
  expect(rollUp(['done', 'skipped'])).toBe('done');
  expect(rollUp([])).toBe('skipped');
});
