import { describe, expect, test } from 'vitest';
import { lines, read } from './support.js';

const amounts = async (...rows: string[]) =>
  (await read(lines(...rows))).show('bank_line', 'amount').join(' ');

describe('the reading under which balances run', () => {
  test('passes over an amount that is not the movement', async () => {
    const book = await read(
      lines(
        'postedAt,memo,amount,settledValue,runningBalance',
        '2025-03-01T09:00:00Z,Hall hire,100.00,97.10,97.10',
        '2025-03-02T09:00:00Z,Paint,-20.00,-20.00,77.10',
        '2025-03-03T09:00:00Z,Raffle,50.00,48.40,125.50',
        '2025-03-04T09:00:00Z,Stall,10.00,9.60,135.10',
      ),
    );
    expect(book.show('bank_line', 'amount')).toEqual(['97.10', '-20.00', '48.40', '9.60']);
    expect(book.show('statement', 'ties')).toEqual(['true']);
  });

  test("holds where a day's lines stand in no order", async () => {
    const book = await read(
      lines(
        'Date,Details,Amount,Balance',
        '2025-03-03,Rope,-4.00,109.00',
        '2025-03-02,Tar,-7.00,123.00',
        '2025-03-02,Oars,-10.00,113.00',
        '2025-03-02,Dues,30.00,130.00',
        '2025-03-01,Dues,100.00,100.00',
      ),
    );
    expect(book.show('statement', 'closing', 'ties')).toEqual(['109.00 | true']);
  });

  test.each([
    ['Ж', 'Щ'],
    ['0', '1'],
    ['tuku', 'whiwhi'],
  ])('gives the marks %s and %s their signs, the first line too', async (out, into) => {
    expect(
      await amounts(
        'Rā;Kōrero;Tohu;Moni;Toenga',
        `2025-03-01;Rope shop;${out};5,00;95,00`,
        `2025-03-02;Member dues;${into};20,00;115,00`,
        `2025-03-03;Tar shop;${out};7,50;107,50`,
        `2025-03-04;Boat hire;${into};2,50;110,00`,
      ),
    ).toBe('-5.00 20.00 -7.50 2.50');
  });

  test.each(['-', ''])(
    'goes forwards in time, past a column of the balance before each line',
    async (minus) => {
      const found = await amounts(
        'Date,Details,Balance before,Amount,Balance after',
        '2025-03-01,Dues,10.00,40.00,50.00',
        `2025-03-02,Rope,50.00,${minus}4.00,46.00`,
        '2025-03-03,Hire,46.00,9.00,55.00',
        `2025-03-04,Tar,55.00,${minus}2.00,53.00`,
      );
      expect(found).toMatch(/-4.00 9.00 -2.00$/);
    },
  );

  test('finds whole amounts, and an opening row in any language', async () => {
    const book = await read(
      lines(
        'Tarehe,Maelezo,Kutoka,Kuingia,Salio',
        '2025-03-01,Salio la awali,,,5000',
        '2025-03-02,Kamba mpya,300,,4700',
        '2025-03-05,Ada ya mwaka,,1200,5900',
        '2025-03-09,Rangi nyeupe,450,,5450',
      ),
    );
    expect(book.show('bank_line', 'amount')).toEqual(['-300.00', '1200.00', '-450.00']);
    expect(book.show('statement', 'opening', 'ties')).toEqual(['5000.00 | true']);
  });

  test('signs the first line like the others of its type', async () => {
    const rows = [
      'POS,5.00,95.00',
      'BGC,20.00,115.00',
      'POS,7.00,108.00',
      'ATM,8.00,100.00',
      'BGC,1.00,101.00',
      'POS,2.00,99.00',
    ];
    expect(
      await amounts(
        'Date,Details,Type,Amount,Balance',
        ...rows.map((row, at) => `2025-03-0${at + 1},Item ${at},${row}`),
      ),
    ).toBe('-5.00 20.00 -7.00 -8.00 1.00 -2.00');
  });

  test('does not take a running total of spending for money in', async () => {
    const book = await read(
      lines(
        'Date,Payee,Amount,Running total',
        '2025-03-01,Quillby,5.00,5.00',
        '2025-03-02,Nib,7.50,12.50',
        '2025-03-03,Tarn,2.00,14.50',
      ),
    );
    expect(book.show('list_row', 'amount')).toEqual(['5.00', '7.50', '2.00']);
  });

  test('counts a pending line that the balance has moved by', async () => {
    expect(
      await amounts(
        'Date,Name,Status,Gross,Fee,Net,Balance,Balance Impact',
        '2025-03-01,Nib,Completed,100.00,-3.00,97.00,97.00,Credit',
        '2025-03-02,Tarn,Pending,-20.00,0.00,-20.00,77.00,Debit',
        '2025-03-03,Tarn,Completed,-9.00,0.00,-9.00,77.00,Memo',
        '2025-03-04,Quillby,Completed,10.00,-0.50,9.50,86.50,Credit',
      ),
    ).toBe('97.00 -20.00 9.50');
  });
});

