import { describe, expect, it } from 'vitest';
import { findDates, parseDate } from '../../src/text/dates.js';
import { plain, read } from '../domains/books/extract/papers/build.js';

const found = (text: string) =>
  findDates(text).map(({ since, readings }) => [since, readings.dmy].filter(Boolean).join('..'));

it.each([
  ['March 14, 15 2021', '2021-03-14..2021-03-15'],
  ['March 14,15/2021', '2021-03-14..2021-03-15'],
  ['Mar. 14, 15 /2021', '2021-03-14..2021-03-15'],
  ['March 14-16, 2021', '2021-03-14..2021-03-16'],
  ['March 14th & 15th, 2021', '2021-03-14..2021-03-15'],
  ['March 3, 10, and 17, 2021', '2021-03-03..2021-03-17'],
  ["March 14–15 '21", '2021-03-14..2021-03-15'],
  ['March 24-25, 21', '2021-03-24..2021-03-25'],
  ['14-15 March 2021', '2021-03-14..2021-03-15'],
  ['14/15 March 21', '2021-03-14..2021-03-15'],
  ['14th and 15th of March 2021', '2021-03-14..2021-03-15'],
  ['du 1er au 15 mars 2021', '2021-03-01..2021-03-15'],
  ['14./15. März 2021', '2021-03-14..2021-03-15'],
  ['14.-15.03.2021', '2021-03-14..2021-03-15'],
  ['14-15/03/2021', '2021-03-14..2021-03-15'],
  ['March 30 - April 2, 2021', '2021-03-30..2021-04-02'],
  ['30 March-02 April 2021', '2021-03-30..2021-04-02'],
  ['28 Dec to 3 Jan 2022', '2021-12-28..2022-01-03'],
])('reads %s as its first and last day', (text, days) => {
  expect(found(`Held on ${text} at the hall`)).toEqual([days]);
  expect(parseDate(text)).toBeUndefined();
});

it.each([
  'March 14, 15',
  'March 14-16',
  'March 14, 15, 16',
  '14 March, 15 April',
  '14 March 10 am',
  '14 mars 10h30',
  'March 14, 21st',
  '14 March 20% off',
])('takes no year from %s', (text) => expect(found(text)).toEqual([]));

it.each([
  ['Mar-14-21', '2021-03-14'],
  ['March 14, 21', '2021-03-14'],
  ["March 20, '21", '2021-03-20'],
  ['14 Mar 21 15 Mar 21', '2021-03-14'],
  ['14-Mar-21 May Fair tickets', '2021-03-14'],
  ['Copies: 3, 14 March 2021', '2021-03-14'],
  ['No. 7 - 14 March 2021', '2021-03-14'],
  ['KT-7 - 14 March 2021', '2021-03-14'],
  ['2 hinges 14-Mar-21', '2021-03-14'],
  ['14 th March 2021', '2021-03-14'],
  ['March 14 /2021', '2021-03-14'],
])('still reads one day in %s', (text, day) => expect(found(text)[0]).toBe(day));

it('reads a short year in a cell, where no list of days would stand', () => {
  expect(parseDate('March 20, 21')?.readings.dmy).toBe('2021-03-20');
});

describe("a paper's date", () => {
  const dated = (lines: string) =>
    read(
      plain(
        `Brindle Tools Ltd\nINVOICE\nInvoice No: A-17\n${lines}\nBill to: Harrowgate Ltd\nTotal  £120.00`,
      ),
    ).records[0];

  it('is the first of the days of an event, and keeps the last', () => {
    expect(dated('Date: March 14, 15 2021').date).toMatchObject({
      value: '2021-03-14',
      through: '2021-03-15',
    });
  });

  it.each([
    'Date: 1-31 March 2021',
    'Date: 1 March 2021 to 31 March 2021',
    'Billing date: March 1, 2021 – March 31, 2021',
    'Période de facturation: 14/03/2021',
    'Next invoice date: 14 April 2021',
    'Deadline date: 14 April 2021',
  ])('is not taken from "%s"', (line) => expect(dated(line).date).toBeUndefined());

  it('is confirmed where the terms lead from it to the due date', () => {
    const withTerms = (days: number) =>
      dated(`Date: 14 March 2021\nDue date: 13 April 2021\nPayable within ${days} days`).date.confirmedBy;
    expect([withTerms(30), withTerms(14)]).toEqual([['sums'], []]);
  });

  it('is the one day that two spellings share', () => {
    expect(dated('Date: 21/03/14\nDate: 03/14/2021').date.value).toBe('2021-03-14');
  });
});

it.each([
  ['10fed o Chwefror 2021', '2021-02-10'],
  ['21AIN O FEHEFIN 2021', '2021-06-21'],
  ['3 października 2021', '2021-10-03'],
  ['3. maaliskuuta 2021', '2021-03-03'],
  ['3 марта 2021', '2021-03-03'],
  ['12 Mart 2021', '2021-03-12'],
  ['Corner Mart 12, 2021', undefined],
  ['3 listopada 2021', undefined],
])('reads the month of %s', (text, day) => expect(found(text)[0]).toBe(day));
