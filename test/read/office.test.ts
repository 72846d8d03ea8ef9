import * as XLSX from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { textAt } from '../../src/model/content.js';
import { readDocuments } from '../../src/read/index.js';
import { plainDecimal } from '../../src/text/cell-values.js';
import {
  doc,
  docx,
  grid,
  odf,
  wordParagraph as p,
  ppt,
  pptx,
  read,
  readAll,
  wordTable,
  workbook,
} from './builders.js';

const number = (v, z?, f?) => ({ t: 'n', v, z, f });

describe('workbooks', () => {
  it('counts the rows of all sheets towards the limit, but not the empty ones', async () => {
    const bytes = workbook('xlsx', { One: [[1, 2], [], [3]], Two: [[4]] });
    const readWith = async (tableRows) => (await readDocuments(bytes, { limits: { tableRows } }))[0];
    expect((await readWith(3)).tables).toHaveLength(2);
    expect((await readWith(2)).reason).toMatch(/more than 2 rows/);
  });

  it.each(['xlsx', 'xlsb', 'xls', 'xlml'])('%s gives the sheet’s name, then typed rows', async (type) => {
    const document = await read(
      workbook(type, {
        Bank: [['Café', null, 'Two\nlines'], [], [number(45352, 'm/d/yy'), 0.1 + 0.2, true]],
      }),
    );
    expect(document.text).toBe('Bank\nCafé\t\tTwo lines\n2024-03-01\t0.3\tTRUE\n');
    expect(document.tables![0]!.rows[1]).toMatchObject({
      index: 2,
      cells: [{ type: 'date' }, { type: 'number' }, { type: 'boolean' }],
    });
  });

  it.each(['biff2', 'biff5'])('reads the older %s', async (type) => {
    expect(grid(await read(workbook(type, { Bank: [['Oak', 5]] })))).toEqual([['Oak', '5']]);
  });

  it.each(['xlsx', 'xls'])('%s keeps 1904 dates, merged headers and hidden sheets', async (type) => {
    const merged = {
      ...XLSX.utils.aoa_to_sheet([['Paid'], [number(43890, 'd-mmm-yy'), 1]]),
      '!merges': [XLSX.utils.decode_range('A1:B1')],
    };
    const properties = { Workbook: { WBProps: { date1904: true }, Sheets: [{}, { Hidden: 1 }] } };
    const document = await read(workbook(type, { Bank: merged, Workings: [['x']] }, properties));
    const [bank, workings] = document.tables!;
    expect(grid(document)[1]![0]).toBe('2024-03-01');
    expect(bank!.rows[0]!.cells[0]!.columnSpan).toBe(2);
    expect([bank!.hidden, workings!.hidden, textAt(document, workings!.name!)]).toEqual([
      undefined,
      true,
      'Workings',
    ]);
  });

  it('keeps formulas, times, errors and the zeros of codes', async () => {
    const cells = [
      number(3, '#,##0.00', 'SUM(B2:B3)'),
      number(45352.75, 'yyyy-mm-dd hh:mm'),
      number(0.5, 'h:mm'),
      number(42, '00000'),
      { t: 'e', v: 7 },
    ];
    const document = await read(workbook('xlsx', { Bank: [cells] }, { Props: { Author: 'Ada Example' } }));
    expect(document.text).toBe('Bank\n3\t2024-03-01 18:00\t12:00\t00042\t#DIV/0!\n');
    expect(grid(document)[0]![1]).toBe('2024-03-01');
    expect(document.tables![0]!.rows[0]!.cells[0]!.formula).toBe('SUM(B2:B3)');
    expect(document.metadataNames).toEqual(['Ada Example']);
  });

  it('never reads a formula without a saved result as zero', async () => {
    const document = await read(workbook('xlsx', { Bank: [[1, { t: 'n', f: 'A1*2' }]] }));
    expect(document).toMatchObject({
      status: 'partial',
      reason: expect.stringMatching(/without a result/),
      text: 'Bank\n1\t\n',
    });
  });

  it.each([
    [1234.56 - 1134.46, '100.1'],
    [1e21, '1000000000000000000000'],
    [-1.5e-7, '-0.00000015'],
    [1 / 3, '0.333333333333333'],
    [4111111111111111, '4111111111111111'],
    [-0, '0'],
  ])('writes %d as %s', (value, text) => expect(plainDecimal(value)).toBe(text));

  it('reads an .xls that is HTML, with spans in their columns', async () => {
    const document = await read(
      '<table><tr><th rowspan=2>Payee<th colspan=2>Amount<tr><th>Net<th>Tax<tr><td>Oak<br>Ltd<td>10<td>2</table>',
    );
    expect(document.text).toBe('Payee\tAmount\n\tNet\tTax\nOak Ltd\t10\t2\n');
  });

  const sheet = (rows) =>
    odf(
      'spreadsheet',
      `<table:table table:name="Bank" table:style-name="h">${rows}</table:table>`,
      {},
      '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>',
    );

  it('reads ODS values, repeats, formulas and hidden sheets', async () => {
    const document = await read(
      sheet(`<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="16000"/></table:table-row>
      <table:table-row><table:table-cell office:value-type="date" office:date-value="2024-03-01"><text:p>1/3/24</text:p></table:table-cell>
      <table:table-cell table:number-columns-repeated="2" office:value-type="currency" office:value="1200.5" table:formula="of:=SUM([.A1:.A2];[$Costs.$B$1])"><text:p>1 200,50 €</text:p></table:table-cell></table:table-row>`),
    );
    expect(document.text).toBe('Bank\n2024-03-01\t1200.5\t1200.5\n');
    expect(document.tables![0]).toMatchObject({
      hidden: true,
      rows: [{ index: 2, cells: [{}, { formula: 'SUM(A1:A2,Costs!$B$1)' }, {}] }],
    });
  });

  it('refuses an ODS that repeats a value without end', async () => {
    const rows =
      '<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="16000"><text:p>x</text:p></table:table-cell></table:table-row>';
    expect((await read(sheet(rows))).reason).toMatch(/expandedBytes/);
  });
});