describe('fees', () => {
  test.each(['id,created_utc,description,amount,fee,net', 'Kod,Siku,Habari,Jumla,Ada,Baki'])(
    'gross less fee gives the net under %s',
    async (header) => {
      const book = await read(
        lines(
          header,
          't_a,2025-03-01 10:00,Ticket for Wren,40.00,1.46,38.54',
          't_b,2025-03-02 10:00,Ticket for Ash,25.00,1.03,23.97',
          't_c,2025-03-04 10:00,Payout,-62.51,0.00,-62.51',
        ),
      );
      expect(book.show('bank_line', 'amount')).toEqual(['38.54', '23.97', '-62.51']);
      expect(book.of('bank_line')[0].amount.confirmedBy).toEqual(['sums']);
    },
  );

  test('tax is no fee', async () => {
    const book = await read(
      lines(
        'Date,Supplier,Gross,VAT,Net',
        '2025-03-01,Nib,12.00,2.00,10.00',
        '2025-03-02,Tarn,24.00,4.00,20.00',
      ),
    );
    expect(book.show('list_row', 'amount')).toEqual(['12.00', '24.00']);
  });

  test('a transfer leaves as what was sent and its fee, and arrives as what was received', async () => {
    const book = await read(
      lines(
        'Direction,Date,Fee amount,Sender,Sent amount (after fees),Sent currency,Recipient,Received amount,Received currency',
        'IN,2025-03-01,1.00,Nib,110.00,USD,Own Works,100.00,EUR',
        'OUT,2025-03-02,0.40,Own Works,50.00,EUR,Tarn,43.00,GBP',
      ),
    );
    expect(book.show('bank_line', 'amount', 'party')).toEqual(['100.00 | Nib', '-50.40 | Tarn']);
    expect(book.of('bank_line').map(({ amount }) => amount.value.currency)).toEqual(['EUR', 'EUR']);
  });

  test("a school's fee is the amount where there is no other", async () => {
    const book = await read(lines('Date,Payee,Fee', '2025-03-01,Nib,12.00', '2025-03-02,Tarn,24.00'));
    expect(book.show('list_row', 'amount')).toEqual(['12.00', '24.00']);
  });
});

describe('marks of direction', () => {
  const rows = (out: string, into: string) => [
    `2025-03-01;Nib;9.00;${into}`,
    `2025-03-02;Tarn;4.00;${out}`,
    `2025-03-03;Ash;1.00;${out}`,
  ];

  test.each([
    ['D/K', 'D', 'K'],
    ['Af Bij', 'Af', 'Bij'],
    ['Strona', 'Wn', 'Ma'],
    ['Segno', 'D', 'A'],
    ['Tipo', 'Gasto', 'Ingreso'],
    ['Flow', 'out', 'in'],
    ['Sign', '-', '+'],
  ])('%s with %s and %s', async (heading, out, into) => {
    expect(await amounts(`Date;Payee;Amount;${heading}`, ...rows(out, into))).toBe('9.00 -4.00 -1.00');
  });

  test('marks that nothing explains give no lines, and say so', async () => {
    const book = await read(lines('Date;Payee;Amount;X/Y', ...rows('X', 'Y')));
    expect(book.records).toEqual([]);
    expect(book.warnings[0]).toContain('which of its marks');
  });

  test.each([
    ['+1', '-1'],
    ['D', 'C'],
  ])('a minus beside %s or %s reverses a posting', async (debit, credit) => {
    const entry = (number: number, amount: string) => [
      `${number};2025030${number};606100;${amount};${debit}`,
      `${number};2025030${number};401000;${amount};${credit}`,
    ];
    const book = await read(
      lines('EcritureNum;EcritureDate;CompteNum;Montant;Sens', ...entry(1, '80,00'), ...entry(2, '-15,00')),
    );
    expect(book.show('posting', 'amount')).toEqual(['80.00', '-80.00', '-15.00', '15.00']);
  });
});

