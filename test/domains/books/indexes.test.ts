import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quotedAmong, quotesNumber } from '../../../src/domains/books/solvers/allocation.js';
import { learnFilingScheme } from '../../../src/domains/books/solvers/filing-scheme.js';
import { nearestByDay } from '../../../src/domains/books/solvers/nearest-day.js';
import { daysBetween } from '../../../src/model/dates.js';

// Each index must answer as the plain search over everything does.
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

test('the nearest day', () => {
  const day = fc.constantFrom('2025-01-01', '2025-01-03', '2025-01-05', '2025-02-01', undefined);
  fc.assert(
    fc.property(fc.array(fc.record({ day, taken: fc.boolean() })), day, (items, from) => {
      const away = (item) => (from && item.day ? Math.abs(daysBetween(from, item.day)) : 1e9);
      const isLeft = ({ taken }) => !taken;
      expect(nearestByDay(items, (item) => item.day)(from, isLeft)).toBe(
        items.filter(isLeft).sort((a, b) => away(a) - away(b))[0],
      );
    }),
    options,
  );
});

test('a filing scheme without some documents is the one learnt from the rest', () => {
  const drawn = fc.record({ party: fc.constantFrom('a', 'b', 'c'), astray: fc.nat(12), taken: fc.nat(3) });
  let answered = 0;
  fc.assert(
    fc.property(fc.array(drawn, { minLength: 4, maxLength: 40, size: 'max' }), (all) => {
      const filed = all.map(({ party, astray }, at) => ({
        id: `${at}`,
        kind: 'invoice',
        traits: { party },
        folder: astray === 5 ? 'x' : party,
      }));
      const taken = filed.filter((_, at) => all[at].taken === 0);
      const [quick, plain] = [
        learnFilingScheme(filed)(taken),
        learnFilingScheme(filed.filter((one) => !taken.includes(one)))([]),
      ];
      expect(taken.map(quick)).toEqual(taken.map(plain));
      answered += taken.filter(quick).length;
    }),
    options,
  );
  expect(answered).toBeGreaterThan(100);
});