describe('text documents', () => {
  it('DOCX keeps insertions, drops deletions and comments, and has each box and margin once', async () => {
    const box = `<w:txbxContent>${p('Boxed')}</w:txbxContent>`;
    const body = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Pay </w:t></w:r><w:del w:author="Ada Example"><w:r><w:delText>90</w:delText></w:r></w:del><w:ins w:author="Ben Sample"><w:r><w:t>30</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r></w:p>`;
    const comments = `<w:comment w:author="Cy Model">${p('Too soon?')}</w:comment>`;
    const document = await read(
      docx(body, [
        ['header', p('Top')],
        ['header', p('Top')],
        ['footer', p('Foot')],
        ['comments', comments],
      ]),
    );
    expect(document.text).toBe('Top\n\nPay 30\nBoxed\n\nFoot\n');
    expect(document.metadataNames).toEqual(['Ada Example', 'Ben Sample', 'Cy Model']);
  });

  it('keeps address blocks as lines, wrapped items as rows, and stacked totals beside their labels', async () => {
    const document = await read(
      docx(
        wordTable([
          [
            ['Example Joinery', 'Mill Lane'],
            ['Bill to', 'Sample Homes', 'High Street'],
          ],
          [['Oak planks', 'planed'], '2', '100.00'],
          [
            ['Net', 'Total'],
            ['100.00', '120.00 €'],
          ],
        ]),
      ),
    );
    expect(document.text).toBe(
      'Example Joinery\nMill Lane\n\nBill to\nSample Homes\nHigh Street\n\nOak planks planed\t2\t100.00\nNet\t100.00\nTotal\t120.00 €\n',
    );
    expect(grid(document)).toHaveLength(3);
  });

  it('reads a workbook embedded in a DOCX as a document of its own', async () => {
    const [, inner] = await readAll(
      docx(p('See below'), [], { 'word/embeddings/lines.xlsx': workbook('xlsx', { Lines: [[1]] }) }),
    );
    expect(inner).toMatchObject({ path: 'lines.xlsx', text: 'Lines\n1\n' });
  });

  it('ODT does the same, with frames and spreadsheet objects', async () => {
    const cell = (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`;
    const document = await read(
      odf(
        'text',
        `<text:tracked-changes><text:deletion><dc:creator>Ada Example</dc:creator><text:p>90</text:p></text:deletion></text:tracked-changes>
        <text:p>Pay<text:s text:c="2"/>30<office:annotation><dc:creator>Cy Model</dc:creator><text:p>Why?</text:p></office:annotation><draw:frame><draw:text-box><text:p>Boxed</text:p></draw:text-box></draw:frame><draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p>`,
        {
          'styles.xml':
            '<style:master-page><style:footer><text:p>Foot</text:p></style:footer></style:master-page>'.repeat(
              2,
            ),
          'Object 1/content.xml': `<office:spreadsheet><table:table><table:table-row>${cell('Oak')}${cell('5')}</table:table-row></table:table></office:spreadsheet>`,
        },
      ),
    );
    expect(document.text).toBe('Pay  30\nBoxed\n\nOak\t5\n\nFoot\n');
    expect(document.metadataNames).toEqual(['Ada Example', 'Cy Model']);
  });

  it('RTF does the same, in each font’s code page', async () => {
    const document = await read(
      String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}{\*\revtbl{Unknown;}{Ada Example;}}{\footer Foot\par}{\footerf Foot\par}Caf\'e9 \u8364\'80{\deleted 90}30 {\f1\'c4\'e0}{\*\annotation Why?}{\pict\bin2 }}}\par\intbl Oak\cell 5\cell\row\pard}`,
    );
    expect(document.text).toBe('Café €30 Да\nOak\t5\n\nFoot\n');
    expect(document.metadataNames).toEqual(['Ada Example']);
  });

  it('says when a document has no text', async () => {
    expect(await read(doc('\b\r'))).toMatchObject({
      status: 'partial',
      reason: expect.stringMatching(/No text/),
    });
  });

  it('DOC gives a field’s result and not its code', async () => {
    expect((await read(doc('Due \x13DATE\x141 March\x15 – 5 €\r'))).text).toBe('Due 1 March – 5 €\n');
  });

  it('reads Word’s single XML file', async () => {
    const xml = `<?xml version="1.0"?><w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"><w:body>${p('Oak')}</w:body></w:wordDocument>`;
    expect((await read(xml)).text).toBe('Oak\n');
  });

  it('reads slides in their order, without earlier saves', async () => {
    expect((await read(pptx(['First', 'Second']))).text).toBe('First\n\nSecond\n');
    expect((await read(ppt('Title', 'Boxed €'))).text).toBe('Title\nBoxed €\n');
  });
});
