import { expect, test } from 'vitest';
import { DATEV, FEC, JOURNAL, SAFT } from './examples.js';
import { lines, read } from './support.js';

const entries = async (...rows: string[]) => (await read(lines(...rows))).show('posting', 'entry').join('');

test('an FEC with a constant entry number is grouped by balance, with its lettering and opening lines', async () => {
  const book = await read(FEC);
  expect(book).toMatchObject({ kind: 'ledger', date: '2025-02-05', warnings: [] });
  expect(book.show('posting', 'entry').join('')).toBe('001112233');
  expect(book.show('posting', 'accountClass').join()).toBe(
    'bank,other,payable,expense,tax,payable,bank,expense,bank',
  );
  expect(book.show('posting', 'amount', 'party', 'partyCode', 'clearing', 'clearedOn')[2]).toBe(
    '-120.00 | Brumelle | FBRU | A | 2025-03-01',
  );
  expect(book.of('posting')[2]!.amount).toMatchObject({ value: { currency: 'EUR' }, confirmedBy: ['sums'] });
  expect(book.roles().slice(-2)).toEqual(['clearing*', 'cleared_on*']);
  expect(book.tables![0]!.rows[3]).toMatchObject({ date: '2025-01-10', filledOn: '2025-03-01' });
});

test('a missing line spoils its own entry only', async () => {
  const book = await read(FEC.replace(/^.*445660.*\n/m, ''));
  expect(book.show('posting', 'entry').join('')).toBe('00112233');
  expect(book.warnings).toEqual([expect.stringContaining('1 of 4 entries do not balance')]);
  expect(book.of('posting')[2]!.amount.confirmedBy).toEqual([]);
});

test('a ledger sorted by account is regrouped by its entry numbers', async () => {
  expect(
    await entries(
      'Entry,Date,Account,Debit,Credit',
      '7,2025-01-02,1200,,5.00',
      '8,2025-01-02,1200,,5.00',
      '8,2025-01-02,7100,5.00,',
      '7,2025-01-02,7500,5.00,',
    ),
  ).toBe('0110');
});

test("date and number may stand on an entry's first line only", async () => {
  const book = await read(
    lines(
      'Date,Entry,Account,Debit,Credit',
      '2025-01-02,1,Rent,5.00,',
      ',,Bank,,5.00',
      '2025-01-09,2,Bank,7.00,',
      ',,Sales,,7.00',
    ),
  );
  expect(book.show('posting', 'entry', 'date', 'accountClass')).toEqual([
    '0 | 2025-01-02 | expense',
    '0 | 2025-01-02 | bank',
    '1 | 2025-01-09 | bank',
    '1 | 2025-01-09 | income',
  ]);
});

test('self-charged tax stays with its invoice, and two like payments stay apart', async () => {
  const rows = [
    ['6100', '50'],
    ['2100', '-50'],
    ['2201', '10'],
    ['2200', '-10'],
    ['6100', '50'],
    ['2100', '-50'],
  ];
  expect(
    await entries(
      'Date,Account,Details,Amount',
      ...rows.map(([account, amount]) => `2025-01-02,${account},Licence,${amount}.00`),
    ),
  ).toBe('000011');
});

test('a report that names each account in a heading', async () => {
  const book = await read(
    lines(
      'General ledger,,,,',
      'Date,Reference,Details,Debit,Credit',
      '1200 - Bank,,,,',
      '2025-01-02,P1,Rent,,5.00',
      '2025-01-03,P2,Ink,,2.00',
      'Total 1200 - Bank,,,0.00,7.00',
      '7100 - Overheads,,,,',
      '2025-01-02,P1,Rent,5.00,',
      '2025-01-03,P2,Ink,2.00,',
      'Total 7100 - Overheads,,,7.00,0.00',
    ),
  );
  expect(book.show('posting', 'entry', 'account', 'accountName')).toEqual([
    '0 | 1200 | Bank',
    '1 | 1200 | Bank',
    '0 | 7100 | Overheads',
    '1 | 7100 | Overheads',
  ]);
});

test('a journal without headings', async () => {
  const book = await read(
    lines(
      '2025-01-02;401000;Fournisseurs;Brumelle F1;;120,00',
      '2025-01-02;606000;Fournitures;Brumelle F1;120,00;',
      '2025-01-09;401000;Fournisseurs;Virement Brumelle;120,00;',
      '2025-01-09;512000;Banque;Virement Brumelle;;120,00',
    ),
  );
  expect(book.show('posting', 'entry', 'amount', 'accountClass')).toEqual([
    '0 | -120.00 | payable',
    '0 | 120.00 | expense',
    '1 | 120.00 | payable',
    '1 | -120.00 | bank',
  ]);
});

