import { describe, expect, it } from 'vitest';
import { found } from './support.js';

describe('a description that wraps in a table of fixed width', () => {
  const head = 'Date        Description                 Amount';

  it('belongs to its row, also after the last', async () => {
    const book = await found(
      head,
      '2025-03-03  Paint for the hall and      -41.20',
      '            the two side rooms',
      '2025-03-05  Dues                         60.00',
      '2025-03-09  Repair of the boiler by    -310.00',
      '            Quill Heating, second',
      '            visit',
      '',
      'Prepared for the committee.',
    );
    expect(book.lines('text')).toEqual([
      '2025-03-03|-4120|Paint for the hall and the two side rooms',
      '2025-03-05|6000|Dues',
      '2025-03-09|-31000|Repair of the boiler by Quill Heating, second visit',
    ]);
    expect(book.rows).toHaveLength(4);
  });

  it('may have its amount on the last line', async () => {
    const book = await found(
      head,
      '2025-03-03  Paint for the hall and',
      '            Side Room B                 -41.20',
      '2025-03-05  Dues                         60.00',
      '2025-03-07  Hire of a van from',
      '            Quill Motors                -80.00',
      '2025-03-09  Dues                         30.00',
    );
    expect(book.lines('text')).toEqual([
      '2025-03-03|-4120|Paint for the hall and Side Room B',
      '2025-03-05|6000|Dues',
      '2025-03-07|-8000|Hire of a van from Quill Motors',
      '2025-03-09|3000|Dues',
    ]);
  });

  it('is kept apart for each column', async () => {
    const book = await found(
      'Date        Payee             Details            Amount',
      '2025-03-03  Quill Heating     Boiler and          41.20',
      '            Services Ltd      flue',
      '2025-03-05  Fable Print       Posters             60.00',
      '2025-03-09  Moss Timber       Shelves             31.00',
    );
    expect(book.lines('party', 'text')[0]).toBe('2025-03-03|4120|Quill Heating Services Ltd|Boiler and flue');
  });

  it('is not a section title or a total', async () => {
    const book = await found(
      head,
      '            Income',
      '2025-03-03  Dues                         41.20',
      '2025-03-05  Raffle                       60.00',
      '            Expenses',
      '2025-03-09  Paint                        31.00',
      '            Total                        31.00',
    );
    expect(book.lines('text')).toEqual([
      '2025-03-03|4120|Dues',
      '2025-03-05|6000|Raffle',
      '2025-03-09|-3100|Paint',
    ]);
  });
});

describe('a book that writes months and no days', () => {
  const expected = [
    '2024-01-31|50000|Grant',
    '2024-01-31|-2050|Stamps',
    '2024-02-29|-9000|Hall hire',
    '2024-02-29|1500|Dues',
    '2024-02-29|-450|Tea',
  ];

  it.each([
    [
      'headings, with the balance first',
      ['~~ 2024 January ~~~~', '', '£ 500.00   £ 500.00   Grant', '£ 479.50   £ -20.50   Stamps', ''],
      ['We had hoped for £600.00 in all.', '', '~~ 2024 February ~~~~', '£ 389.50   £ -90.00   Hall hire'],
      ['£ 404.50   £  15.00   Dues', '£ 400.00   £  -4.50   Tea'],
    ],
    [
      'Markdown headings, with no signs',
      ['## Jan 2024', '- Grant +500.00 500.00', '- Stamps -20.50 479.50', '## Feb 2024'],
      ['- Hall hire -90.00 389.50', '- Dues +15.00 404.50', '- Tea -4.50 400.00'],
    ],
    [
      'a column of months',
      ['Month,Details,In,Out,Balance', '2024-01,Grant,500.00,,500.00', '2024-01,Stamps,,20.50,479.50'],
      ['2024-02,Hall hire,,90.00,389.50', '2024-02,Dues,15.00,,404.50', '2024-02,Tea,,4.50,400.00'],
    ],
  ])('is dated at each month’s end: %s', async (_, ...lines) => {
    expect((await found(...lines.flat())).lines('text')).toEqual(expected);
  });

  it.each([
    [
      [
        'January 2024',
        'Rent  500.00  480.00',
        'Tea  20.00  31.00',
        'February 2024',
        'Rent  500.00  510.00',
        'Tea  20.00  12.00',
      ],
    ],
    [
      [
        'Month,Item,Amount',
        'Jan 2024,Rent,-500.00',
        'Jan 2024,Dues,20.00',
        'Feb 2024,Rent,-500.00',
        'Feb 2024,Dues,25.00',
      ],
    ],
    [
      [
        'Month,Note,Payment,Balance',
        'Jan 2024,Loan,100.00,900.00',
        'Feb 2024,Loan,100.00,800.00',
        'Mar 2024,Loan,100.00,700.00',
        'Apr 2024,Loan,100.00,600.00',
      ],
    ],
  ])('is not a report or a schedule: %j', async (lines) => {
    expect((await found(...lines)).lines()).toEqual([]);
  });
});