describe('the reading under which entries balance', () => {
  test('finds accounts and sides under unknown headings', async () => {
    const book = await read(
      lines(
        'Siku;Akaunti;Habari;Upande;Kiasi',
        '2025-03-01;Rent paid;March rent;P;50,00',
        '2025-03-01;Bank main;March rent;Q;50,00',
        '2025-03-04;Bank main;Spring fair;P;80,00',
        '2025-03-04;Sales made;Spring fair;Q;80,00',
      ),
    );
    expect(book.show('posting', 'account', 'amount')).toEqual([
      'Rent paid | 50.00',
      'Bank main | -50.00',
      'Bank main | 80.00',
      'Sales made | -80.00',
    ]);
  });

  test('takes splits that carry their date and currency once', async () => {
    const book = await read(
      lines(
        'Date,Transaction ID,Description,Commodity/Currency,Full Account Name,Account Name,Amount With Sym,Amount Num.,Rate/Price',
        '2025-03-01,a1,Rope,CURRENCY::CAD,Expenses:Gear,Gear,$12.50,12.50,1.00',
        ',,,,Assets:Cash,Cash,-$12.50,-12.50,1.00',
        '2025-03-02,b2,Dues,CURRENCY::CAD,Assets:Cash,Cash,$40.00,40.00,1.00',
        ',,,,Income:Dues,Dues,-$40.00,-40.00,1.00',
      ),
    );
    expect(book.show('posting', 'amount', 'accountClass', 'text')).toEqual([
      '12.50 | expense | Rope',
      '-12.50 | bank | Rope',
      '40.00 | bank | Dues',
      '-40.00 | income | Dues',
    ]);
    expect(book.of('posting').map(({ amount }) => amount.value.currency)).toEqual(Array(4).fill('CAD'));
  });

  test("turns a report's accounts that grow by credits, whatever their names", async () => {
    const book = await read(
      lines(
        ',Date,Name,Amount,Balance',
        'Savings,,,,',
        ',Beginning Balance,,,100.00',
        ',2025-03-01,Nib,66.00,166.00',
        ',2025-03-05,Marrow Visa,-20.00,146.00',
        'Total for Savings,,,46.00,',
        'Marrow Visa,,,,',
        ',2025-03-02,Tarn,20.00,20.00',
        ',2025-03-05,Marrow Visa,-20.00,0.00',
        'Owed to the county,,,,',
        ',2025-03-01,Nib,6.00,6.00',
        'Moorings,,,,',
        ',2025-03-01,Nib,60.00,60.00',
        'Rope,,,,',
        ',2025-03-02,Tarn,20.00,20.00',
      ),
    );
    expect(book.show('posting', 'account', 'amount')).toEqual([
      'Savings | 66.00',
      'Savings | -20.00',
      'Marrow Visa | -20.00',
      'Marrow Visa | 20.00',
      'Owed to the county | -6.00',
      'Moorings | -60.00',
      'Rope | 20.00',
    ]);
    expect(book.warnings).toEqual([]);
  });
});

test('"Tag" heads categories in English and days in German', async () => {
  const english = await read(
    lines(
      'TransactionDate,Income,Expense,Tag,Reason',
      '2025-03-01,50,,Dues,Spring dues',
      '2025-03-02,,4.5,Gear,New rope',
    ),
  );
  expect(english.show('bank_line', 'amount', 'category', 'text')).toEqual([
    '50.00 | Dues | Spring dues',
    '-4.50 | Gear | New rope',
  ]);
  const german = await read(
    lines('Kassenbuch März 2025;;;', 'Tag;Text;Einnahme;Ausgabe', '3.;Beitrag;50,–;', '14.;Seil;;4,50'),
  );
  expect(german.show('bank_line', 'date', 'amount')).toEqual(['2025-03-03 | 50.00', '2025-03-14 | -4.50']);
});

test.each([
  ['KWD', '-1.250', '250.000', '-1.250 250.000'],
  ['JPY', '"-1,250"', '"250,000"', '-1250 250000'],
  ['CLP', '-1.250', '250.000', '-1250 250000'],
  ['GBP', '"-1,250"', '300', '-1250.00 300.00'],
])('amounts in %s keep to its decimals', async (currency, out, into, expected) => {
  expect(
    await amounts(
      'Date,Details,Amount,Currency',
      `2025-03-01,Rope,${out},${currency}`,
      `2025-03-02,Dues,${into},${currency}`,
    ),
  ).toBe(expected);
});

test('a DATEV batch books base amounts, cash discounts and general reversals', async () => {
  const book = await read(
    lines(
      '"EXTF";700;21;"Buchungsstapel";12;;;;;;1;1;20250101;4;20250301;20250331;;;1;0;0;"EUR";;;;;"03"',
      'Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Kurs;Basisumsatz;WKZ Basisumsatz;Konto;Gegenkonto (ohne BU-Schlüssel);Belegdatum;Skonto;Buchungstext;Generalumkehr',
      '97,00;S;EUR;;;;1200;10004;0403;3,00;Zahlung;0',
      '55,00;S;CHF;1,100000;50,00;EUR;4930;70002;0503;;Papier;0',
      '20,00;S;EUR;;;;4930;70002;0603;;Storno;1',
    ),
  );
  expect(book.show('posting', 'account', 'amount')).toEqual([
    '1200 | 97.00',
    '10004 | -100.00',
    'Skonto | 3.00',
    '4930 | 50.00',
    '70002 | -50.00',
    '4930 | -20.00',
    '70002 | 20.00',
  ]);
});
