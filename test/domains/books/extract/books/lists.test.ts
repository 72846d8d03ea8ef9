import * as XLSX from '@e965/xlsx';
import { expect, test } from 'vitest';
import { lines, read } from './support.js';

function workbook(rows: unknown[][], merges: string[] = []) {
  const sheet = XLSX.utils.aoa_to_sheet(rows, { UTC: true });
  sheet['!merges'] = merges.map((range) => XLSX.utils.decode_range(range));
  return XLSX.write(XLSX.utils.book_new(sheet, 'Sheet1'), { type: 'buffer', bookType: 'xlsx' });
}
const day = (iso: string) => new Date(`${iso}T00:00:00Z`);

const SPEND = [
  ['Total Fuels Ltd', 'Fuel', 'K1', 'North'],
  ['Quillby Ltd', 'Paper', 'K2', 'North'],
  ['Total Fuels Ltd', 'Fuel', 'K1', 'South'],
  ['Nib Ltd', 'Paper', 'K2', 'South'],
  ['Fernhollow Ltd', 'Rent', 'K3', 'North'],
  ['Fernhollow Ltd', 'Rent', 'K3', 'North'],
];

test('a spend list: the category is the expense type, and a column that encodes it can be hidden', async () => {
  const book = await read(
    lines(
      'Payments over £500,,,,,',
      '',
      'Expense area,Expense type,Key,Supplier,Date paid,Amount',
      ...SPEND.map(
        ([supplier, type, key, area], at) =>
          `${area},${type},${key},${supplier},2${at}/03/2025,"1,00${at}.50"`,
      ),
      ',,,Total for March,,"6,018.00"',
    ),
  );
  expect(book.kind).toBe('spend_list');
  expect(book.roles()).toEqual(['cost_centre', 'category', 'category', 'party', 'date', 'amount']);
  expect(book.rowRoles()).toEqual(['title', 'header', ...SPEND.map(() => 'data'), 'total']);
  expect(book.show('list_row', 'date', 'amount', 'party', 'category')[0]).toBe(
    '2025-03-20 | 1000.50 | Total Fuels Ltd | Fuel',
  );
  expect(book.of('list_row')[0]!.amount.value.currency).toBe('GBP');
});

test('without headings, the firms are the party and the one recurring column the category', async () => {
  const book = await read(
    lines(...SPEND.map(([supplier, type], at) => `2025-03-1${at},${type},${supplier},1${at}.50`)),
  );
  expect(book.roles()).toEqual(['date', 'category', 'party', 'amount']);
});

test('whole thousands are read only where the language and the third digit both say so', async () => {
  const list = (...amounts: string[]) =>
    read(lines('Date,Supplier,Amount', ...amounts.map((amount) => `2025-03-10,Nib Ltd,"${amount}"`)));
  expect((await list('27,001', '146,032', '505,486')).show('list_row', 'amount')[0]).toBe('27001.00');
  const open = await list('27.500', '146.030');
  expect(open.show('list_row', 'amount')).toEqual(['', '']);
  expect(open.warnings![0]).toMatch(/Column "Amount".*"27.500".*two decimals/);
});

test('a register under a merged two-row header is dated by when its rows were logged', async () => {
  const book = await read(
    workbook(
      [
        ['Purchase invoices'],
        ['Received', 'Supplier', 'Invoice', null, 'Amount', null, 'Paid on', 'Status'],
        [null, null, 'Number', 'Date', 'Net', 'Gross'],
        [
          day('2025-01-06'),
          'Quillby',
          1017,
          day('2025-01-02'),
          100,
          0.1 + 0.2 + 119.7,
          day('2025-02-01'),
          'Paid',
        ],
        [day('2025-01-08'), 'Nib', 88, day('2025-01-03'), 10, 12, null, 'Open'],
        [null, null, null, null, 110, 132],
      ],
      ['A1:H1', 'C2:D2', 'E2:F2'],
    ),
  );
  expect(book.kind).toBe('register');
  expect(book.rowRoles()).toEqual(['title', 'header', 'header', 'data', 'data', 'total']);
  expect(book.roles()).toEqual([
    'date',
    'party',
    'reference',
    'date',
    'net',
    'amount',
    'cleared_on*',
    'status*',
  ]);
  expect(book.show('list_row', 'date', 'reference', 'amount', 'paidOn')).toEqual([
    '2025-01-06 | 1017 | 120.00 | 2025-02-01',
    '2025-01-08 | 88 | 12.00 | ',
  ]);
  expect(book.tables![0]!.rows[3]).toEqual({
    index: 3,
    role: 'data',
    date: '2025-01-06',
    filledOn: '2025-02-01',
    values: { 0: '2025-01-06', 3: '2025-01-02', 4: '100', 5: '120', 6: '2025-02-01' },
  });
});