test('a DATEV row is a whole entry, dated within a financial year that crosses New Year', async () => {
  expect((await read(DATEV)).show('posting', 'entry', 'date', 'amount', 'account', 'accountClass')).toEqual([
    '0 | 2024-12-30 | -119.00 | 70001 | payable',
    '0 | 2024-12-30 | 119.00 | 6815 | expense',
    '1 | 2025-01-05 | 119.00 | 70001 | payable',
    '1 | 2025-01-05 | -119.00 | 1800 | bank',
  ]);
});

test('SAF-T lines get names from the master files', async () => {
  expect((await read(SAFT)).show('posting', 'amount', 'accountName', 'party', 'accountClass')).toEqual([
    '800.00 | Leie |  | expense',
    '-800.00 |  | Fjellmyr AS | payable',
  ]);
});

test('ledger and beancount journals, with an elided amount that confirms nothing', async () => {
  const book = await read(JOURNAL);
  expect(book.show('posting', 'entry', 'amount', 'party', 'text', 'accountClass')).toEqual([
    '0 | 1200.50 | Quillby Paper | Envelopes | expense',
    '0 | -1200.50 | Quillby Paper | Envelopes | bank',
    '1 | 30.00 | Marrowgate | January | receivable',
    '1 | -30.00 | Marrowgate | January | income',
  ]);
  expect(book.of('posting').map(({ amount }) => amount.confirmedBy.length)).toEqual([0, 0, 1, 1]);
  const [first, second] = book.of('posting').map(({ at }) => book.text.slice(at.start, at.end));
  expect(first).toBe(JOURNAL.split('\n').slice(1, 4).join('\n'));
  expect(second).toBe('    Assets:Bank:Checking');
});

test('a chart of accounts, but not a list of products', async () => {
  const chart = await read(
    lines(
      '*Code,*Name,*Type',
      '090,Main account,Bank',
      '404,Bank fees,Overhead',
      '610,Accounts receivable,Current Asset',
      '820,Sales tax,Current Liability',
    ),
  );
  expect(chart.show('account', 'code', 'accountClass')).toEqual([
    '090 | bank',
    '404 | expense',
    '610 | receivable',
    '820 | tax',
  ]);
  expect((await read(lines('Code,Name,Type', '101,Oak board,Timber', '102,Ash board,Timber'))).kind).toBe(
    'table',
  );
});

test('debit and credit columns beside an amount may name the accounts', async () => {
  const book = await read(
    lines(
      'Datum;Text;Soll;Haben;Betrag',
      '03.01.2025;Papier;4930;1200;12,00',
      '04.01.2025;Verkauf;1200;8400;119,00',
    ),
  );
  expect(book.show('posting', 'entry', 'account', 'amount', 'accountClass')).toEqual([
    '0 | 4930 | 12.00 | expense',
    '0 | 1200 | -12.00 | bank',
    '1 | 1200 | 119.00 | bank',
    '1 | 8400 | -119.00 | income',
  ]);
});

test("the sums under a journal report's entries are totals", async () => {
  const book = await read(
    lines(
      'Date,Transaction Type,Name,Memo/Description,Account,Debit,Credit',
      '01/13/2025,Bill,Quillby,Paper,Accounts Payable,,5.00',
      ',,,Paper,Office expenses,5.00,',
      ',,,,,$5.00,$5.00',
      '01/14/2025,Bill,Nib,Ink,Accounts Payable,,7.00',
      ',,,Ink,Office expenses,7.00,',
      ',,,,,$7.00,$7.00',
    ),
  );
  expect(book.rowRoles()).toEqual(['header', 'data', 'data', 'total', 'data', 'data', 'total']);
  expect(book.warnings).toEqual([]);
});

test('a journal that is set out with tabs', async () => {
  const entry = (day: number) =>
    `2025/01/0${day} Quillby, Nib and Co\n\tExpenses:Paper\t$1,00${day}.00\n\tAssets:Cash\t-$1,00${day}.00\n`;
  expect((await read(lines(entry(1), entry(2), entry(3)))).show('posting', 'amount').slice(0, 2)).toEqual([
    '1001.00',
    '-1001.00',
  ]);
});

test.each([
  ['1200.0', '7100.0', 1],
  ['"1,200"', '"7,100"', 1],
  ['1200', '7100', 0],
])(
  'account codes saved as %s are kept, with a warning if a number format got at them',
  async (bank, rent, count) => {
    const book = await read(
      lines('Entry,Date,Account,Debit,Credit', `7,2025-01-02,${bank},,5.00`, `7,2025-01-02,${rent},5.00,`),
    );
    expect(book.warnings.filter((warning) => warning.includes('formatted as numbers'))).toHaveLength(count);
  },
);
