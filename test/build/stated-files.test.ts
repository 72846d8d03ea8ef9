import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inspectOn } from '../../src/build/inspect/index.js';
import { analyse } from '../../src/build/read/process-file.js';
import { loadRecipe } from '../../src/build/recipe/index.js';
import { factsFor, StatedFiles, statedFileSchema } from '../../src/build/recipe/stated-files.js';
import { reviseAlone } from '../../src/build/revise/revisions.js';
import { built, estate, holding, inline, scratch, write } from './estates.js';
import { tildeBook } from './lost-books.js';

const recipe = (...entries) =>
  join(
    write(scratch(), {
      'r.yaml': `version: 1\nfiles:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`,
    }),
    'r.yaml',
  );

async function inspected(files, ...entries) {
  const [documents, warnings] = [{}, []];
  const options = { pipeline: recipe(...entries), onWarning: (warning) => warnings.push(warning) };
  for await (const one of inspectOn(inline(), [write(scratch(), files)], options)) documents[one.path] = one;
  return { documents, warnings };
}

const rows = ({ records }) =>
  records.flatMap(({ type, date, amount }) => (type === 'statement' ? [] : `${date} ${amount}`));
const TILDES =
  '{ path: "Cash/*.txt", kind: Cash book, separator: "~", dateOrder: mdy, columns: { 1: date, 2: other, 3: party, 4: amount } }';
const CSV =
  'Day,Booked,Who,Amount,Share\n01/02/2021,2021-09-01,Ondine Ltd,10.00,1.50\n03/02/2021,2021-09-02,Zennor Ltd,20.00,2.50\n';
const LEDGER =
  '2021-01-04 Rent\n  Costs:Rent  20.00 EUR\n  Pots:Blue\n\n2021-01-05 Tea\n  Costs:Tea  2.00 EUR\n  Pots:Blue\n';

