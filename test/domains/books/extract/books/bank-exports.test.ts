import { expect, test } from 'vitest';
import { BANK } from './examples.js';
import { lines, read } from './support.js';

const movements = async (...rows: string[]) =>
  (await read(lines(...rows))).show('bank_line', 'date', 'amount', 'text');

test('lines that lead from balance to balance tie and are confirmed', async () => {
  const book = await read(BANK);
  expect(book).toMatchObject({ kind: 'bank_statement', date: '2025-02-04', warnings: [] });
  expect(book.show('statement', 'opening', 'closing', 'ties')).toEqual(['1000.00 | 2370.00 | true']);
  expect(book.show('bank_line', 'date', 'amount')).toEqual([
    '2025-01-14 | -120.50',
    '2025-02-03 | 1500.00',
    '2025-02-04 | -9.50',
  ]);
  expect(book.of('bank_line').map(({ amount }) => amount.confirmedBy)).toEqual([
    ['balance'],
    ['balance'],
    ['balance'],
  ]);
  expect(book.rowRoles()).toEqual(['header', 'total', 'data', 'data', 'data']);
  const { at } = book.of('bank_line')[0]!;
  expect(book.text.slice(at.start, at.end)).toBe(BANK.split('\n')[2]);
});

test('a changed amount is reported and not confirmed', async () => {
  const book = await read(BANK.replace('120.50', '120.05'));
  expect(book.show('statement', 'ties')).toEqual(['false']);
  expect(book.warnings![0]).toContain(
    'from 1000.00 to 879.95 on 2025-01-14, but the balance stated is 879.50',
  );
  expect(book.of('bank_line')[0]!.amount.confirmedBy).toEqual([]);
});

test('newest first, with the balances in title and footer rows and an S/H column', async () => {
  const book = await read(
    lines(
      'Umsatzanzeige;;;;;',
      'Konto:;1234567;;;;',
      '',
      'Buchungstag;Valuta;Empfänger;Verwendungszweck;Umsatz;Währung; ',
      '05.03.2025;05.03.2025;Falkenried;Miete;1.200,00;EUR;S',
      '03.03.2025;03.03.2025;Moosbrugg;RE 17;200,00;EUR;H',
      '',
      '01.03.2025;;;Anfangssaldo;2.000,00;EUR;H',
      '05.03.2025;;;Endsaldo;1.000,00;EUR;H',
    ),
  );
  expect(book.show('bank_line', 'date', 'amount', 'party')).toEqual([
    '2025-03-05 | -1200.00 | Falkenried',
    '2025-03-03 | 200.00 | Moosbrugg',
  ]);
  expect(book.show('statement', 'opening', 'closing', 'ties')).toEqual(['2000.00 | 1000.00 | true']);
});

test('French headings settle the day order, and a debit column may carry its own minus', async () => {
  expect(
    await movements(
      'Date opération;Libellé;Débit euros;Crédit euros',
      '03/04/2025;PRLV BRUMELLE;-12,00;',
      '04/04/2025;VIR RECU;;1 300,00',
    ),
  ).toEqual(['2025-04-03 | -12.00 | PRLV BRUMELLE', '2025-04-04 | 1300.00 | VIR RECU']);
});

test.each([
  ['brackets', '(12.00)', '30.00'],
  ['a trailing minus', '12.00-', '30.00'],
  ['DR and CR', '12.00 DR', '30.00 CR'],
  ['CR alone', '12.00', '30.00CR'],
])('signs by %s', async (_, out, into) => {
  expect(
    await movements('Date,Details,Amount', `2025-04-03,Paper,${out}`, `2025-04-04,Fees,${into}`),
  ).toEqual(['2025-04-03 | -12.00 | Paper', '2025-04-04 | 30.00 | Fees']);
});

