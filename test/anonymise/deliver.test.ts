import { utils, write } from '@e965/xlsx';
import { expect, it } from 'vitest';
import { fieldsOf } from '../../src/anonymise/detect/fields.js';
import { cellText, textAt } from '../../src/model/content.js';
import { anonymise, plain, read } from './estate.js';

it("moves a message's structure and records to the new text", async () => {
  const eml =
    'From: Harriet Vorlesh <hv@quenby.com>\nTo: Tobias Marlwick <tobias@marlwick.org>\nDate: Mon, 3 May 2021 10:00:00 +0000\nSubject: Quenby order\nMessage-ID: <1@quenby.com>\n\nTobias, see below.\n';
  const delivered = anonymise([await read('Mail/Vorlesh/1.eml', eml)]).delivered[0]!;
  const { content, extraction } = delivered;
  expect(JSON.stringify({ ...delivered, id: '' })).not.toMatch(/harriet|vorlesh|quenby|tobias|marlwick/i);
  expect(delivered.path).toMatch(/^Mail\/\w+\/1\.eml$/);
  expect(textAt(content, content.mail!.from!.address!)).toMatch(/^\w+@\w+\.example$/);
  expect(textAt(content, content.mail!.body)).toMatch(/^\w+, see below\.\s*$/);
  expect(extraction.records[0]).toMatchObject({
    subject: { value: textAt(content, content.mail!.subject!) },
  });
});

it("moves a page's words", () => {
  const source = plain('Bartholomew Featherstonehaugh  12.50');
  const box = { x: 0, y: 0, width: 1, height: 1 };
  const words = [...source.document.text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    box,
  }));
  source.document.pages = [
    { start: 0, end: source.document.text.length, width: 1, height: 1, source: 'text', words },
  ];
  const { content } = anonymise([source]).delivered[0]!;
  expect(content.text).not.toContain('Feather');
  expect(content.pages![0]!.words.map((word) => textAt(content, word))).toEqual(content.text.split(/ +/));
});

it('changes only the names and references of a table', async () => {
  const csv =
    'Date,Supplier,Invoice No,Category,Amount\n01/02/2021,"Vorlesh, Quenby & Co",1145,Office Equip,1145\n02/02/2021,Copper Lantern,1146,Travel,20.50\n03/02/2021,Copper Lantern,1147,Travel,7.25\n';
  const { content, extraction } = anonymise([await read('spend.csv', csv)]).delivered[0]!;
  const rows = content.tables![0]!.rows.map((row) => row.cells.map((cell) => cellText(content, cell)));
  expect(rows[0]).toEqual(['Date', 'Supplier', 'Invoice No', 'Category', 'Amount']);
  expect(rows[1]).toEqual([
    '01/02/2021',
    expect.stringMatching(/^\w+, \w+ & Co$/),
    expect.stringMatching(/^(?!1145)\d{4}$/),
    'Office Equip',
    '1145',
  ]);
  expect(JSON.stringify([content, extraction])).not.toMatch(/Vorlesh|Quenby|Copper|Lantern/);
  const fields = extraction.records
    .flatMap(fieldsOf)
    .flatMap((field) => (field.kind === 'text' ? [field] : []));
  expect(fields.length).toBeGreaterThan(3);
  expect(fields.map((field) => field.value)).toEqual(fields.map((field) => textAt(content, field.at!)));
});

it('rewrites formulas with their sheets, and drops hidden sheets', async () => {
  const list = (party: string) =>
    utils.aoa_to_sheet([
      ['Date', 'Supplier', 'Amount'],
      ...[1, 2, 3].map((day) => [`2021-02-0${day}`, party, day + 0.5]),
    ]);
  const summary = utils.aoa_to_sheet([
    [
      'Total',
      { t: 'n', v: 7.5, f: 'SUMIF(Vorlesh!B:B,"Quenby Ltd",Vorlesh!C:C)' },
      { t: 'n', v: 1.5, f: "'Old '!C2" },
      { t: 'n', v: 7.5, f: 'SUM(Quenby)' },
    ],
  ]);
  const book = utils.book_new();
  utils.book_append_sheet(book, list('Marlwick Ltd'), 'Old ');
  utils.book_append_sheet(book, list('Quenby Ltd'), 'Vorlesh');
  utils.book_append_sheet(book, summary, 'Summary');
  book.Workbook = {
    Sheets: [{ Hidden: 1 }, { Hidden: 0 }, { Hidden: 0 }],
    Names: [{ Name: 'Quenby', Ref: 'Vorlesh!$C$2:$C$4' }],
  };
  const source = await read('book.xlsx', write(book, { type: 'buffer', bookType: 'xlsx' }));
  const { content, extraction } = anonymise([source]).delivered[0]!;
  const [list1, totals] = content.tables!;
  const [sheet, party] = [textAt(content, list1!.name!), cellText(content, list1!.rows[1]!.cells[1]!)];
  expect(content.tables).toHaveLength(2);
  expect(totals!.rows[0]!.cells.map((cell) => cell.formula)).toEqual([
    undefined,
    `SUMIF(${sheet}!B:B,"${party}",${sheet}!C:C)`,
    undefined,
    `SUM(${sheet}!$C$2:$C$4)`,
  ]);
  expect(JSON.stringify([content, extraction])).not.toMatch(/Vorlesh|Quenby|Marlwick|Old/);
  expect(extraction.records).toHaveLength(source.extraction.records.length);
  expect(extraction.tables.map(({ table }) => table)).toEqual([0, 1]);
});

it('keeps the tags of XML, and destroys what it encodes', () => {
  const blob = Buffer.from('An invoice from Vorlesh, 2021. '.repeat(20)).toString('base64');
  const xml = `<?xml version="1.0"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053"><Cdtr><Nm>Salt &amp; Pepper</Nm><TwnNm>M&#252;hlwitz</TwnNm></Cdtr><Amt Ccy="EUR">123456789</Amt><Cd>CLBD</Cd><Doc>${blob}</Doc></Document>`;
  const [text] = anonymise([xml]).texts;
  expect(text!.match(/<[^>]*>/g)).toEqual(xml.match(/<[^>]*>/g));
  expect(text).toMatch(/<Nm>\w+ &amp; \w+<\/Nm>.*>123456789<.*>CLBD</);
  expect(text).not.toMatch(new RegExp(`Salt|Pepper|hlwitz|${blob.slice(40, 60)}`));
});

it('keeps the syntax and amounts of MT940', () => {
  const kept = [
    ':20:1',
    ':60F:C210301EUR000000001000,00',
    ':61:210301D000000000025,00NTRFNONREF',
    ':62F:C210301EUR000000000975,00',
  ];
  const [text] = anonymise([kept.toSpliced(3, 0, ':86:/BENM//NAME/VORLESH/REMI/RENT').join('\n')]).texts;
  expect(text!.split('\n').toSpliced(3, 1)).toEqual(kept);
  expect(text).toMatch(/^:86:\/BENM\/\/NAME\/(?!VORLESH)[A-Z]+\/REMI\/RENT$/m);
});
