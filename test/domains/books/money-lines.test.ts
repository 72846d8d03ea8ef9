import { describe, expect, it } from 'vitest';
import { coverageOf, moneyLines } from '../../../src/domains/books/money-lines/index.js';

const lines = (...all) => `${all.join('\n')}\n`;
const sheet = (name, ...rows) => {
  const text = lines(name, ...rows);
  return {
    text,
    tables: [{ start: 0, end: text.length - 1, name: { start: 0, end: name.length }, rows: [] }],
  };
};
const found = (given, path) => {
  const content = typeof given === 'string' ? { text: given } : given;
  return moneyLines(content, path).map(({ start, end }) => content.text.slice(start, end));
};

/** Each money line holds the word Wren, and no other line does. */
const BOOKS = {
  'a ledger': [
    3,
    lines(
      '2021/01/01 Opening balances',
      '  Assets:Bank  $90.00',
      '  Equity',
      '',
      '2021/01/04\tRent; $70.00',
      '\tCosts:Wren\t$20.00',
      '\tAssets:Bank',
      '',
      '2021-01-05 * Dues',
      '    ; paid 5.00',
      '    income:Wren   -5 EUR',
      '    assets:Wren  5 EUR = 75 EUR',
      'P 2021-01-06 EUR 1.10 USD',
    ),
  ],
  'a Beancount file': [
    2,
    lines(
      '2021-01-01 open Assets:Bank',
      '2021-01-04 * "Mill" "Flour"',
      '  Expenses:Wren  20.00 GBP',
      '  Assets:Wren  -20.00 GBP',
      '2021-01-05 balance Assets:Bank  70.00 GBP',
    ),
  ],
  'a cash file of whole numbers': [
    3,
    lines(
      '#balance 10.50 opening',
      '700 2021-03-01 #dues:Wren',
      '-14000\t2021-03-02 #rent Wren',
      '0 2021-03-02 moved',
      '#40 2021-03-02 struck out',
      '40 2021-03-04 Wren',
    ),
  ],
  'a cash file with the amount last': [
    3,
    lines(
      '3 Mar Wren stamps 4.20',
      '9 Mar Wren tea 12',
      '12 Mar Wren at Total Fitness 30.00',
      '31 Mar Closing balance 88.00',
    ),
  ],
  'a CSV file': [
    3,
    lines(
      'Date,Payee,Out,In,Balance',
      '01/02/2021,Opening balance,,,90.00',
      '03/02/2021,"Wren, Ltd",12.50,,77.50',
      ',Wren again,2.00,,75.50',
      '09/02/2021,Wren,,40,115.50',
      ',Total,14.50,40,',
    ),
  ],
  'dates that no reader knows': [2, lines('Date,To,Amount', 'wk 3 day 2,Wren,4.00', '2021.034,Wren,5.00')],
  'a journal with a sum and a struck-out entry': [
    1,
    lines(
      '2021-01-04 Mill',
      '  #tag',
      '  rate: 3',
      '  Costs:Wren  (30.00 / 3) EUR',
      '  Assets:Bank',
      '',
      'comment',
      '2021-01-05 Mill',
      '  Costs:Tea  3.00',
      '  Assets:Bank',
      'end comment',
    ),
  ],
  'a German export': [
    2,
    lines('Buchungstag;Empfänger;Betrag;Saldo', '03.02.21;Wren;-1.234,50;10,00', '04.02.21;Wren;7;17,00'),
  ],
  'a Polish export with unspaced dates': [
    2,
    lines('Data;Opis;Wartość', '20210203;Wren;-12,50', '20210204;Wren;3,00'),
  ],
  'Markdown with days under a month': [
    2,
    lines(
      '# May 2021',
      '## Equity',
      '| Bank | $90.00 |',
      '| Card | $9.00 |',
      '## Spent',
      '| **Date** | What | Amount |',
      '| :-- | -- | --: |',
      '| 5 | Wren | $19.95 |',
      '| 27\\* | Wren | €3.00 + $1.00 = $4.50 |',
      '| | **TOTAL** | **$24.45** |',
      'It was the month that we paid $24.45.',
    ),
  ],
  'an HTML table in Markdown': [
    1,
    lines(
      'Spent',
      '<table>',
      '<tr><th>Date</th><th>To</th><th>Amount</th></tr>',
      '<tr>',
      '<td>2021-05-03</td>',
      '<td>Wren</td>',
      '<td>12</td>',
      '</tr>',
      '</table>',
    ),
  ],
  minutes: [
    3,
    lines(
      'Minutes of 14th April 2021',
      'The statement dated 1st April 2021 gave a balance of £541.69.',
      'It was agreed that the hall be given £300.00',
      '12. ACCOUNTS FOR PAYMENT',
      'i) Wren Hall, Chq 11        £42.00',
      'ii) Wren Hosting, Chq 12     40.00',
      'iii) Wren Print, Chq 13 150.00',
      '      TOTAL £232.00',
    ),
  ],
  'a printed statement': [
    2,
    lines(
      'Statement 1 May 2021',
      'Date     Details        Paid out   Balance',
      '01 May   Balance brought forward      90.00',
      '03 May   Wren Mill      12.50      77.50',
      '09 May   Wren Gas        7.50      70.00',
    ),
  ],
  'a YAML claim': [
    2,
    lines(
      '- person:',
      '    - name: Ada',
      '- receipts:',
      '    - item:',
      '        - bought: 2021-01-31',
      '        - what: Wren',
      '        - cost: 13.48',
      '    - item:',
      '        - bought: 2021-02-01',
      '        - what: Wren',
      '        - cost: 4',
    ),
  ],
  'YAML items under one date': [
    2,
    lines('date: 2021-01-31', 'items:', '- what: Wren', '  amount: 3', '- what: Wren', '  amount: 4'),
  ],
  'blocks of labelled values': [
    2,
    lines('Date: 3 May 2021', 'To: Wren', 'Amount: 3.00', '', 'Date: 4 May 2021', 'To: Wren', 'Amount: 9.00'),
  ],
  JSON: [
    2,
    JSON.stringify({
      made: '2021-06-01',
      total: 2,
      balance: { date: '2021-06-01', amount: 9 },
      rows: [
        { created: 1620000000, to: 'Wren', netAmount: { value: '3.10' }, fee: { amount: 1 } },
        { on: '2021-05-04', to: 'Wren', amount_cents: 300 },
      ],
    }),
  ],
  'JSON Lines that is cut short': [
    2,
    '{"at":"2021-05-03T10:00:00Z","to":"Wren","amount":3}\n{"at":"2021-05-04T10:00:00Z","to":"Wren","amount":4,"no',
  ],
  XML: [
    2,
    '<?xml version="1.0"?><S><Bal><Amt>9.00</Amt><Dt><Dt>2021-05-01</Dt></Dt></Bal><Ntry><Amt Ccy="EUR">3.00</Amt><BookgDt><Dt>2021-05-03</Dt></BookgDt><Nm>Wren</Nm></Ntry><row date="2021-05-04" to="Wren" amount="4"/></S>',
  ],
  OFX: [
    2,
    lines(
      'OFXHEADER:100',
      '<OFX><STMTTRN><DTPOSTED>20210503',
      '<TRNAMT>-3.00',
      '<NAME>Wren',
      '</STMTTRN><STMTTRN><DTPOSTED>20210504<TRNAMT>4<NAME>Wren</STMTTRN><LEDGERBAL><BALAMT>9.00<DTASOF>20210505</LEDGERBAL></OFX>',
    ),
  ],
  MT940: [1, lines(':20:X', ':60F:C210501EUR9,00', ':61:2105030503D3,00NTRFWren', ':62F:C210503EUR6,00')],
  'a sheet of payments': [
    2,
    sheet(
      'May',
      'Type\tDate\tName\tAmount\tBalance',
      'Bill\t2021-05-03\tWren\t500\t500',
      'Bill\t2021-05-04\tWren\t-20.2\t479.8',
      'Total Hall\t\t\t479.8\t479.8',
    ),
  ],
};

