import { describe, expect, test } from 'vitest';
import { lines, read } from './support.js';

const dated = async (...rows: string[]) => {
  const book = await read(lines(...rows));
  return [...book.show('bank_line', 'date', 'amount'), ...book.show('list_row', 'date', 'amount')];
};

test("a month's report: bare days, signs from titles, worked sums and footnotes", async () => {
  const book = await read(
    lines(
      '# February 2025',
      '',
      'The hall was let twice, and the roof held through the storms.',
      '',
      '## Income',
      '',
      '| **Day** | **What** | **Amount** |',
      '| --- | --- | ---: |',
      '| 3 | Hall hire | $80.00 |',
      '| | **Total** | **$80.00** |',
      '',
      '## Expenses',
      '',
      '| **Day** | **What** | **Amount** |',
      '| --- | --- | ---: |',
      '| 9 | Total Timber | $12.00† |',
      '| 28\\* | Web host | €9.00 + $0.30 fee = $10.10 |',
      '| 28 | Refund on paint | -$2.00 |',
      '| | **Total** | **$21.00** |',
    ),
  );
  expect(book.kind).toBe('cash_book');
  expect(book.show('bank_line', 'date', 'amount')).toEqual([
    '2025-02-03 | 80.00',
    '2025-02-09 | -12.00',
    '2025-02-28 | -10.10',
    '2025-02-28 | 2.00',
  ]);
  const { at } = book.of('bank_line')[2].amount;
  expect(book.text.slice(at.start, at.end)).toBe('$10.10');
  expect(book.of('bank_line').map(({ amount }) => amount.confirmedBy.length)).toEqual([1, 0, 0, 0]);
  expect(book.warnings).toEqual([
    expect.stringContaining('states 21.00, but the lines above it add up to 20.10'),
  ]);
});

test('sections of one table give the signs', async () => {
  expect(
    await dated(
      'Date,Details,Amount',
      'Receipts,,',
      '2025-03-01,Dues,40.00',
      'Total receipts,,40.00',
      'Payments,,',
      'Boats,,',
      '2025-03-02,Rope,4.00',
      'Total payments,,4.00',
    ),
  ).toEqual(['2025-03-01 | 40.00', '2025-03-02 | -4.00']);
});

test('receipts and payments side by side are two tables', async () => {
  const book = await read(
    lines(
      'Cash book 2025,,,,,,',
      'Receipts,,,,Payments,,',
      'Date,From,Amount,,Date,To,Amount',
      '3 Mar,Wren,40.00,,1 Mar,Tarn Ltd,4.00',
      '9 Mar,Ash,25.00,,12 Mar,Nib Ltd,7.50',
      ',,,,14 Mar,Nib Ltd,1.00',
      ',Total,65.00,,,Total,12.50',
    ),
  );
  expect(book.show('bank_line', 'date', 'amount', 'party')).toEqual([
    '2025-03-03 | 40.00 | Wren',
    '2025-03-09 | 25.00 | Ash',
    '2025-03-01 | -4.00 | Tarn Ltd',
    '2025-03-12 | -7.50 | Nib Ltd',
    '2025-03-14 | -1.00 | Nib Ltd',
  ]);
  expect(book.tables[0].rows.flatMap(({ date }) => date ?? [])).toEqual([
    '2025-03-03',
    '2025-03-12',
    '2025-03-14',
  ]);
});

describe('dates without a year', () => {
  const book = (title: string, ...days: string[]) =>
    dated(`${title},,`, 'Date,Details,Amount', ...days.map((day) => `${day},Rope,-1.00`)).then((rows) =>
      rows.map((row) => row.slice(0, 10)),
    );

  test.each([
    ['Accounts 2024/25', ['5 Apr', '20 Dec', '3 Jan'], ['2024-04-05', '2024-12-20', '2025-01-03']],
    ['Year ended 31 March 2025', ['5 Apr', '3 Jan'], ['2024-04-05', '2025-01-03']],
    ['Statement for January 2025', ['Dec 30', 'Jan 2'], ['2024-12-30', '2025-01-02']],
    ['April 2025', ['03/04', '05/04'], ['2025-04-03', '2025-04-05']],
    ['April 2025', ['04/03', '04/05'], ['2025-04-03', '2025-04-05']],
    ['Kasse 2023', ['14.02.', '01.03.'], ['2023-02-14', '2023-03-01']],
    ['Boat fund', ['28 Dec 2024', '3 Jan'], ['2024-12-28', '2025-01-03']],
    ['Boat fund', ['28 Dec', '3 Jan'], []],
    ['Accounts 2025', ['3', '9'], []],
  ])('under "%s": %j', async (title, days, expected) => {
    expect(await book(title, ...days)).toEqual(expected);
  });

  test('take their month from section rows or a column', async () => {
    const expected = ['2024-12-30 | -1.00', '2025-01-02 | 5.00'];
    expect(
      await dated('Date,Details,Amount', 'December 2024,,', '30,Rope,-1.00', 'January,,', '2,Dues,5.00'),
    ).toEqual(expected);
    expect(
      await dated('Year,Month,Day,Details,Amount', '2024,12,30,Rope,-1.00', '2025,Jan,2,Dues,5.00'),
    ).toEqual(expected);
  });
});

