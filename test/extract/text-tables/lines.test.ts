import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { found } from './support.js';

describe('lines that repeat a shape', () => {
  const ENTRIES = [
    { date: '2025-03-03', amount: '-12.50', words: 'Keys for door 2', tag: '#hall' },
    { date: '2025-03-04', amount: '40', words: 'Ada Quillby', tag: '#subs' },
    { date: '2025-03-09', amount: '-3.20', words: 'Two 1st class stamps', tag: '#post' },
    { date: '2025-03-15', amount: '-180.00', words: 'March hire', tag: '#hall' },
    { date: '2025-03-21', amount: '20.00', words: 'Bo Marrowgate', tag: '#subs' },
  ];

  test('give the same book in any order of fields and with any gaps', async () => {
    const order = fc.shuffledSubarray(['date', 'amount', 'words', 'tag'], { minLength: 4 });
    const layout = [order, fc.constantFrom(' ', '\t', '   ', ' | '), fc.constantFrom('', '- ')] as const;
    await fc.assert(
      fc.asyncProperty(...layout, async (fields, gap, bullet) => {
        const book = await found(
          ...ENTRIES.map((entry) => bullet + fields.map((field) => entry[field]).join(gap)),
        );
        expect(book.lines('text', 'category').map((line) => line.replace('#', ''))).toEqual(
          ENTRIES.map(
            ({ date, amount, words, tag }) => `${date}|${Number(amount) * 100}|${words}|${tag.slice(1)}`,
          ),
        );
      }),
      { seed: 1, numRuns: 120 },
    );
  });

  test('keep their keys as headings, and their comments and balances as rows', async () => {
    const { rows } = await found(
      '#balance 100 opening',
      '70\t2025-03-01\t#subs:ada !months:2',
      '# The next one was paid late.',
      '-25 2025-03-04 Paint #hall box:red',
      '#balance 145',
    );
    expect(rows).toEqual([
      '||||months|box',
      '100||#balance||||opening',
      '70|2025-03-01||#subs:ada|2',
      '||# The next one was paid late.',
      '-25|2025-03-04|Paint|#hall||red',
      '145||#balance',
    ]);
  });

  test('take a sign that stands apart, but not a dash that only separates', async () => {
    const signed = await found('2025-03-01 + 20.00 Subs', '2025-03-02 - 3.50 Milk', '2025-03-03 - 7.00 Rent');
    expect(signed.lines()).toEqual(['2025-03-01|2000', '2025-03-02|-350', '2025-03-03|-700']);
    const dashed = await found(
      '2025-03-01 - Rent - 20.00',
      '2025-03-02 - Milk - 3.50',
      '2025-03-03 - Tea - 7.00',
    );
    expect(dashed.rows[1]).toBe('2025-03-02|Milk|3.50');
  });

  test.each(['2025-03-05 Milk -3.50 96.50', '2025-03-05 Room 2 500.00'])(
    'report %s, which reads in two ways',
    async (line) => {
      const book = await found(
        '2025-03-01 Tea -2.00',
        '2025-03-02 Rent -9.00',
        '2025-03-03 Subs 4.00',
        line,
        '2025-03-06 Ink -1.00',
      );
      expect(book.lines().map((read) => read.slice(8, 10))).toEqual(['01', '02', '03', '06']);
      expect(book.extraction.warnings).toEqual([expect.stringContaining('2025-03-05')]);
    },
  );

  test.each([
    [
      'a log',
      '2025-03-01 12:00:01 request took 0.35',
      '2025-03-01 12:00:02 request took 7.25',
      '2025-03-01 12:00:04 request took 1.10',
    ],
    ['releases', '- 1.10 2025-01-03 Faster start', '- 1.11 2025-02-03 New icons', '- 1.12 2025-03-03 Fixes'],
    ['hours', '2025-03-01 7.50 h Design', '2025-03-02 3.25 h Meetings', '2025-03-03 8.00 h Design'],
    ['runs', '2025-03-01 5 #run', '2025-03-02 12 #ride', '2025-03-03 6 #run'],
    [
      'prose',
      'We met on 3 March 2025 and spent £4.00 on tea.',
      'By 9 March 2025 only £2.10 was left over.',
      'On 12 March 2025 we raised £9.00 more.',
    ],
  ])('are not found in %s', async (_, ...lines) => {
    expect((await found(...lines)).tables).toEqual([]);
  });

  test.each(['-40 2025-03-01 Hall rent, about USD 5', '2025-03-01 -40 Hall rent, about USD 5'])(
    'take the amount beside the date in %s',
    async (line) => {
      expect((await found(line)).lines('text')).toEqual(['2025-03-01|-4000|Hall rent, about USD 5']);
    },
  );

  test('leave a journal as it is', async () => {
    const entry = (day) => [
      `2025-03-0${day} Hall hire £40.00`,
      '    Expenses:Hall  £40.00',
      '    Assets:Bank',
      '',
    ];
    const { extraction, tables } = await found(...[1, 2, 3].flatMap(entry));
    expect([extraction.kind, tables]).toEqual(['ledger', []]);
  });
});

