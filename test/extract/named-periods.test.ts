import { expect, it } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { dateByNamedPeriod } from '../../src/extract/named-periods.js';
import { link, toLinkInput } from '../../src/link/index.js';
import { cutSegments } from '../../src/pack/world/segments.js';
import { plain, read, sheet } from '../domains/books/extract/papers/build.js';

/** The last of these files, with its extraction once it is dated. */
function dated(files) {
  const estate = Object.entries(files).map(([path, document]) => ({
    ...{ path, hash: path, format: document.format, kind: read(document).kind },
    document: () => document,
    readings: () => read(document).tables,
    extraction: () => read(document),
  }));
  const last = estate.at(-1);
  const revised = [...dateByNamedPeriod(estate)].find(({ of }) => of === last);
  return { document: last.document(), extraction: revised?.extraction ?? last.extraction() };
}
const daysOf = ({ document, extraction }) =>
  cutSegments({ id: 'doc_1', content: document, extraction }, undefined).segments.map(
    ({ segment }) => segment.knownAt,
  );

it.each([
  ['reports/2024.md', 'All went well.', '2025-01-01'],
  ['reports/2024-Q3.md', 'All went well.', '2024-10-01'],
  ['2024/March/notes.txt', 'All went well.', '2024-04-01'],
  ['Minutes_2024-02-20.md', 'All went well.', '2024-02-20'],
  ['report.md', '# Report for Q1 2024\nAll went well.', '2024-04-01'],
  ['members 2021.txt', 'Joined on 3 May 2023.', '2023-05-03'],
  ['notes.txt', 'Notes\nWe began in 2019.', undefined],
])('%s is known no earlier than the end of its period', (path, text, day) => {
  const report = dated({ [path]: plain(text) });
  expect(daysOf(report)).toEqual([day]);
  const inputs = [toLinkInput({ id: 'doc_1', ...report })];
  const { cases } = link(inputs, { organisation: ['Harrowgate'], key: Buffer.alloc(32) }, DOMAINS);
  expect(cases.map(({ end }) => end)).toEqual([day]);
});

it('leaves a paper its own date, and an attachment that of its message', () => {
  const invoice = plain(
    'Brindle Tools Ltd\nINVOICE\nInvoice No: BT-4417\nDate: 14 March 2021\nTotal  126.40',
  );
  expect(daysOf(dated({ '2021/a.txt': invoice }))).toEqual(['2021-03-14']);
  const files = { 'a.eml': plain('Hello'), 'a.eml/Budget 2030.txt': plain('Spend less.') };
  expect(dated(files).extraction.notBefore).toBeUndefined();
});

it("dates the total of a month's book with the month's end, and its rows by themselves", () => {
  const rows = ['04', '11', '19'].map((day) => [`2024-03-${day}`, 'Brindle Tools', '10.50']);
  const book = sheet([['Date', 'Supplier', 'Amount'], ...rows, ['', 'Total', '31.50']], 'csv');
  expect(daysOf(dated({ '2024-03.csv': book })).slice(-2)).toEqual(['2024-03-19', '2024-03-31']);
  expect(daysOf(dated({ '2024.csv': book })).at(-1)).toBe('2024-03-19');
});
