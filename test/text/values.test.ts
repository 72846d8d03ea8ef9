import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findAmounts,
  parseAmount,
  readDecimal,
  readMoney,
  settleDecimalMark,
} from '../../src/text/amounts.js';
import { readCurrency, settleCurrency } from '../../src/text/currencies.js';
import { findDates, parseDate, readDate, settleDateOrder } from '../../src/text/dates.js';

describe('amounts', () => {
  test.each([
    ['1,234.50', '1234.50'],
    ['1.234,50', '1234.50'],
    ['1 234,50', '1234.50'],
    ['1\u202f234,50 €', '1234.50'],
    ["CHF 1'234.50", '1234.50'],
    ['1,23,456.00', '123456.00'],
    ['45.10-', '-45.10'],
    ['(£1,200.00)', '-1200.00'],
    ['$ (3.20)', '-3.20'],
    ['−7,5', '-7.5'],
    ['- 26.00', '-26.00'],
    ['100,-', '100'],
    ['.5', '0.5'],
    ['0,125', '0.125'],
    ['1.234.567', '1234567'],
    ['-0.00', '0.00'],
  ])('%s is %s', (text, decimal) => expect(readDecimal(parseAmount(text)!)).toBe(decimal));

  test.each(['12.03.2024', '1,2,3', '12 34', '-5-', '(5', '12C', 'A12', '1e5', '20%', ''])(
    '%s is no amount',
    (text) => {
      expect(parseAmount(text)).toBeUndefined();
    },
  );

  test('one separator before three digits has no value until other amounts show the mark', () => {
    const open = parseAmount('1.234')!;
    const markOf = (...texts: string[]) => settleDecimalMark(texts.map((text) => parseAmount(text)!));
    expect(readDecimal(open, markOf('1.234', '12'))).toBeUndefined();
    expect(readDecimal(open, markOf('5,20'))).toBe('1234');
    expect(readDecimal(open, markOf('5.20'))).toBe('1.234');
    expect(markOf('5.20', '5,20')).toBeUndefined();
    expect(readMoney(open, 'EUR', '.')).toBeUndefined();
  });

  test('DR and CR are reported and not applied', () => {
    expect(parseAmount('12.00 DR')).toMatchObject({ side: 'debit', negative: false });
    expect(parseAmount('12,00 H')).toMatchObject({ side: 'credit', negative: false });
  });

  test('in running text, signs and currencies go to their own number, and dates and codes are passed over', () => {
    const text = 'INV-12 of 12/03/2024 10:30: 2 $5.00 (1 234,56 €) less -3.00 EUR';
    expect(findAmounts(text).map(({ start, end }) => text.slice(start, end))).toEqual([
      '2',
      '$5.00',
      '(1 234,56 €)',
      '-3.00 EUR',
    ]);
  });

  test('any amount reads back exactly in each way of writing it', () => {
    const styles = fc.constantFrom([',', '.'], ['.', ','], [' ', ','], ["'", '.'], ['', '.']);
    const property = fc.property(fc.integer({ min: 1, max: 2 ** 50 }), styles, (minor, [group, mark]) => {
      const digits = String(minor).padStart(3, '0');
      const text = `${digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, group)}${mark}${digits.slice(-2)}`;
      expect(readMoney(parseAmount(text)!, 'EUR')?.minor).toBe(minor);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('dates', () => {
  test.each([
    '2024-03-15',
    '2024/3/15',
    '15/03/2024',
    '03/15/24',
    '15.03.24',
    '20240315',
    '15032024',
    '15-Mar-24',
    '15MAR2024',
    'March 15th, 2024',
    'Fri, 15 Mar 2024 10:00:00',
    '15. März 2024',
    '15 mars 2024',
    '15 de marzo de 2024',
    '2024-03-15T23:59:00+01:00',
    '3/15/2024 2:18:41 PM',
  ])('%s', (text) => expect(readDate(parseDate(text)!)).toBe('2024-03-15'));

  test.each(['31/02/2024', 'Feb-12', '1111/11/11', '01.23.45.67.89', '12 Main 2024'])(
    '%s is no date',
    (text) => {
      expect(parseDate(text)).toBeUndefined();
    },
  );

  test('the order comes from the other dates, or there is no value', () => {
    const first = (...texts: string[]) => {
      const dates = texts.map((text) => parseDate(text)!);
      return readDate(dates[0]!, settleDateOrder(dates));
    };
    expect(first('03/04/2024', '05/04/2024')).toBeUndefined();
    expect(first('03/04/2024', '25/04/2024')).toBe('2024-04-03');
    expect(first('03/04/2024', '04/25/2024')).toBe('2024-03-04');
    expect(first('03/04/2024', '25/04/2024', '04/25/2024')).toBeUndefined();
    expect(first('03.04.2024')).toBe('2024-04-03');
    expect(first('19-03-05', '19-03-08', '19-03-21')).toBe('2019-03-05');
  });

  test('are found in running text, also both ends of a period', () => {
    const days = findDates('le 1er février 2016, 13/02/2020-15/02/2020').map((date) => readDate(date));
    expect(days).toEqual(['2016-02-01', '2020-02-13', '2020-02-15']);
  });
});

test('a bare dollar yields to a named one, and a shared sign names no currency', () => {
  expect(settleCurrency(['$', '$', 'CAD'])).toBe('CAD');
  expect(settleCurrency(['$'])).toBe('USD');
  expect(settleCurrency(['€', '£'])).toBeUndefined();
  expect(readCurrency('kr')).toBeUndefined();
});

describe('amounts by their currency', () => {
  test.each([
    ['1.250', 'KWD', 1250],
    ['250.000', 'BHD', 250000],
    ['1,250.500', 'KWD', 1250500],
    ['1,250', 'TND', 1250],
    ['1,250', 'KWD', undefined],
    ['250,000', 'JPY', 250000],
    ['12.500', 'CLP', 12500],
    ['4’300.–', 'CHF', 430000],
    ['75,—', 'EUR', 7500],
    ['-8.−', 'CHF', -800],
  ])('reads %s in %s', (text, currency, minor) => {
    expect(readMoney(parseAmount(text)!, currency)?.minor).toBe(minor);
    expect(readMoney(findAmounts(`Total ${text} due`)[0]!, currency)?.minor).toBe(minor);
  });
});

test.each(['<2025-03-04 Tue>', '[2025-03-04 Tue 09:30]', '4 March 2025 (Tuesday)', '2025/03/04(火)'])(
  'reads the day in %s',
  (cell) => expect(readDate(parseDate(cell)!)).toBe('2025-03-04'),
);