test('dates that a spreadsheet may have swapped get no value', async () => {
  const dates = [day('2025-02-03'), '14/03/2025', '21/03/2025', day('2025-05-03')];
  const book = await read(
    workbook([['Date', 'Supplier', 'Amount'], ...dates.map((date) => [date, 'Nib', 5])]),
  );
  expect(book.show('list_row', 'date')).toEqual(['', '2025-03-14', '2025-03-21', '']);
  expect(book.warnings![0]).toContain('swapped');
});

test('two tables on a sheet each give their rows, and a repeated header gives none', async () => {
  const book = await read(
    workbook([
      ['Date', 'Supplier', 'Amount'],
      [day('2025-01-06'), 'Nib', 5],
      ['Date', 'Supplier', 'Amount'],
      [day('2025-01-07'), 'Nib', 6],
      [],
      ['Last year'],
      ['Payee', 'Total', 'Date'],
      ['Quillby', 7, day('2024-01-07')],
    ]),
  );
  expect(book.show('list_row', 'party', 'amount')).toEqual(['Nib | 5.00', 'Nib | 6.00', 'Quillby | 7.00']);
  expect(book.tables).toHaveLength(1);
});

test('a budget is a table with typed values and no records', async () => {
  const book = await read(
    workbook([
      ['Budget'],
      ['Line', 2025, 2026],
      ['Rent', 1200, 1300.5],
      ['Wages', 9000, 9500],
      ['Total', 10200, 10800.5],
    ]),
  );
  expect(book).toMatchObject({ kind: 'table', records: [], warnings: [] });
  expect(book.rowRoles()).toEqual(['title', 'header', 'data', 'data', 'total']);
  expect(book.tables![0]!.rows[2]!.values).toEqual({ 1: '1200', 2: '1300.5' });
});

test("an invoice's dated lines in a workbook are not a book", async () => {
  const book = await read(
    workbook([
      ['INVOICE'],
      ['Invoice no:', 'A-17'],
      ['Bill to:', 'Marrowgate'],
      [],
      ['Date', 'Description', 'Code', 'Amount'],
      [day('2025-01-06'), 'Fitting', 'F1', 50],
      [day('2025-01-07'), 'Discount', 'D1', -5],
      [null, 'Total', null, 45],
    ]),
  );
  expect(book).toMatchObject({ kind: 'table', records: [] });
});

test('in a log of orders, what happened after the order is filled later, and its terms are not', async () => {
  const book = await read(
    lines(
      'PO No,Date raised,Supplier,Value,Required by,Received,Invoiced?',
      'PO-1,2025-01-13,Quillby Ltd,50.00,2025-02-01,2025-01-20,Y',
      'PO-2,2025-01-15,Nib Ltd,70.00,2025-02-01,2025-01-16,N',
    ),
  );
  expect(book.roles()).toEqual(['reference', 'date', 'party', 'amount', 'other', 'other*', 'status*']);
  expect(book.tables![0]!.rows[1]).toMatchObject({ date: '2025-01-13', filledOn: '2025-01-20' });
});

test('a CR amount in a list of payments is a refund', async () => {
  const book = await read(
    lines('Date,Supplier,Amount', '2025-01-13,Nib Ltd,50.00', '2025-01-14,Nib Ltd,5.00 CR'),
  );
  expect(book.show('list_row', 'amount')).toEqual(['50.00', '-5.00']);
});
