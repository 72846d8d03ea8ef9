import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, daysBetween, isIsoDate, isoDate } from '../../src/model/dates.js';
import { Fraction } from '../../src/model/fraction.js';
import { formatMoney, moneyFromDecimal } from '../../src/model/money.js';
import { columnLetters } from '../../src/model/world.js';
import { foldWords } from '../../src/text/folding.js';
import { nameWords } from '../../src/text/legal-forms.js';

test('a fraction has one value, whether or not it is in lowest terms', () => {
  const [half, third] = [Fraction.parse('0.50'), new Fraction(-2_000_000n, -6_000_000n)];
  expect(half.compare(new Fraction(1n, 2n))).toBe(0);
  expect(half.plus(Fraction.parse('0.75')).toString()).toBe('1.25');
  expect(half.plus(third).times(new Fraction(6n)).toString()).toBe('5');
  expect(half.negated().inverse().toString()).toBe('-2');
});

test('money survives being written and read, in currencies of 0, 2 and 3 places', () => {
  const money = fc.record({ minor: fc.maxSafeInteger(), currency: fc.constantFrom('JPY', 'EUR', 'KWD') });
  fc.assert(
    fc.property(money, (given) => {
      expect(moneyFromDecimal(formatMoney(given), given.currency)).toEqual({ ...given });
    }),
    { seed: 1 },
  );
});

test.each(['1,234.50', '1.005', '1e3', '', '.5', '99999999999999999'])('%j is not taken as euros', (text) => {
  expect(moneyFromDecimal(text, 'EUR')).toBeUndefined();
});

test('dates follow the calendar', () => {
  expect(['2024-02-29', '2025-02-29', '2025-1-01'].map(isIsoDate)).toEqual([true, false, false]);
  expect(addDays('2025-03-29', 3)).toBe('2025-04-01');
  expect(daysBetween('2025-10-27', '2025-10-25')).toBe(-2);
});

test('words fold across accents, digit groups and legal forms', () => {
  expect(foldWords('Réglé 1.234,50')).toEqual(foldWords('REGLE 1,234.50'));
  expect(nameWords('Quill & Ink Co. Ltd')).toEqual(nameWords('quill and ink'));
  expect([0, 25, 26, 702].map(columnLetters)).toEqual(['A', 'Z', 'AA', 'AAA']);
});

test('knows the days of the calendar as Date does', () => {
  for (const year of [1900, 2000, 2023, 2024]) {
    for (let month = 0; month <= 13; month++) {
      for (let day = 0; day <= 32; day++) {
        const date = new Date(Date.UTC(year, month - 1, day));
        const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
        expect(isoDate(year, month, day)).toBe(exists ? date.toISOString().slice(0, 10) : undefined);
      }
    }
  }
  expect(isoDate(Number.NaN, 1, 1)).toBeUndefined();
});
