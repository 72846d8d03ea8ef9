import { describe, expect, test } from 'vitest';
import { joinCollections } from '../../../src/domains/books/extract/revisions/collections.js';
import { found } from './support.js';

const LINES = [
  { date: '2025-03-03', payee: 'Nib & "Quill"', amount: -12.5, category: 'Ink' },
  { date: '2025-03-04', payee: 'Jürgen Amsel', amount: -4, category: 'Post' },
];
const xml = (text) => String(text).replaceAll('&', '&amp;').replaceAll('"', '&quot;');
const each = (write, glue) => LINES.map((line) => Object.entries(line).map(write).join(glue));
const nested = LINES.map(({ payee, amount, ...rest }) => ({
  ...rest,
  payee: { name: payee },
  amount: { value: amount },
}));

test.each([
  ['JSON', JSON.stringify(LINES).replace('ü', '\\u00fc')],
  [
    'JSON in an envelope',
    JSON.stringify({ account: { name: 'Main' }, closing: 3.5, data: { items: nested } }, null, 2),
  ],
  ['JSON by id', JSON.stringify({ a1: LINES[0], a2: LINES[1] })],
  ['JSON by day', JSON.stringify(Object.fromEntries(LINES.map(({ date, ...rest }) => [date, [rest]])))],
  ['JSON rows', JSON.stringify({ rows: [Object.keys(LINES[0]), ...LINES.map(Object.values)] })],
  ['JSON Lines', LINES.map((line) => JSON.stringify(line)).join('\n')],
  [
    'XML elements',
    `<?xml version="1.0"?><all>${each(([key, value]) => `<${key}>${xml(value)}</${key}>`, '')
      .map((line) => `<line>${line}</line>`)
      .join('')}</all>`,
  ],
  [
    'XML attributes',
    `<?xml version="1.0"?><all>${each(([key, value]) => `${key}="${xml(value)}"`, ' ')
      .map((line) => `<line ${line}/>`)
      .join('')}</all>`,
  ],
  [
    'YAML',
    each(([key, value]) => `${key}: ${value}`, '\n  ')
      .map((line) => `- ${line}`)
      .join('\n'),
  ],
  ['YAML documents', each(([key, value]) => `${key}: ${JSON.stringify(value)}`, '\n').join('\n---\n')],
  ['stanzas', each(([key, value]) => `${key}: ${value}`, '\n').join('\n\n')],
  ['pairs', each(([key, value]) => `${key}=${value}`, ' ').join('\n')],
])('%s gives the same lines', async (_, text) => {
  expect((await found(text)).lines('party', 'category')).toEqual([
    '2025-03-03|-1250|Nib & "Quill"|Ink',
    '2025-03-04|-400|Jürgen Amsel|Post',
  ]);
});

test("an entry's postings take its date and description", async () => {
  const postings = [
    { account: 'Expenses:Hall', amount: 40 },
    { account: 'Assets:Bank', amount: -40 },
  ];
  const book = await found(
    JSON.stringify(['03', '04'].map((day) => ({ date: `2025-03-${day}`, description: 'Hire', postings }))),
  );
  expect(book.extraction.kind).toBe('ledger');
  expect(book.lines('text').slice(1, 3)).toEqual(['2025-03-03|-4000|Hire', '2025-03-04|4000|Hire']);
});

describe('a claim typed by hand', () => {
  const item = (indent, day, cost) => [
    `  - item:`,
    `      - date: 2025-03-${day}`,
    `${indent}- description: Tea: green`,
    `${indent}- cost: ${cost}`,
  ];

  test.each([6, 9])('is read with an indent of %d', async (indent) => {
    const items = [
      item(' '.repeat(indent), '03', '4.50'),
      item(' '.repeat(indent), '04', '1.00 + 2.00 = 3.00'),
    ];
    const claim = await found('- claimant: Ada Quillby', '- handle: @ada', '- receipts:', ...items.flat());
    expect(claim.lines('party', 'text')).toEqual([
      '2025-03-03|450|Ada Quillby|Tea: green',
      '2025-03-04|300|Ada Quillby|Tea: green',
    ]);
  });

  test('keeps its comments', async () => {
    expect((await found('date: 2025-03-03', 'payee: Nib', 'amount: 4.50 # with the tip')).rows[1]).toBe(
      '2025-03-03|Nib|4.50|with the tip',
    );
  });
});

test.each([
  ['chat', [1, 2, 3].map((n) => ({ user: `U${n}`, ts: `174000000${n}.000200`, text: 'It costs 4.50' }))],
  [
    'a ticket',
    {
      key: 'T-1',
      created: '2025-03-03',
      progress: { total: 3 },
      summary: 'Crash '.repeat(30),
      versions: ['1.10', '1.20', '1.30'].map((name, id) => ({ id, name })),
    },
  ],
])('%s is no table', async (_, value) => {
  expect((await found(JSON.stringify(value))).tables).toEqual([]);
});

test('JSON that is cut short gives no lines and says why', async () => {
  const { extraction } = await found(JSON.stringify(LINES).slice(0, -30));
  expect(extraction).toMatchObject({ records: [], warnings: [expect.stringContaining('cut short')] });
});

test('files of one folder settle their columns and their order of day and month together', async () => {
  const records = [
    ['03/04/2025', 4.5, 'Nib Ltd'],
    ['05/04/2025', 12.25, 'Quill Ltd'],
    ['19/04/2025', 7.75, 'Amsel Ltd'],
    ['01/05/2025', 3.15, 'Nib Ltd'],
  ];
  const estate = await Promise.all(
    records.map(async ([wann, wieviel, wem], at) => {
      const { document, extraction } = await found(JSON.stringify({ wann, wieviel, wem }));
      const { format } = document;
      return {
        path: `paid/${at}.json`,
        hash: '',
        format,
        kind: extraction.kind,
        document: () => structuredClone(document),
        readings: () => extraction.tables,
        extraction: () => extraction,
      };
    }),
  );
  const read = [...joinCollections(estate)].flatMap(({ extraction }) => extraction.records);
  expect(read.map(({ date, amount, party }) => [date.value, amount.value.minor, party.value].join())).toEqual(
    [
      '2025-04-03,450,Nib Ltd',
      '2025-04-05,1225,Quill Ltd',
      '2025-04-19,775,Amsel Ltd',
      '2025-05-01,315,Nib Ltd',
    ],
  );
});
