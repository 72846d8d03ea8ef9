import { describe, expect, it } from 'vitest';
import { weighWitnesses } from '../../../../src/domains/books/extract/revisions/witnesses.js';
import { farFrom, outOfTurn } from '../../../../src/domains/books/extract/witnesses/strays.js';
import { DOMAINS } from '../../../../src/domains/index.js';
import { link, planSplit, toLinkInput } from '../../../../src/link/index.js';
import { addDays } from '../../../../src/model/dates.js';
import { plain, read, sheet } from './papers/build.js';

const invoice = (date: string, number = 'BT-4417', seller = 'Brindle Tools Ltd') =>
  plain(`${seller}\nINVOICE\nInvoice No: ${number}\nDate: ${date}\nBill to: Harrowgate\nTotal  126.40`);
const list = (...rows: string[][]) =>
  sheet([['Date', 'Supplier', 'Reference', 'Amount', 'Category'], ...rows], 'csv');
const mail = (date: string, body: string) => ({
  ...plain(body, 'eml'),
  mail: { date, to: [], cc: [], body: { start: 0, end: body.length } },
});
const every = (step: number, count: number, from = '2021-01-04') =>
  Array.from({ length: count }, (_, at) => addDays(from, at * step));

/** By path, each document's extraction once the witnesses are weighed. */
function weighed(files) {
  const estate = Object.entries(files).map(([path, document]) => ({
    path,
    hash: document.text + document.mail?.date,
    format: document.format,
    kind: read(document).kind,
    document: () => document,
    readings: () => read(document).tables,
    extraction: () => read(document),
  }));
  const revised = new Map([...weighWitnesses(estate)].map(({ of, extraction }) => [of, extraction]));
  return Object.fromEntries(estate.map((one) => [one.path, revised.get(one) ?? one.extraction()]));
}
const paperAt = (path: string, document, others = {}) =>
  weighed({ [path]: document, ...others })[path].records[0];

describe('a name', () => {
  it.each([
    '2021-03-14 tools.pdf',
    'tools_14.03.2021.pdf',
    'x_2021_03_14.txt',
    '20210314.pdf',
    '2021/03/14/a.pdf',
  ])('such as %s confirms the date', (path) =>
    expect(paperAt(path, invoice('14 March 2021')).date.confirmedBy).toEqual(['path']),
  );

  it.each(['2021/a.pdf', '2021-03/a.pdf', '2021-03-20.pdf'])(
    'such as %s neither confirms nor belies it',
    (path) => {
      const { confirmedBy, stray } = paperAt(path, invoice('14 March 2021')).date;
      expect([confirmedBy, stray]).toEqual([[], undefined]);
    },
  );

  it('confirms a number, but not by the digits of a date or of a longer number', () => {
    const witnesses = (path, number) => paperAt(path, invoice('14 March 2021', number)).number.confirmedBy;
    expect(witnesses('Brindle bt_4417.pdf', 'BT-4417')).toEqual(['path']);
    expect(witnesses('BT-44170.pdf', 'BT-4417')).toEqual([]);
    expect(witnesses('2021-03-14.pdf', '0314')).toEqual([]);
  });

  it.each(['03/04/2021', '21/04/03'])(
    'settles the order of %s, which then still has one witness',
    (printed) => {
      const [extraction] = Object.values(
        weighed({ '2021-04-03.pdf': invoice(printed, 'BT-4417', 'Brindle') }),
      );
      expect(extraction).toMatchObject({ date: '2021-04-03', warnings: [] });
      expect(extraction.records[0].date).toMatchObject({ value: '2021-04-03', confirmedBy: [] });
    },
  );

  it('belies a far date, unless the folder is named by another day', () => {
    const alone = weighed({ '2021-03-14.pdf': invoice('14 March 2012') })['2021-03-14.pdf'];
    expect(alone).toMatchObject({
      date: undefined,
      warnings: [expect.stringContaining('2012-03-14 is far')],
    });
    const scanned = { 'scan 2021-03-14 b.pdf': invoice('2 May 2012') };
    expect(paperAt('scan 2021-03-14 a.pdf', invoice('14 March 2012'), scanned).date.stray).toBeUndefined();
  });
});

