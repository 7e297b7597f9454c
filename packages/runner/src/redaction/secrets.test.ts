import { expect, test } from 'vitest';
import { Secrets } from './secrets.js';

test.each([
  ['hunter22 and hunter2hunter2', '[redacted] and [redacted][redacted]'],
  ['8642, 18642, 86421, 1.8642 and x8642', '[redacted], 18642, 86421, 1.8642 and x[redacted]'],
  ['got "a\\"b(c" for a"b(c', 'got "[redacted]" for [redacted]'],
  ['abc is too short, and so is hunter', 'abc is too short, and so is hunter'],
])('strikes secrets out of %s', (text, shown) => {
  const secrets = new Secrets();
  secrets.add(['hunter2', 'hunter22', { pin: 8642 }, 'a"b(c', 'abc']);
  expect(secrets.strike(text)).toBe(shown);
});

test('takes as many secrets as a long run reads', () => {
  const secrets = new Secrets();
  secrets.add(Array.from({ length: 30_000 }, (_, index) => 100_000.5 + index));
  expect(secrets.strike('read 129999.5 and 130000.5')).toBe('read [redacted] and 130000.5');
});