describe('a recipe that says what files are', () => {
  it('reads the files of a glob as stated, and leaves the others', async () => {
    const files = {
      'cash/may.txt': tildeBook(),
      'cash/june.txt': tildeBook('06'),
      'other/may.txt': tildeBook(),
    };
    const { documents, warnings } = await inspected(files, TILDES);
    expect(warnings).toEqual([]);
    expect(documents['cash/may.txt'].kind).toBe('cash_book');
    expect(rows(documents['cash/may.txt'])).toEqual([
      '2021-01-05 -10.50',
      '2021-02-05 -11.50',
      '2021-03-05 -12.50',
    ]);
    expect(rows(documents['cash/june.txt'])[0]).toBe('2021-01-06 -10.50');
    expect(documents['other/may.txt'].kind).not.toBe('cash_book');
  });

  it('overrules headings, and takes each fact from the last entry that gives it', async () => {
    const { documents } = await inspected(
      { 'a.csv': CSV },
      '{ path: ".", kind: spend_list, dateOrder: mdy, columns: { day: date, Share: amount } }',
      '{ path: ./a.csv, dateOrder: dmy }',
    );
    expect(rows(documents['a.csv'])).toEqual(['2021-02-01 1.50', '2021-02-03 2.50']);
  });

  it('lets the last column take the rest of a line that spaces divide', async () => {
    const text = '  01/02/21 4 tea and buns\n02/02/21\t12  chalk\n03/02/21 7 string for 2 kites\n';
    const entry =
      '{ path: a.txt, kind: cash_book, separator: " ", dateOrder: dmy, currency: chf, columns: { 1: date, 2: money_out, 3: text } }';
    const { records } = (await inspected({ 'a.txt': text }, entry)).documents['a.txt'];
    expect(records.findLast(({ type }) => type === 'bank_line')).toMatchObject({
      date: '2021-02-03',
      amount: '-7.00',
      currency: 'CHF',
      text: 'string for 2 kites',
    });
  });

  it("names a ledger's bank account, a paper's date order, and a file that is no book", async () => {
    const invoice =
      'Ondine Couriers Ltd\nINVOICE\nInvoice no: A-17\nInvoice date: 03/04/2021\nSubtotal 100.00\nVAT 20.00\nTotal £120.00\n';
    const { documents } = await inspected(
      { 'a.ledger': LEDGER, 'a.csv': CSV, 'i.txt': invoice },
      '{ path: a.ledger, kind: ledger, bankAccount: "pots:blue" }',
      '{ path: a.csv, kind: other }',
      '{ path: i.txt, kind: receipt, dateOrder: mdy }',
    );
    const banked = documents['a.ledger'].records.filter((record) => record.account_class === 'bank');
    expect(banked.map(({ account }) => account)).toEqual(['Pots:Blue', 'Pots:Blue']);
    expect(documents['a.csv']).toMatchObject({ kind: 'other', records: [] });
    expect(documents['i.txt'].records[0]).toMatchObject({
      type: 'receipt',
      date: '2021-03-04',
      total: '120.00',
    });
  });

  it('takes amounts in cents, and the mark for money out', async () => {
    const entry =
      '{ path: a.csv, kind: bank_statement, minorUnits: true, outMark: Z, columns: { Way: side, Sum: amount } }';
    const csv = 'Date,Text,Way,Sum\n2021-02-01,Tea,Z,450\n2021-02-02,Dues,Y,1200\n';
    expect(rows((await inspected({ 'a.csv': csv }, entry)).documents['a.csv'])).toEqual([
      '2021-02-01 -4.50',
      '2021-02-02 12.00',
    ]);
  });

  it('says which entry fits nothing, and what the file has instead', async () => {
    const { warnings } = await inspected(
      { 'a.csv': CSV, 'a.ledger': LEDGER, 'note.txt': 'Shut the door.' },
      '{ path: "*.tsv", kind: ledger }',
      '{ path: a.csv, columns: { Sum: amount } }',
      '{ path: a.ledger, bankAccount: 1200 }',
      '{ path: note.txt, kind: cash_book }',
    );
    expect(warnings).toEqual([
      expect.stringMatching(/^Entry 1 .* matches no file\. \*\.tsv:/),
      expect.stringMatching(/^Entry 2 .* no column "Sum".* Day, Booked, Who, Amount, Share\.$/),
      expect.stringMatching(/^Entry 3 .* no account "1200".* Costs:Rent, Pots:Blue/),
      expect.stringMatching(/^Entry 4 .* could not be read as the stated kind, cash book/),
    ]);
  });

  it.each([
    ['{ path: a, kind: diary }', /must be one of bank_statement[\s\S]*files\[0\]\.kind/],
    ['{ path: a, columns: { A: when } }', /must be one of date/],
    ['{ path: a, dateorder: dmy }', /dateorder/],
    ['{ path: a }', /says nothing of its files/],
    ['{ kind: ledger }', /must name a file/],
  ])('refuses %s', (entry, message) => expect(() => loadRecipe(recipe(entry))).toThrow(message));

  it('holds against a later revision, and keeps the witnesses that one adds', () => {
    const [read] = analyse([{ path: '', hash: 'h', format: 'text', status: 'read', text: tildeBook() }]);
    const parts = Object.fromEntries(
      Object.entries(read).map(([part, value]) => [part, JSON.stringify(value)]),
    );
    const undoing = (all) =>
      all.map((of) => ({
        of,
        extraction: { kind: 'other', records: [], tables: [], warnings: [] },
        tables: [],
      }));
    const witnessing = (all) =>
      all.map((of) => {
        const extraction = of.extraction();
        for (const record of extraction.records) record.amount?.confirmedBy.push('other_document');
        return { of, extraction };
      });
    const revisions = new StatedFiles(loadRecipe(recipe(TILDES)).files, []).around([undoing, witnessing]);
    const lines = reviseAlone('cash/a.txt', parts, revisions).extraction.records.filter(
      ({ amount }) => amount,
    );
    expect(lines.map(({ amount }) => [amount.value.minor, amount.confirmedBy.at(-1)])).toEqual(
      [-1050, -1150, -1250].map((minor) => [minor, 'other_document']),
    );
  });

  it('reaches the pack as records, with the parties replaced and nothing that was typed', async () => {
    const place = estate({ 'cash/may.txt': tildeBook() });
    const pipeline = recipe(TILDES, '{ path: "Thistlewick/**", bankAccount: Brambleby }');
    const { report, warnings, pack, operatorReport } = await built(place, { pipeline });
    expect(report.intake.money).toMatchObject({ lines: 3, delivered: 3 });
    expect(warnings).toEqual([
      'Entry 2 under "files" in the recipe matches no file. Your report gives the details.',
    ]);
    expect(readFileSync(operatorReport, 'utf8')).toContain('Thistlewick/**');
    for (const name of ['Thistlewick', 'Brambleby', 'Wrenfold', 'Ondine'])
      expect(holding(pack, name)).toEqual([]);
  });
});

it.each(['/Books/x.csv', '.\\books\\X.csv', 'Books/', './'])('takes a path typed as %s', (path) => {
  expect(factsFor('Books/x.csv', [statedFileSchema.parse({ path, kind: 'Cash book' })])).toEqual({
    kind: 'cash_book',
  });
});
