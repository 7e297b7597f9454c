import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../../../../../test/support/property.js';
import { fromWords, toWords } from './registers.js';

const RANGES = { int16: [-(2 ** 15), 2 ** 15 - 1], uint32: [0, 2 ** 32 - 1], int64: [-(2 ** 50), 2 ** 50] };

test.each(Object.entries(RANGES))(
  'any list of %s comes back as it was written, in either word order',
  (type, [min, max]) => {
    const values = fc.array(fc.bigInt({ min: BigInt(min), max: BigInt(max) }).map(Number), { minLength: 1 });
    holds(
      fc.property(values, fc.constantFrom('high_first', 'low_first'), (written, word_order) => {
        expect(fromWords(toWords(written, { type, word_order }), { type, word_order })).toEqual(written);
      }),
    );
  },
);

test('a bit field changes only its own bits', () => {
  holds(
    fc.property(fc.nat(0xffff), fc.nat(12), fc.nat(15), (held, bit, field) => {
      const [word] = toWords([field], { bit, bits: 4 }, held);
      expect([(word >> bit) & 15, word & ~(15 << bit)]).toEqual([field, held & ~(15 << bit)]);
    }),
  );
});
