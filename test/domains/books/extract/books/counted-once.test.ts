import { describe, expect, it } from 'vitest';
import { setAsidePlans } from '../../../../../src/domains/books/extract/revisions/plans.js';
import { applyStated } from '../../../../../src/domains/books/extract/revisions/stated.js';
import { weighWitnesses } from '../../../../../src/domains/books/extract/revisions/witnesses.js';
import { coverageOf } from '../../../../../src/domains/books/money-lines/index.js';
import { found } from '../../../../extract/text-tables/support.js';
import { revised } from './estate.js';

const HEAD = 'Date,Details,Amount,Balance';

describe('a balance that is brought in as the first line', () => {
  const rest = ['2024-01-04,Dues,20.00,520.00', '2024-01-09,Tea,-4.50,515.50'];
  it.each(['Carried over', 'Vortrag Vorjahr', 'Siirto vuodelta 2023'])('is no line: %s', async (words) => {
    const book = await found(HEAD, `2024-01-01,${words},500.00,500.00`, ...rest);
    expect(book.lines()).toEqual(['2024-01-04|2000', '2024-01-09|-450']);
    expect(book.extraction.records[0]).toMatchObject({ ties: true, opening: { value: { minor: 50000 } } });
  });

  it('is not a new account’s first receipt', async () => {
    expect((await found(HEAD, '2024-01-02,Grant for 2023,500.00,500.00', ...rest)).lines()).toHaveLength(3);
  });
});

it('rounds computed amounts as the balance beside them is rounded', async () => {
  const book = await found(
    HEAD,
    '2024-01-02,Grant,500,500.00',
    '2024-01-04,Taxi,-33.3333333333333,466.67',
    '2024-01-05,Taxi,-33.3333333333333,433.33',
    '2024-01-09,Room,-16.6666666666667,416.67',
  );
  expect(book.lines()).toEqual([
    '2024-01-02|50000',
    '2024-01-04|-3333',
    '2024-01-05|-3333',
    '2024-01-09|-1667',
  ]);
  expect(book.extraction.warnings.join()).toContain('as rounding gives');
});

describe('tables of one file', () => {
  const table = (name, rows) => [
    `## ${name}`,
    '| Date | Details | Amount | Balance |',
    '|-|-|-|-|',
    ...rows,
    '',
  ];
  const rows = (opening) => [
    `| 2024-01-04 | Dues | 20.00 | ${opening + 20}.00 |`,
    `| 2024-01-09 | Tea | -4.00 | ${opening + 16}.00 |`,
    `| 2024-02-04 | Dues | 20.00 | ${opening + 36}.00 |`,
    `| 2024-02-09 | Tea | -5.00 | ${opening + 31}.00 |`,
  ];

  it('count a line once where one is filtered from another', async () => {
    const dues = rows(100).filter((row) => row.includes('Dues'));
    const book = await found(...table('Members', dues), ...table('All', rows(100)));
    expect(book.lines()).toHaveLength(4);
    expect(coverageOf(book.document, book.extraction)).toMatchObject({ lines: 4, recorded: 4 });
    expect(book.extraction.warnings).toEqual([expect.stringMatching(/"Members".*counted there/)]);
  });

  it('are two accounts where their balances differ', async () => {
    expect((await found(...table('North', rows(100)), ...table('South', rows(300)))).lines()).toHaveLength(8);
  });
});

it('reads a list of requests as a register', async () => {
  const { extraction } = await found(
    'Date,First name,Surname,Reason,Amount requested,Amount approved',
    '2024-01-04,Ada,Fable,Train,90.00,82.50',
    '2024-01-09,Bo,Quill,Hotel,200.00,',
    '2024-02-01,Cy,Moss,Train,45.00,45.00',
  );
  expect(extraction.kind).toBe('register');
  expect(extraction.records[0].party.value).toBe('Ada Fable');
  expect(extraction.tables[0].columns.at(-1).filledLater).toBe(true);
});

it('does not date a statement by a mistyped line', async () => {
  const days = Array.from({ length: 20 }, (_, at) => `${at === 9 ? 2042 : 2024}-03-${at + 10}`);
  const text = [HEAD, ...days.map((day, at) => `${day},Tea,-1.00,${90 - at}.00`)].join('\n');
  const { 'bank.csv': book } = await revised({ 'bank.csv': text }, weighWitnesses);
  expect(book.records[0].date.value).toBe('2024-03-29');
});

describe('a plan that is written like the books', () => {
  const cash = (month, cents = '00') =>
    [
      'Date,Details,Amount',
      ...['Rent,-400', 'Dues,60', 'Power,-35'].map((line, at) => `${month}-0${at + 1},${line}.${cents}`),
    ].join('\n');
  const linesOf = async (path, text) => {
    const books = await revised({ 'cash/may.csv': cash('2024-05'), [path]: text }, setAsidePlans);
    expect(books['cash/may.csv'].records.length).toBeGreaterThan(0);
    return books[path].records.filter(({ type }) => type === 'bank_line').length;
  };

  it.each([
    ['cash/future/bills.csv', cash('2023-01')],
    ['Forecasts 2024/june.csv', cash('2024-06', '50')],
    ['cash-flow-forecast-2024.csv', cash('2024-06')],
    ['budget/autumn.csv', cash('2024-09')],
  ])('gives no records: %s', async (path, text) => {
    expect(await linesOf(path, text)).toBe(0);
  });

  it('comes back when its kind is stated, and not for a currency', async () => {
    const path = 'future/bills.csv';
    const { [path]: plan } = await revised({ [path]: cash('2024-06') }, setAsidePlans);
    const { document } = await found(cash('2024-06'));
    const under = (facts) => {
      const estate = [{ path, document: () => document, extraction: () => plan }];
      const [{ extraction }] = applyStated(
        () => facts,
        () => {},
      )(estate);
      return extraction.records.filter(({ type }) => type === 'bank_line').length;
    };
    expect([under({ currency: 'EUR' }), under({ kind: 'cash_book' })]).toEqual([0, 3]);
  });

  it.each([
    ['Future Leaders/june.csv', cash('2024-06')],
    ['forecast/actuals.csv', cash('2024-04')],
    ['forecast/base.csv', `${cash('2024-05')}\n`],
    ['budget/april.csv', cash('2024-04')],
    ['budget/june.csv', cash('2024-06', '37')],
  ])('is not a book that only lies near one: %s', async (path, text) => {
    expect(await linesOf(path, text)).toBe(3);
  });
});

it('takes the net of fees although sums stand under the rows', async () => {
  const book = await found(
    'Date,Description,Amount,Fee,Net amount,Remark',
    '2024-01-04,Gift,50.00,-2.00,48.00,',
    '2024-01-05,Gift,10.00,-0.50,9.50,',
    '2024-01-09,Refund,-20.00,0,-20.00,',
    ',From members,,,,60.00',
  );
  expect(book.lines()).toEqual(['2024-01-04|4800', '2024-01-05|950', '2024-01-09|-2000']);
});
