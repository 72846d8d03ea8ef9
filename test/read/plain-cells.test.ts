import * as XLSX from '@e965/xlsx';
import { expect, it } from 'vitest';
import { readXlsx } from '../../src/read/office/plain-cells.js';

const OPTIONS = { dense: true, cellNF: true, cellStyles: true, cellText: false, sheetStubs: true } as const;

/** A workbook with two shared strings, a date's style and a comment on B1, whose first sheet has these rows. */
function workbookWith(rows: string): Buffer {
  const sheet = XLSX.utils.aoa_to_sheet([['Timber & nails', 'Café', { t: 'n', v: 45000, z: 'yyyy-mm-dd' }]]);
  sheet.B1.c = [{ a: 'Orla Quennell', t: 'Checked' }];
  const book = XLSX.utils.book_new(sheet, 'Costs');
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([[1, 2]]), 'Other');
  const archive = XLSX.CFB.read(XLSX.write(book, { type: 'buffer', bookSST: true }), { type: 'buffer' });
  const part = XLSX.CFB.find(archive, '/xl/worksheets/sheet1.xml');
  const date = /r="C1" s="(\d+)"/.exec(String(part.content))?.[1] ?? '';
  const data = `<sheetData>${rows.replaceAll('DATE', date)}</sheetData>`;
  part.content = Buffer.from(String(part.content).replace(/<sheetData>.*<\/sheetData>/s, data));
  part.size = part.content.length;
  return XLSX.CFB.write(archive, { fileType: 'zip', type: 'buffer' });
}

const cellsOf = ({ Sheets }: XLSX.WorkBook) =>
  Object.entries(Sheets).map(([name, sheet]) => ({
    name,
    heights: sheet['!rows'],
    rows: sheet['!data']?.map((row) => row.map(({ t, v, r, z, f, c }) => ({ t, v, r, z, f, c }))),
  }));

const LONG_ROW = Array.from(
  { length: 203 },
  (_, column) => `<c r="${XLSX.utils.encode_col(column)}3"><v>${column}</v></c>`,
).join('');

const SHEETS = {
  'plain cells': `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="D1" s="DATE" /></row>
    <row r="2" hidden="1"><c r="A2" s="DATE" t="n"><v>45001</v></c><c r="AB2"><v>-1.5E-3</v></c><c r="AC2" t="s"/></row>`,
  'a comment on the first of them': '<row r="1"><c r="B1" s="99"/><c r="C1"><v>0</v></c></row>',
  'other cells among them': `<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c><c r="C1"><f>A1+B1</f><v>3</v></c><c r="D1" t="b"><v>1</v></c><c r="E1"><v>5</v></c><c r="F1"><v>6</v></c></row>`,
  'a cell without an address': `<row r="1"><c r="A1"><v>1</v></c><c r="C1"><v>2</v></c><c r="E1"><v>3</v></c><c><v>4</v></c></row>`,
  'an array formula': `<row r="1"><c r="A1"><f t="array" ref="A1:C1">D1:F1</f><v>0</v></c><c r="B1"/><c r="C1"/></row>`,
  'a row of several runs': `<row r="3">${LONG_ROW}</row>`,
  'a string that the file lacks': '<row r="1"><c r="A1" t="s"><v>7</v></c><c r="B1"><v>2</v></c></row>',
};

it.each(Object.entries(SHEETS))('reads a sheet with %s as the library does', (_, rows) => {
  const file = workbookWith(rows);
  expect(cellsOf(readXlsx(file, { ...OPTIONS }))).toEqual(cellsOf(XLSX.read(file, { ...OPTIONS })));
});