const NO_BOOKS = {
  attendance: lines('Date,Session,Present,Total', '2021-01-11,Knots,9,12', '2021-01-18,Sails,13,14'),
  'a timesheet': lines('Date,Who,Hours', '2021-01-11,Ada,7.25', '2021-01-12,Ada,7.50'),
  'a log': lines(
    '2021-01-11 10:00:01 started worker 3',
    '2021-01-11 10:00:02 started worker 4',
    '2021-01-11 10:00:03 stopped 4',
  ),
  'a letter': lines(
    '3 May 2021',
    'Dear Ada,',
    'On 1 May 2021 we paid the sum of $40.00, which was late.',
    'It is true that the rest is $12.00',
  ),
  'mail headers': lines(
    'Hello',
    '> Date: Tue, 29 Aug 2000 11:09:38 -0700',
    'and so on',
    'and on',
    'to the end',
  ),
  tickets: JSON.stringify({
    created: '2021-05-03',
    comments: { total: 4 },
    timeSpent: 3600,
    version: '1.10',
  }),
  'a balance sheet': sheet(
    'BS',
    'Balance Sheet',
    'As of 31 May 2021',
    'Bank\t120.55',
    'Stock\t80.25',
    'Loan\t40.15',
  ),
  'an undated list': lines('Chair  12.00', 'Table  40.00', 'Lamp  9.50'),
};

