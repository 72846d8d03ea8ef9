import { expect, test } from 'vitest';
import { found } from './support.js';

const dated = (...lines: string[]) => lines.map((line, at) => `2025-03-1${at} ${line}`);

test.each([
  [
    'a chat',
    dated('18:02 - Ada: the paint was £12.50', '18:04 - Bo: I owe £6.25', '09:10 - Ada: keys are £9.00'),
  ],
  [
    'a channel',
    dated('18:02 <ada> rent is $650.00', '18:03 <bo> we have $900.40', '10:00 <cy> it costs $31.00'),
  ],
  ['a log', dated('10:00:01 job[7] payment 0.52', '10:00:02 job[7] refund 1.49', '10:00:03 job[8] fee 0.55')],
  ['events', ['Upcoming events', ...dated('Welding $25.00', 'Soldering $10.00', 'Dinner $17.50')]],
  ['prices', ['Fuel prices', ...dated('diesel £1.52', 'diesel £1.49', 'diesel £1.55')]],
  ['weather', ['Weather', ...dated('-2.50 frost', '-4.25 snow', '1.75 thaw')]],
  [
    'quotes',
    [
      'Minutes, 3 March 2025',
      'Quotes, with payment on completion:',
      'a) Quillby  £90.00',
      'b) Marrowgate  £80.00',
    ],
  ],
])('takes no book from %s', async (_, lines) => {
  expect((await found(...lines)).lines()).toEqual([]);
});

test.each([
  [
    ['paid $4.00 to Quillby', 'received $20.00 from Ada', 'paid $1.50 to Marrowgate'],
    [-400, 2000, -150],
  ],
  [
    ['Porto Ausgabe 4,00 €', 'Spende Einnahme 20,00 €', 'Miete Ausgabe 1,50 €'],
    [-400, 2000, -150],
  ],
  [
    ['bought tea £4.00', 'paid the cleaner £20.00', 'spent on stamps £1.50'],
    [-400, -2000, -150],
  ],
  [
    ['paid dues Ada $4.00', 'paid dues Bo $20.00', 'paid dues Cy $1.50'],
    [400, 2000, 150],
  ],
])('takes the direction from the words of %s', async (lines, amounts) => {
  const { extraction } = await found(...dated(...lines));
  expect(extraction.records.map(({ amount }) => amount.value.minor)).toEqual(amounts);
});

test.each(['', ' (inc £4.00 VAT)', ' including VAT of £4.00'])(
  'reads an agreed payment that ends in "%s"',
  async (remark) => {
    const book = await found(
      'Minutes of 3 March 2025',
      'Finance. The balance was £900.10. It was resolved to pay the following:',
      `a) Quillby Mowing, grass, £24.00${remark}`,
      'b) Marrowgate Hall, hire, £18.00',
    );
    expect(book.lines('party')).toEqual([
      '2025-03-03|2400|Quillby Mowing',
      '2025-03-03|1800|Marrowgate Hall',
    ]);
  },
);

test('takes the names of fields from their attribute', async () => {
  const row = (day, amount) =>
    `<row><field name="date">2025-03-0${day}</field><field name="memo">Hall</field><field name="amount">${amount}</field></row>`;
  const book = await found(`<rows>${row(1, '-4.00')}${row(2, '20.00')}${row(3, '-1.50')}</rows>`);
  expect(book.lines()).toEqual(['2025-03-01|-400', '2025-03-02|2000', '2025-03-03|-150']);
});

test('keeps an entry that stands over the rule of a table', async () => {
  const book = await found('| 2025-03-01 | Keys | -4.00 |', '|---|---|---|', '| 2025-03-02 | Dues | 20.00 |');
  expect(book.lines()).toEqual(['2025-03-01|-400', '2025-03-02|2000']);
});

const entries = [
  ['01', 'Keys', '-4.00'],
  ['01', 'Dues', '20.00'],
  ['09', 'Hall', '-90.00'],
  ['09', 'Gift', '5.00'],
];
const each = (write) => entries.map(([day, words, amount], at) => write(`2025-03-${day}`, words, amount, at));

test.each([
  [
    'days as headings',
    each((day, words, amount, at) => `${at % 2 ? '' : `## ${day}\n`}- ${words}: ${amount}`),
  ],
  ['dates without marks', each((day, words, amount) => `${day.replaceAll('-', '')} ${amount} ${words}`)],
  [
    'a drawn box',
    [
      '│ date │ memo │ amount │',
      '├───┼───┼───┤',
      ...each((day, words, amount) => `│ ${day} │ ${words} │ ${amount} │`),
    ],
  ],
  [
    'a row for the result',
    ['Date,Item,Amount', ...each((day, words, amount) => [day, words, amount].join()), ',Net,-69.00'],
  ],
  [
    'a deleted row',
    [
      'Date,Item,Amount,Deleted',
      ...each((day, words, amount) => [day, words, amount, false].join()),
      '2025-03-10,Twice,-4.00,true',
    ],
  ],
])('reads a book with %s', async (_, lines) => {
  expect((await found(...lines)).lines()).toEqual(each((day, _words, amount) => `${day}|${amount * 100}`));
});
