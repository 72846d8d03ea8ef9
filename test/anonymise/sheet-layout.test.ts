import * as XLSX from '@e965/xlsx';
import { expect, it } from 'vitest';
import { deliverFormat } from '../../src/anonymise/deliver/sheet-layout.js';
import { openWorld } from '../../src/pack/world/open.js';
import { built, estate } from '../build/estates.js';

it.each([
  '#,##0.00',
  '0.0%',
  '0.00E+00',
  'dd/mm/yyyy',
  'd\\-mmm\\-yy\\ h:mm AM/PM',
  '[$-409]mmmm\\ d\\,\\ yyyy;@',
  '_("$"* #,##0.00_);[Red]_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
  '#,##0.00\\ [$€-407]',
  '#,##0.00" CHF";0.00" CR"',
])('keeps the format %s', (format) => {
  expect(deliverFormat(format)).toBe(format);
});

it.each([
  ['0.00" owed by Wrenfield"', '0.00'],
  ['0.00\\W\\r\\e\\n', '0.00'],
  ['"W""r""e""n"0', '0'],
  ['"Kim"0\\K\\i\\m', '0'],
  ['[$Wrenfield-409]0.00', '0.00'],
  ['"07700 900123 "0', '0'],
  ['0_W_r*n', '0_ _ * '],
  ['0 Wrenfield', undefined],
  ['900123 0', undefined],
  ['[=20481234]0;0', undefined],
  ['0"Wrenfield', '0'],
  ['"Wrenfield"', undefined],
])('takes the words out of %s', (format, left) => {
  expect(deliverFormat(format)).toBe(left);
});

it("carries a workbook's formats and widths into the world", async () => {
  const rows = [1, 2, 3, 4].map((n) => [
    `2024-0${n}-15`,
    'Oak boards',
    { t: 'n', v: n * 10, z: '#,##0.00" to Wrenfield"' },
  ]);
  const sheet = {
    ...XLSX.utils.aoa_to_sheet([['Date', 'Description', 'Amount'], ...rows]),
    '!cols': [{}, { width: 31 }],
  };
  const bytes = XLSX.write(XLSX.utils.book_new(sheet, 'Costs'), { type: 'buffer' });
  const { pack } = await built(estate({ 'costs.xlsx': bytes }));
  const world = openWorld(`${pack}/heldout/world.sqlite`);
  const [{ id, tables }] = world.filesUnder('');
  expect(tables[0].widths).toEqual({ 1: 32 });
  expect(world.segmentsOf(id).at(-1).row.cells[2].format).toBe('#,##0.00');
  world.close();
});