test('unsigned amounts take their sign from the balance, and one that cannot is left out', async () => {
  const book = await read(
    lines(
      'Date,Details,Amount,Balance',
      '2025-04-01,A,5.00,95.00',
      '2025-04-02,B,10.00,85.00',
      '2025-04-03,C,20.00,105.00',
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['-10.00', '20.00']);
  expect(book.warnings![0]).toContain('1 line was left out');
});

test.each([[[]], [['Kiedy,Co,Minus,Plus,Stan']]])(
  'with unknown or no headings, the balance shows which column is which',
  async (header) => {
    const rows = [
      '2025-04-01,Paper shop,5.00,,95.00',
      '2025-04-02,Fee received,,10.50,105.50',
      '2025-04-03,Ink shop,20.25,,85.25',
      '2025-04-04,Stamps,1.00,,84.25',
    ];
    expect((await movements(...header, ...rows)).slice(0, 2)).toEqual([
      '2025-04-01 | -5.00 | Paper shop',
      '2025-04-02 | 10.50 | Fee received',
    ]);
  },
);

test('dates that could be read both ways give no lines, and a warning with the column, a value and the fix', async () => {
  const book = await read(lines('Date,Details,Amount', '03/04/2025,Paper,-12.00', '05/06/2025,Fees,30.00'));
  expect(book.records).toEqual([]);
  expect(book.warnings![0]).toMatch(/Column "Date".*"03\/04\/2025".*day first or month first.*YYYY-MM-DD/);
});

test('rows that are sorted under one order only settle it', async () => {
  const rows = ['03/01', '10/01', '02/02', '05/02', '01/03'].map((day) => `${day}/2025,Paper,-1.00`);
  expect((await movements('Date,Details,Amount', ...rows))[0]).toBe('2025-01-03 | -1.00 | Paper');
});

test('an unquoted thousands comma costs its row, and is not read as a small amount', async () => {
  const book = await read(
    lines(
      'Date,Details,Amount',
      '2025-04-03,Paper,-12.00',
      '2025-04-04,Rent,-1,200.00',
      '2025-04-05,Ink,-3.00',
      '2025-04-06,Pens,-4.00',
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['-12.00', '-3.00', '-4.00']);
  expect(book.warnings!.join()).toContain('more cells than the header');
});

test('pending lines are not booked, and a fee column is part of the movement where the balance says so', async () => {
  const book = await read(
    lines(
      'Completed Date,Description,Amount,Fee,Currency,State,Balance',
      '2025-04-01 10:00:00,Top-up,100.00,0.00,EUR,COMPLETED,100.00',
      '2025-04-02 10:00:00,Cash machine,-50.00,1.00,EUR,COMPLETED,49.00',
      '2025-04-03 10:00:00,Paper,-9.00,0.00,EUR,PENDING,',
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['100.00', '-51.00']);
  expect(book.show('statement', 'ties')).toEqual(['true']);
});

test('the party is the payee of a payment and the payer of a receipt', async () => {
  const book = await read(
    lines(
      'Buchungsdatum;Wertstellung;Zahlungspflichtige*r;Zahlungsempfänger*in;Verwendungszweck;Betrag (€)',
      '03.04.25;03.04.25;Eigene Firma;Falkenried;Miete;-500',
      '04.04.25;04.04.25;Moosbrugg;Eigene Firma;RE 17;70,5',
    ),
  );
  expect(book.show('bank_line', 'amount', 'party')).toEqual(['-500.00 | Falkenried', '70.50 | Moosbrugg']);
});

test("in a cash book a debit is money in, and the bookkeeper's category is kept apart", async () => {
  const book = await read(
    lines(
      'Cash book,,,,,',
      'Date,Details,Category,Debit,Credit,Balance',
      '2025-04-01,Fete,Events,50.00,,50.00',
      '2025-04-02,Tea,Kitchen,,5.00,45.00',
    ),
  );
  expect(book.kind).toBe('cash_book');
  expect(book.show('bank_line', 'amount', 'text', 'category')).toEqual([
    '50.00 | Fete | Events',
    '-5.00 | Tea | Kitchen',
  ]);
});

test('two accounts in one export tie separately', async () => {
  const rows = [1, 2, 3, 4].flatMap((day) => [
    `2025-04-0${day},11112222,Paper,-1.00,${10 - day}.00`,
    `2025-04-0${day},33334444,Fees,2.00,${day * 2}.00`,
  ]);
  const book = await read(lines('Date,Account number,Details,Amount,Balance', ...rows));
  expect(book.show('statement', 'account', 'ties')).toEqual(['11112222 | true', '33334444 | true']);
});

test('exponents, full-width digits and unformatted days are read, but not an exponent that lost digits', async () => {
  const book = await read(
    lines('Date,Details,Amount', '45671,Paper,-1.2050E+02', '45672,Ink,－３．５０', '45673,Rent,-1.23E+05'),
  );
  expect(book.show('bank_line', 'date', 'amount')).toEqual(['2025-01-14 | -120.50', '2025-01-15 | -3.50']);
  expect(book.warnings!.join()).toMatch(/days from 1900.*"-1.23E\+05"/);
});

test('a dated row without an amount is reported', async () => {
  const book = await read(lines('Date,Details,Amount', '2025-04-03,Paper,-12.00', '2025-04-04,Ink,n/a'));
  expect(book.warnings).toEqual([expect.stringContaining('2025-04-04 | Ink')]);
});

test('mostly positive amounts that nothing checks are read as written, and said to be', async () => {
  const book = await read(
    lines('Date,Details,Amount', ...[5, 6, 7, 8, -26].map((amount) => `2025-04-03,Shop,${amount}.00`)),
  );
  expect(book.warnings).toEqual([expect.stringContaining('read as money in')]);
});

test.each([
  [
    'one account number on every row',
    'Date,Account,Amount,Subcategory,Memo',
    [
      '20-00-00 11112222,-20.00,Debit,Paper',
      '20-00-00 11112222,50.00,Credit,Fees',
      '20-00-00 11112222,9.00,Credit,Fees',
    ],
  ],
  [
    'a running balance',
    'Date,Name,Status,Gross,Invoice Number,Balance',
    ['Nib,Completed,100.00,17,100.00', 'Quillby,Completed,-50.00,,50.00'],
  ],
])('%s tells an export from a list', async (_, header, rows) => {
  expect((await read(lines(header, ...rows.map((row) => `2025-01-13,${row}`)))).kind).toBe('bank_statement');
});