test('analysis columns confirm the total, give the category, and can be hidden with it', async () => {
  const book = await read(
    lines(
      'Date,Payee,Chq no,Total,VAT,Hall,Boats,Postage',
      '2025-03-01,Tarn Ltd,101,12.00,2.00,,10.00,',
      '2025-03-02,Wren Hall,102,30.00,,30.00,,',
      '2025-03-04,Nib Ltd,103,3.50,,,,3.50',
      '2025-03-09,Tarn Ltd,104,9.00,,,8.00,1.00',
    ),
  );
  expect(book.show('list_row', 'amount', 'category')).toEqual([
    '12.00 | Boats',
    '30.00 | Hall',
    '3.50 | Postage',
    '9.00 | ',
  ]);
  expect(book.roles().slice(-3)).toEqual(['category', 'category', 'category']);
  expect(book.of('list_row')[0].amount.confirmedBy).toEqual(['sums']);
});

test('a cash book with cash and bank columns on both sides', async () => {
  expect(
    await dated(
      'Date,Details,Cash in,Bank in,Cash out,Bank out',
      '2025-03-01,Dues,10.00,,,',
      '2025-03-02,Grant,,90.00,,',
      '2025-03-03,Tea,,,2.00,',
      '2025-03-04,Hall,,,,30.00',
    ),
  ).toEqual(['2025-03-01 | 10.00', '2025-03-02 | 90.00', '2025-03-03 | -2.00', '2025-03-04 | -30.00']);
});

test('dated sums with words are a list, unless they are a plan', async () => {
  const rows = ['Date,Item,Cost', '2025-03-01,Rope,4.00', '2025-03-02,Tar,7.50'];
  expect(await dated(...rows)).toEqual(['2025-03-01 | 4.00', '2025-03-02 | 7.50']);
  expect(await dated('Planned expenses,,', ...rows)).toEqual([]);
});

test('a two-row header without merged cells, with an analysis and a total on each side', async () => {
  const book = await read(
    lines(
      ',,Receipts,,,Payments,,',
      'Date,Details,Dues,Grants,Total,Hall,Tea,Total',
      '2025-04-13,Wren,10.00,,10.00,,,',
      '2025-04-14,April,,,,30.00,,30.00',
      '2025-04-15,County,,50.00,50.00,,,',
    ),
  );
  expect(book.show('bank_line', 'amount', 'category')).toEqual([
    '10.00 | Dues',
    '-30.00 | Hall',
    '50.00 | Grants',
  ]);
});

test('balance and turnover rows in an unknown language are known by their sums', async () => {
  const book = await read(
    lines(
      'Siku;Nani;Habari;Kiasi;D/K',
      '01.03.2025;;Salio la mwanzo;100,00;K',
      '03.03.2025;Nib;Karatasi;12,00;D',
      '05.03.2025;Ash;Ada ya mwaka;50,00;K',
      '31.03.2025;;Jumla yote;12,00;D',
      '31.03.2025;;Jumla yote;50,00;K',
      '31.03.2025;;Salio la mwisho;138,00;K',
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['-12.00', '50.00']);
  expect(book.show('statement', 'opening', 'closing', 'ties')).toEqual(['100.00 | 138.00 | true']);
});

test("a ledger's debits and credits stand, though its balance starts afresh under each account", async () => {
  const book = await read(
    lines(
      'Date,Description,Debit,Credit,Running Balance',
      'Main bank,,,,',
      'Opening Balance,,100.00,0.00,100.00',
      '3 Mar 2025,Nib,0.00,12.00,88.00',
      '5 Mar 2025,Ash,50.00,0.00,138.00',
      'Printing,,,,',
      '3 Mar 2025,Nib,12.00,0.00,12.00',
      'Sales,,,,',
      '5 Mar 2025,Ash,0.00,50.00,50.00',
    ),
  );
  expect(book.show('posting', 'account', 'amount')).toEqual([
    'Main bank | -12.00',
    'Main bank | 50.00',
    'Printing | 12.00',
    'Sales | -50.00',
  ]);
  expect(book.warnings).toEqual([]);
});

test('a detailed profit and loss report gives both lines of each entry', async () => {
  const book = await read(
    lines(
      ',Date,Name,Split,Amount,Balance',
      'Income,,,,,',
      'Moorings,,,,,',
      ',2025-03-14,Ash,Savings,90.00,90.00',
      'Expenses,,,,,',
      'Rope,,,,,',
      ',2025-03-16,Tarn,Savings,41.00,41.00',
    ),
  );
  expect(book.show('posting', 'account', 'amount')).toEqual([
    'Moorings | -90.00',
    'Savings | 90.00',
    'Rope | 41.00',
    'Savings | -41.00',
  ]);
});

test('whole numbers beside a currency in a collection may be cents, so they give a warning and no amounts', async () => {
  const payments = [-510, 1999, 25000].map((amount, at) => ({
    date: `2025-03-0${at + 1}`,
    description: `Order ${at}`,
    amount,
    currency: 'eur',
  }));
  const book = await read(JSON.stringify(payments, undefined, 2));
  expect(book.of('bank_line')).toEqual([]);
  expect(book.warnings.join()).toContain('may count cents');
});

test('small numbers beside full dates are no days', async () => {
  const book = await read(
    lines(
      'March 2025,,,,,',
      'Date,Supplier,Amount,Due,Received,Part',
      '2025-03-01,Nib,4.00,30,2,1/2',
      '2025-03-02,Tarn,7.50,14,5,2/2',
    ),
  );
  expect(book.tables[0].columns.filter(({ type }) => type === 'date')).toHaveLength(1);
});
