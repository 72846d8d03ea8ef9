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