describe('another document', () => {
  const witnessesOf = ({ number, date, total }) =>
    [number, date, total].map(({ confirmedBy }) => confirmedBy.join());
  const filler = [
    ['2021-02-01', 'Pellow Print', 'P-1', '9.10', 'Print'],
    ['2021-02-02', 'Oakum', 'O-2', '4.20', 'Rope'],
  ];
  const logged = (...row: string[]) =>
    witnessesOf(paperAt('a.pdf', invoice('14 March 2021'), { 'log.csv': list(...filler, row) }));

  it('confirms what a row with the same total states', () => {
    const other = 'other_document';
    expect(logged('2021-03-14', 'Brindle', 'BT 4417', '126.40', 'Tools')).toEqual([other, other, other]);
    expect(logged('2021-04-20', 'Brindle', 'BT 4417', '126.40', 'Tools')).toEqual([other, '', other]);
    expect(logged('2021-03-14', 'Brindle', 'BT 4417', '126.41', 'Tools')).toEqual(['', '', '']);
  });

  it('may be the covering message', () => {
    const cover = { 'in.eml': mail('2021-03-16', 'Please find BT-4417 for £126.40 attached.') };
    expect(witnessesOf(paperAt('in.eml/a.pdf', invoice('14 March 2021'), cover))).toEqual([
      'other_document',
      '',
      'other_document',
    ]);
  });
});

describe('a date far from its neighbours', () => {
  const papers = Object.fromEntries(
    every(9, 8).map((day, at) => [`bills/${at}.pdf`, invoice(day, `BT-50${at}`)]),
  );
  const book = (days: string[]) =>
    list(...days.map((day, at) => [day, `Firm ${at}`, `R-${at}`, `${at + 1}.15`, 'Tools']));

  it('is marked on a paper, unless its name bears it out', () => {
    expect(paperAt('bills/odd.pdf', invoice('2012-02-01'), papers).date.stray).toBe(true);
    expect(paperAt('bills/2012-02-01.pdf', invoice('2012-02-01'), papers).date.stray).toBeUndefined();
    expect(paperAt('elsewhere/odd.pdf', invoice('2012-02-01'), papers).date.stray).toBe(true);
  });

  it('leaves a message undated', () => {
    expect(weighed({ ...papers, 'odd.eml': mail('1980-01-01', 'Hello') })['odd.eml'].date).toBeUndefined();
  });

  it.each(['2012-02-01', '2061-02-01'])('such as %s dates neither its row, its book nor the split', (day) => {
    const document = book(every(7, 10).toSpliced(4, 0, day));
    const extraction = weighed({ 'log.csv': document })['log.csv'];
    expect(extraction.records.filter(({ date }) => date.stray).map(({ date }) => date.value)).toEqual([day]);
    expect(extraction.date).toBe('2021-03-08');
    expect(extraction.tables[0].rows.filter((row) => row.role === 'data' && !row.date)).toHaveLength(1);
    expect(extraction.warnings).toEqual([expect.stringContaining(day)]);

    const [inputs, key] = [[toLinkInput({ id: 'doc_1', document, extraction })], Buffer.alloc(32)];
    const linkage = link(inputs, { organisation: ['Harrowgate'], key }, DOMAINS);
    const { plan, added } = planSplit(linkage.named, { key, heldOutShare: 0.2 });
    expect(plan.cut).toBe('2021-03-01');
    expect(linkage.cases.filter(({ start }) => !start).map(({ id }) => plan.sides[id])).toEqual([
      'straddler',
    ]);
    expect(added.size).toBe(10);
  });

  it('is found by the order of a book of many years', () => {
    const days = every(7, 200);
    expect([...outOfTurn(days.with(106, addDays(days[106], -365)))]).toEqual([106]);
  });

  it.each([
    ['a thin series', every(400, 9)],
    ['a book that was laid aside for years', [...every(7, 40), ...every(7, 12, '2026-01-05')]],
    ['a ledger in the order of its accounts', [...every(30, 12), '2021-06-01', ...every(30, 12)]],
  ])('is not seen in %s', (_, days) => {
    expect([days.filter(farFrom(days)), [...outOfTurn(days)]]).toEqual([[], []]);
  });
});
