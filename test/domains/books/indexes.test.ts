import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quotedAmong, quotesNumber } from '../../../src/domains/books/derive/allocation.js';

// The index must answer as the plain search over everything does.
const options = { seed: 1, numRuns: 300 };

test('quoted numbers', () => {
  const text = fc
    .array(fc.constantFrom('INV', 'a', '-', ' ', '0', '12', '345', '2024'), { maxLength: 6 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(text, { minLength: 20 }), text, text, (numbers, start, end) => {
      const items = numbers.map((number) => ({ number }));
      const narrative = start + numbers[0] + end;
      expect(quotedAmong(items)(narrative)).toEqual(
        items.filter(({ number }) => quotesNumber(narrative, number)),
      );
    }),
    options,
  );
});
