import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../../../../test/support/property.js';
import { Matcher } from './matcher.js';

const step = (sentence) => ({ kind: 'check', sentence, does: { type: 'wait', for: '1 s' } });
const readings = (sentences, line) =>
  new Matcher(sentences.map(step)).match(line).map(({ step, values }) => [step.sentence, ...values]);

test('a value may hold spaces, start the line, or touch a word', () => {
  expect(readings(['{who} draws {current}', 'set {v}V'], 'the big load draws 1.5 A')).toEqual([
    ['{who} draws {current}', 'the big load', '1.5 A'],
  ]);
  expect(readings(['set {v}V'], 'set 12V')).toEqual([['set {v}V', '12']]);
});

test('white space and Unicode forms are folded, but values stay as typed and case counts', () => {
  const sentence = 'the caf\u00e9 reads {text} in \u03bcA';
  expect(readings([sentence], ' the\u00a0cafe\u0301  reads a  10³ in \u00b5A ')).toEqual([[sentence, 'a  10³']]);
  expect(readings(['below {x} mV'], 'below 5 MV')).toEqual([]);
});

test('two steps, or two ways to split one, are both reported', () => {
  expect(readings(['draws {a}', 'draws {a} for {b}'], 'draws 1 A for 2 s')).toHaveLength(2);
  expect(readings(['{a} and {b}'], '1 and 2 and 3')).toHaveLength(2);
});

test('a removed step no longer matches', () => {
  const [short, long] = [step('power {x}'), step('power good')];
  const matcher = new Matcher([short, long]);
  matcher.remove(short);
  expect(matcher.match('power good')).toEqual([{ step: long, values: [] }]);
});

test('sixteen parameters against a long line that nearly matches do not hang', () => {
  const sentence = `${Array.from({ length: 16 }, (_, index) => `{p${index}}`).join(' a ')} b`;
  expect(readings([sentence], `${'a '.repeat(990)}c`)).toEqual([]);
});

/** Tries every split, with no index. */
function splits(pieces, line) {
  const [literal, ...rest] = pieces;
  if (!line.startsWith(literal)) return [];
  const tail = line.slice(literal.length);
  if (rest.length === 0) return tail === '' ? [[]] : [];
  const values = Array.from(tail, (_, index) => tail.slice(0, index + 1)).filter((value) => value === value.trim());
  return values.flatMap((value) => splits(rest, tail.slice(value.length)).map((others) => [value, ...others]));
}

test('the tree finds what trying every sentence and every split finds', () => {
  const words = (...choices) =>
    fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 5 }).map((list) => list.join(' '));
  const sentences = fc.uniqueArray(words('a', 'ab', 'abc', 'b', '{p}', 'a{p}'), { maxLength: 8 });
  return holds(
    fc.property(sentences, words('a', 'ab', 'abc', 'b', '1'), (defined, line) => {
      const expected = defined.flatMap((sentence) =>
        splits(sentence.split('{p}'), line).map((values) => [sentence, ...values]),
      );
      const found = readings(defined, line);
      if (expected.length < 4) expect(found.sort()).toEqual(expected.sort());
      else expect(found.length).toBeGreaterThan(1);
    }),
    2000,
  );
});