describe('a Markdown table', () => {
  it('is read through styling and links, but not through a deletion', async () => {
    const book = await found(
      '| Ref | Date | Details | Amount |',
      '|---|---|---|--:|',
      '| [7](https://files.example/7) | <time>2025-03-03</time> | Dues | <font color="blue"><b>+41.20</b></font> |',
      '| 8 | 2025-03-05 | <i>Paint</i> and <i>tape</i> | <small>-6.00</small> |',
      '| 9 | 2025-03-06 | Tea | <mark>-2.00</mark> |',
      '| 10 | 2025-03-09 | Van | <del>-80.00</del> |',
    );
    expect(book.lines('reference', 'text')).toEqual([
      '2025-03-03|4120|7|Dues',
      '2025-03-05|-600|8|Paint and tape',
      '2025-03-06|-200|9|Tea',
    ]);
  });

  it('is cut at its pipes where tabs pad them', async () => {
    const rows = ['Date|Payee|Details|Amount', '---|---|---|---', '2025-03-03|Fable Print|Posters|US$41.20'];
    const book = await found(
      ...rows.map((row) => row.replaceAll('|', '\t|\t')),
      '2025-03-04 | Moss Timber\t|\tShelves\t|\tUS$9.00',
      '30 Mar – 2 Apr 2025\t|\tQuill Inn\t|\tRooms\t|\t$300.00',
    );
    expect(book.lines('party')).toEqual([
      '2025-03-03|4120|Fable Print',
      '2025-03-04|900|Moss Timber',
      '2025-04-02|30000|Quill Inn',
    ]);
  });
});

describe('whole numbers in JSON', () => {
  const amounts = [1999, -50, 25000, -75];
  const day = (at) => `2025-03-0${at + 1}`;
  const second = (at) => 1741000000 + at * 86400;
  it.each([
    ['beside a currency', (amount, at) => ({ date: day(at), amount, currency: 'usd' })],
    [
      'with a fee and a rate',
      (amount, at) => ({
        created: second(at),
        amount,
        fee: 30,
        net: amount - 30,
        exchange_rate: 1.08,
        currency: 'usd',
      }),
    ],
    ['with no currency', (amount, at) => ({ created_at: `${day(at)}T10:00:00Z`, amount })],
    ['all large, with no currency', (amount, at) => ({ date: day(at), amount: amount * 11 })],
    ['in an object', (amount, at) => ({ date: day(at), amount_money: { amount, currency: 'GBP' } })],
    ['as a value', (value, at) => ({ date: day(at), amount: { value, currency: 'EUR' } })],
    ['as strings', (amount, at) => ({ date: day(at), amount: `${amount}`, currency: 'EUR' })],
    ['named in camel case', (amount, at) => ({ date: day(at), amountInCents: amount % 100 })],
    [
      'named as minor units',
      (amount, at) => ({ date: day(at), amount: { minorUnits: amount % 100, currency: 'GBP' } }),
    ],
  ])('are never taken for whole units: %s', async (_, shape) => {
    const data = amounts.map((amount, at) => ({ description: `Order ${'ABCD'[at]}`, ...shape(amount, at) }));
    const { extraction } = await found(JSON.stringify({ data }, undefined, 2));
    expect(extraction.records.flatMap(({ amount }) => amount?.value.minor ?? [])).toEqual([]);
  });

  it('are read in a currency with no decimals', async () => {
    const data = amounts.map((amount, at) => ({
      date: day(at),
      description: 'Order',
      amount,
      currency: 'jpy',
    }));
    expect((await found(JSON.stringify(data))).lines()[0]).toBe('2025-03-01|1999');
  });
});
