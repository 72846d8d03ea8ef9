import { describe, expect, test } from 'vitest';
import { extractBooks } from '../../../../../src/domains/books/extract/books/index.js';
import { followCarriedBalances } from '../../../../../src/domains/books/extract/revisions/carried-balances.js';
import { matchOtherBooks } from '../../../../../src/domains/books/extract/revisions/other-books.js';
import { settlePeriods } from '../../../../../src/domains/books/extract/revisions/periods.js';
import { formatMoney } from '../../../../../src/model/money.js';
import { readDocuments } from '../../../../../src/read/index.js';
import { lines } from './support.js';

const documentOf = async (text: string) => (await readDocuments(Buffer.from(text)))[0];
const linesOf = ({ records }) =>
  records.flatMap(({ type, date, amount }) =>
    type === 'statement' ? [] : `${date.value} ${formatMoney(amount.value)}`,
  );

/** The extractions that a revision changes, by path. */
async function revised(revision, files: Record<string, string>) {
  const estate = await Promise.all(
    Object.entries(files).map(async ([path, text]) => {
      const document = await documentOf(text);
      const extraction = extractBooks(document);
      return {
        ...{ path, hash: path, format: document.format, kind: extraction.kind },
        document: () => structuredClone(document),
        readings: () => extraction.tables,
        extraction: () => structuredClone(extraction),
      };
    }),
  );
  return Object.fromEntries([...revision(estate)].map(({ of, extraction }) => [of.path, extraction]));
}

const MOVED = ['2025-03-04 48.50', '2025-04-05 -12.00', '2025-06-07 19.20', '2025-06-09 -3.00'];
const BANK = lines(
  'Date,Details,Amount,Balance',
  '2025-03-04,Credit,48.50,48.50',
  '2025-04-05,Card,-12.00,36.50',
  '2025-06-07,Credit,19.20,55.70',
  '2025-06-10,Card,-3.00,52.70',
);
const rows = (header: string, ...values: string[]) =>
  lines(header, ...values.map((value, at) => `${MOVED[at].slice(0, 10)},Item ${'abcd'[at]},${value}`));

describe('a table takes the reading that matches another book', () => {
  test.each([
    [
      'its amount column',
      rows('Date,Details,Amount,Credited', '50.00,48.50', '-12.00,-12.00', '20.00,19.20', '-2.90,-3.00'),
    ],
    ['which column is money in', rows('Siku,Habari,Moja,Mbili', ',48.50', '12.00,', ',19.20', '3.00,')],
    ['which mark is money out', rows('Date,Details,Amount,X/Y', '48.50,X', '12.00,Y', '19.20,X', '3.00,Y')],
    ['its signs', rows('Date,Details,Amount', '-48.50', '12.00', '-19.20', '3.00')],
    [
      'its date order',
      lines(
        'Date,Details,Amount',
        '03/04/2025,Dues,48.50',
        '04/05/2025,Rope,-12.00',
        '06/07/2025,Hire,19.20',
        '06/09/2025,Tar,-3.00',
      ),
    ],
  ])('for %s', async (_, table) => {
    const changed = await revised(matchOtherBooks, { 'bank.csv': BANK, 'own.csv': table });
    expect(Object.keys(changed)).toEqual(['own.csv']);
    expect(linesOf(changed['own.csv'])).toEqual(MOVED);
  });

  test('and stays as it is where none does', async () => {
    const table = rows(
      'Date,Details,Amount,Credited',
      '5.00,48.50',
      '-1.00,-2.00',
      '2.00,9.20',
      '-2.90,-3.10',
    );
    expect(await revised(matchOtherBooks, { 'bank.csv': BANK, 'own.csv': table })).toEqual({});
  });
});

describe("a file's name gives the month", () => {
  const month = (title: string) =>
    lines(...(title ? [`${title},,`] : []), 'Date,Details,Amount', '3,Rope,-4.00', '19,Dues,9.00');

  test.each(['cash/2025-03.csv', '2025/03.csv', '2025/March.csv', 'cash_march_2025.csv'])(
    'as in %s',
    async (path) => {
      const changed = await revised(settlePeriods, { [path]: month('') });
      expect(linesOf(changed[path])).toEqual(['2025-03-03 -4.00', '2025-03-19 9.00']);
    },
  );

  test('over a stale title only where its neighbours go by their names', async () => {
    const stale = { '2025-04.csv': month('March 2025') };
    expect(await revised(settlePeriods, stale)).toEqual({});
    const others = {
      '2025-01.csv': month('January 2025'),
      '2025-02.csv': month('February 2025'),
      '2025-03.csv': month('March 2025'),
    };
    const changed = await revised(settlePeriods, { ...others, ...stale });
    expect(Object.keys(changed)).toEqual(['2025-04.csv']);
    expect(linesOf(changed['2025-04.csv'])[0]).toBe('2025-04-03 -4.00');
  });
});

test("the next month's opening balance confirms the lines that lead to it", async () => {
  const month = (number: string, opening: string) =>
    lines(
      'Date,Details,Amount',
      `,Opening balance,${opening}`,
      `2025-${number}-03,Rope,-4.00`,
      `2025-${number}-19,Dues,9.00`,
    );
  const changed = await revised(followCarriedBalances, {
    a: month('01', '10.00'),
    b: month('02', '15.00'),
    c: month('03', '21.00'),
  });
  expect(Object.keys(changed)).toEqual(['a']);
  expect(changed.a.records[1].amount.confirmedBy).toEqual(['balance']);
});

describe('stated facts', () => {
  const TABLE = lines('Lini,Nani,Moja,Mbili', '03/04/2025,Nib,4.00,9.00', '05/06/2025,Tarn,2.00,1.00');

  test('overrule what is inferred', async () => {
    const stated = {
      kind: 'cash_book',
      columns: { lini: 'date', 4: 'amount' },
      dateOrder: 'mdy',
      positive: 'out',
    };
    const extraction = extractBooks(await documentOf(TABLE), stated);
    expect(extraction.kind).toBe('cash_book');
    expect(linesOf(extraction)).toEqual(['2025-03-04 -9.00', '2025-05-06 -1.00']);
  });

  test('are reported where the table cannot meet them', async () => {
    const { warnings } = extractBooks(await documentOf(TABLE), {
      kind: 'ledger',
      columns: { Tatu: 'account' },
    });
    expect(warnings.join()).toMatch(/no column "Tatu".*Lini, Nani.*could not be read as a ledger/);
  });
});