describe('money lines', () => {
  it.each(Object.entries(BOOKS))('finds those of %s', (_, [count, text]) => {
    expect(found(text).map((line) => (line.includes('Wren') ? 'Wren' : line))).toEqual(
      Array(count).fill('Wren'),
    );
  });

  it.each(Object.entries(NO_BOOKS))('finds none in %s', (_, text) => expect(found(text)).toEqual([]));

  it("lets a file's name date a list", () => {
    expect(found(NO_BOOKS['an undated list'], 'spent/2021-05.txt')).toHaveLength(3);
  });
});

describe('coverage', () => {
  const text = lines('2021-05-03 Mill 3.00', '2021-05-04 Gas 4.00', '2021-05-05 Tea 5.00');
  const row = (start, end, more) => ({ type: 'list_row', at: { start, end }, date: {}, amount: {}, ...more });
  const coverage = (...records) => coverageOf({ text }, { records, tables: [] });

  it('counts a book that gave no record against the readers, and shows its first line', () => {
    expect(coverage()).toMatchObject({ lines: 3, recorded: 0, isBook: true, example: { line: 1 } });
    expect(coverage(row(0, 20)).example).toEqual({ line: 2, text: '2021-05-04 Gas 4.00' });
  });

  it('gives a record one line, and none if it lacks a date or an amount', () => {
    expect(coverage(row(0, text.length)).recorded).toBe(1);
    expect(coverage(row(0, 20, { date: undefined }), row(21, 40, { amount: undefined })).recorded).toBe(0);
  });

  it('counts the lines of a receipt that lacks its date as lost, but calls it no book', () => {
    const slip = {
      text: lines('Mill Stores', '3 May 2021', 'Tea  1.99', 'Buns  2.50', 'Jam  3.00', 'TOTAL  7.49'),
    };
    const read = (more) =>
      coverageOf(slip, { tables: [], records: [{ type: 'receipt', total: {}, lines: [], ...more }] });
    expect(read({})).toMatchObject({ lines: 3, recorded: 0, isBook: false });
    expect(read({ date: {} })).toMatchObject({ recorded: 3, inPapers: 3 });
  });

  it('does not take a book for read because it was mistaken for a receipt', () => {
    expect(coverage({ type: 'receipt', date: {}, total: {}, lines: [] }).recorded).toBe(0);
  });
});

describe('lines that a person would count', () => {
  it('include styled cells, arrays of arrays, and lines under a month that follows its year', () => {
    const styled = lines(
      '| Date | Item | Amount |',
      '|-|-|-|',
      '| 2025-03-04 | Tea | <font color="red">-4,50</font> |',
    );
    expect(found(styled)).toHaveLength(1);
    expect(found('[["Date", "Item", "Amount"], ["2025-03-04", "Tea [hot]", -4.5]]')).toHaveLength(1);
    expect(
      found(lines('~~ 2025 March ~~', '£  95.50   £  -4.50   Tea', '£ 115.50   £  20.00   Dues')),
    ).toHaveLength(2);
  });

  it('leave out a day rate, and the invoices that a reminder restates', () => {
    expect(found(lines('Item,Day rate,Cost', 'Ladder,12.50,25.00', 'Drill,9.00,27.00'))).toEqual([]);
    const text = lines('2025-03-04  Invoice 71  40.00', '2025-03-09  Invoice 75  12.00');
    const count = (kind) => coverageOf({ text }, { kind, records: [], tables: [] }).lines;
    expect([count('other'), count('account_statement')]).toEqual([2, 0]);
  });

  it('leave out a paragraph that wraps after an amount', () => {
    const list = ['March 2025', 'Tea   $4.50', 'Paint   $20.00'];
    expect(
      found(lines(...list, 'after a long wait our landlord finally sent back all of our $300')),
    ).toHaveLength(2);
  });

  it('leave out the sums of a report and the lines of a forecast', () => {
    const sums = lines('Period to 2025-03-31', 'Donations    $410.00', 'Wages    $900.00');
    expect(found(sums, 'payments.pdf')).toHaveLength(2);
    expect(found(sums, 'Quarterly_Report_1.pdf')).toEqual([]);
    const text = lines('-40.00 2025-03-04 rent');
    const count = (path) => coverageOf({ text, path }, { records: [], tables: [] }).lines;
    expect([count('cash/rent.txt'), count('cash/future/rent.txt')]).toEqual([1, 0]);
  });
});