describe('text of fixed width', () => {
  test('tells money in from money out, also where a description overruns', async () => {
    const book = await found(
      'Date        Details            In       Out',
      '02/01/2025  Float          100.00',
      '13/01/2025  Stamps and envelopes, AGM  8.40',
      '19/01/2025  Milk                       1.60',
      '20/01/2025 Takings at a fair 1.60',
    );
    expect(book.lines('text')).toEqual([
      '2025-01-02|10000|Float',
      '2025-01-13|-840|Stamps and envelopes, AGM',
      '2025-01-19|-160|Milk',
      '2025-01-20|160|Takings at a fair',
    ]);
  });

  test('keeps the sections and totals of a report', async () => {
    const { rows, extraction } = await found(
      '                 Budget     Actual',
      'Income',
      '  Subs         1,200.00   1,150.00',
      '  Grants                    500.00',
      'Total income   1,200.00   1,650.00',
    );
    expect(rows).toEqual([
      '|Budget|Actual',
      'Income',
      'Subs|1,200.00|1,150.00',
      'Grants||500.00',
      'Total income|1,200.00|1,650.00',
    ]);
    expect(extraction.records).toEqual([]);
  });
});

describe('a list in minutes', () => {
  const MINUTES = [
    'The minutes of the last meeting on 9 February 2025 were read.',
    '4.3.11 Meeting held on 12 March 2025',
    '5. LETTERS',
    'i) Bank statement dated 01/03/2025, balance £910.00',
    '9. ACCOUNTS FOR PAYMENT',
    'i) Quillby Hall, hire for 2 evenings, Chq No 1150      £37.50',
    'ii) Donation to Marrowgate Band, agreed by all but',
    'one, Chq No 1151                                        50.00',
    '1152  Nib and Sons  Ink                                  4.00',
    '                                           TOTAL       £91.50',
  ];

  test("gives its payments, on the meeting's day", async () => {
    const book = await found(...MINUTES);
    expect(book.lines('reference')).toEqual([
      '2025-03-12|3750|1150',
      '2025-03-12|5000|1151',
      '2025-03-12|400|1152',
    ]);
    expect(book.lines('party', 'text')[0]).toBe('2025-03-12|3750|Quillby Hall|hire for 2 evenings');
    expect(book.lines('party').slice(1)).toEqual([
      '2025-03-12|5000|Marrowgate Band',
      '2025-03-12|400|Nib and Sons',
    ]);
  });

  test.each([
    [
      'Payee      Details    Amount',
      'Nib Ltd    Ink         12.00',
      'Quillby    Hire        40.00',
      'Total                  52.00',
    ],
    [
      '<html><p>Meeting of 12 March 2025</p><p>Payments approved:</p><table><tr><td>Payee<td>Amount',
      '<tr><td>Nib Ltd<td>12.00<tr><td>Quillby<td>40.00<tr><td>Total<td>52.00</table></html>',
    ],
  ])('may be a table without dates: %s', async (...table) => {
    const head = table[0].startsWith('<') ? [] : ['Meeting of 12 March 2025', 'Payments approved:'];
    expect((await found(...head, ...table)).lines('party')).toEqual([
      '2025-03-12|1200|Nib Ltd',
      '2025-03-12|4000|Quillby',
    ]);
  });

  test('of prices is a table and no book', async () => {
    const book = await found(
      'Meeting of 12 March 2025',
      'Quotes for a bench:',
      '- Oak: £310.00',
      '- Pine: £120.00',
      '- Steel: £205.00',
    );
    expect([book.rows, book.lines()]).toEqual([['Oak|£310.00', 'Pine|£120.00', 'Steel|£205.00'], []]);
  });
});

test('Markdown has tables of pipes and of HTML, each under its heading', async () => {
  const { tables, names } = await found(
    '# March 2025',
    '## Paid',
    'Date | **Payee** | Amount',
    '--- | --- | ---:',
    '2025-03-03 | **Nib \\| Quill** | `12.50`',
    '',
    '## Held, £9.00 in all',
    '<table><tr><th rowspan="2">Cash</th><td><b>Tin</b> &amp; jar</td></tr>',
    '<tr><td>9.00</td></tr></table>',
  );
  expect(tables).toEqual([
    ['Date|Payee|Amount', '2025-03-03|Nib | Quill|12.50'],
    ['Cash|Tin & jar', '|9.00'],
  ]);
  expect(names).toEqual(['Paid', undefined]);
});
