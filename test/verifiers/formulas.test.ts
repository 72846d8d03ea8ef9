import * as XLSX from '@e965/xlsx';
import { expect, test } from 'vitest';
import { parsePlace, placeKey } from '../../src/model/areas.js';
import { readDocuments } from '../../src/read/index.js';
import { Calculation, recalculation } from '../../verifiers/formulas/calculation.js';
import { inputIn } from '../../verifiers/formulas/scenarios.js';
import {
  FormulaError,
  parseFormula,
  printFormula,
  UnsupportedFormula,
} from '../../verifiers/formulas/syntax.js';
import { Fault } from '../../verifiers/formulas/values.js';
import { Workbook } from '../../verifiers/formulas/workbook.js';
import { rowsOf } from '../support/small-workbooks.js';

const bookOf = (sheets) => new Workbook(Object.keys(sheets), rowsOf(sheets));
const BOOK = bookOf({
  Main: [
    ['oak', 2, 10],
    ['ash', 3, 20],
    ['Oak veneer', 5, 'n/a'],
  ],
  "Pat's rates": [
    [0, 0.1],
    [100, 0.2],
  ],
});
const HERE = parsePlace('H9', 0);

function result(formula, book = BOOK, place = HERE) {
  const tree = parseFormula(formula, place, book.sheets);
  const edits = (other) => (placeKey(other) === placeKey(place) ? tree : undefined);
  const value = new Calculation(book, edits).valueAt(place);
  return value instanceof Fault ? value.code : value;
}

test.each([
  ['=-2^2+2^3^2', 68],
  ['=B1+B2*B3%', 2.15],
  ['=sum(B1:C3, 1)', 41],
  ['=SUM(B:B)+Z1', 10],
  ['=AVERAGE(C1:C4)', 15],
  ['=B1+C3', '#VALUE!'],
  ['=B1/Z1', '#DIV/0!'],
  ['=IF(B1>1,"yes",1/0)&B2', 'yes3'],
  ['=IFERROR(1/0,7)', 7],
  ['=ROUND(1.005,2)', 1.01],
  ['=ROUND(-2.5,0)+ROUNDUP(0.1+0.2,1)', -2.7],
  ['=MOD(-3,5)', 2],
  ['=VLOOKUP("ASH",A1:C3,3,FALSE)', 20],
  ['=VLOOKUP("elm",A1:C3,3,0)', '#N/A'],
  ["=VLOOKUP(99,'Pat''s rates'!A1:B2,2)", 0.1],
  ['=INDEX(C1:C3,MATCH("ash",A:A,0))', 20],
  ['=XLOOKUP("elm",A1:A3,B1:B3,-1)', -1],
  ['=SUMIF(A1:A3,"oak*",B1:B3)', 7],
  ['=SUMIFS(C1:C3,B1:B3,">2",A1:A3,"<>oak")', 20],
  ['=COUNTIF(B1:B3,">="&B2)', 2],
  ['=SUMPRODUCT((A1:A3="ash")*B1:B3)', 3],
  ['=EDATE(DATE(2024,1,31),1)-DATE(2024,2,1)', 28],
  ['=EOMONTH(45000,0)', 45016],
  ['=10^400', '#NUM!'],
  ["=SUM('Main:Pat''s rates'!B1)", 2.1],
  ["='Pat''s rates '!B2", 0.2],
  ['=_xlfn.LET(_xlpm.n,B2,_xlpm.n*2)', 6],
  ['=0.3-0.1-0.2=0', true],
  ['=REPT("x",10^9)', '#VALUE!'],
  ['=IFERROR(WORKDAY(1,10^12),0)', '#TOO_LARGE!'],
  ['=CUMIPMT(0.1,10^12,1,1,10^12,0)', '#TOO_LARGE!'],
  ['=SUM(ROW(A:A)*COLUMN(1:1))', '#TOO_LARGE!'],
])('%s gives %s, and so does its printed form', (formula, expected) => {
  const printed = printFormula(parseFormula(formula, HERE, BOOK.sheets), HERE, BOOK.sheets);
  for (const value of [result(formula), result(printed)])
    expect(value).toEqual(typeof expected === 'number' ? expect.closeTo(expected, 9) : expected);
});

test.each([
  '=NOW()',
  '=RAND()',
  '=INDIRECT("B1")',
  '=constructor("return 1")',
  '=process.exit(1)',
  '=[other.xlsx]Main!A1',
  '=Missing!A1',
  '=SUM(B1',
  '=',
  '=ROUND()',
  `=${'('.repeat(499)}1`,
  `=${'-'.repeat(400)}B1`,
  `=${'1*'.repeat(600)}1`,
  `=LET(a,1,${'a,a+a,'.repeat(40)}a)`,
])('refuses %s', (formula) => {
  expect(() => parseFormula(formula, HERE, BOOK.sheets)).toThrow(FormulaError);
});

test('ends a circle, also a long one and one behind IFERROR', () => {
  expect(result('=IFERROR(H9+1,0)')).toBe('#CIRCULAR!');
  const ring = bookOf({ Main: Array.from({ length: 100 }, (_, row) => [[`A${row + 2}+1`, '']]) });
  expect(result('=A1', ring, parsePlace('A101', 0))).toBe('#CIRCULAR!');
});

test('works a chain of 20,000 cells without running out of stack', () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => [row === 0 ? 1 : [`A${row}+1`, row + 1]]);
  expect(result('=A20000', bookOf({ Main: rows }))).toBe(20_000);
});

test('reads a whole sheet only as far as it is used, and gives up on one that is vast', () => {
  expect(result("=SUM('Pat''s rates'!A1:XFD1048576)")).toBeCloseTo(100.3);
  const corner = { table: 1, index: 1_048_575, data: true, cells: [{ column: 16_383, text: 'x' }] };
  expect(result('=IFERROR(SUM(Vast!A:XFD),0)', new Workbook(['Main', 'Vast'], [corner]))).toBe('#TOO_LARGE!');
});

test('takes a formula that does not give its saved value for an input', () => {
  const book = bookOf({ Main: [[2, ['A1*2', 4], ['A1*3', 7], ['NOW()', 5]]] });
  const live = [...book.cells()].map((cell) => book.liveFormula(cell) !== undefined);
  expect(live).toEqual([false, true, false, false]);
  expect(result('=C1+D1', book)).toBe(12);
});

test("changes every input, and keeps a month's first and last days what they are", () => {
  const dayOfMonth = (serial) => result(`=DAY(${serial})`);
  for (let seed = 0; seed < 30; seed++) {
    const changed = (saved, type) => {
      const cell = { ...HERE, saved, source: { column: 0, text: String(saved), type } };
      return inputIn({ seed: String(seed), by: 'cell' }, cell);
    };
    const [first, last] = [changed(45_017, 'date'), changed(45_016, 'date')];
    expect([dayOfMonth(first), dayOfMonth(last + 1)]).toEqual([1, 1]);
    expect(Math.min(first, last)).toBeGreaterThan(45_017);
    expect(changed(0, 'number')).toBeGreaterThan(0);
    expect(changed(-7, 'number')).toSatisfy((value) => Number.isInteger(value) && value < 0);
  }
});

test('adds a chain of 600 cells, as exported ledgers write their totals', () => {
  expect(result(`=B3${'+B2-B1'.repeat(300)}`)).toBe(305);
});

test("takes from a range the cell in line with the formula's own", () => {
  expect(result('=B1:B2*C1:C2', BOOK, parsePlace('E2', 0))).toBe(60);
});

test('passes over other subtotals in a subtotal', () => {
  expect(result('=SUBTOTAL(9,A1:D1)', bookOf({ Main: [[1, 2, ['SUBTOTAL(9,A1:B1)', 3], 4]] }))).toBe(7);
});

test('recalculates a handed-in workbook, and tells a function that we lack from a broken formula', () => {
  const row = [2, ['A1*3', 7], ['INDIRECT("A1")', 2], ['IFERROR(C1,0)', 2], ['SUM(A1', 2]];
  const calculation = recalculation(bookOf({ Main: [row] }));
  const at = (address) => calculation.valueAt(parsePlace(address, 0));
  expect(() => at('D1')).toThrow(UnsupportedFormula);
  expect([at('B1'), at('E1').code]).toEqual([6, '#NAME?']);
});

test('reads defined names as what they stand for', async () => {
  const formulas = ['Rate*SUM(Costs)&"Rate"', 'Gross', 'Above', 'Lost', 'Loop'];
  const book = XLSX.utils.book_new();
  const cells = formulas.map((f) => ({ t: 'n', v: 0, f }));
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([[0.5, 10, 20], cells]), 'Main');
  book.Workbook = {
    Names: [
      { Name: 'Rate', Ref: '0.9' },
      { Name: 'rate', Ref: 'Main!$A$1', Sheet: 0 },
      { Name: 'Costs', Ref: 'Main!$B$1:$C$1' },
      { Name: 'Gross', Ref: '1+Rate' },
      { Name: 'Above', Ref: 'Main!A$1' },
      { Name: 'Lost', Ref: '#REF!$A$1' },
      { Name: 'Loop', Ref: 'Loop+Loop+Loop+Loop+Loop' },
    ],
  };
  const [document] = await readDocuments(XLSX.write(book, { type: 'buffer' }));
  expect(document.tables[0].rows[1].cells.map(({ formula }) => formula)).toEqual([
    'Main!$A$1*SUM(Main!$B$1:$C$1)&"Rate"',
    '(1+Main!$A$1)',
    'Main!C$1',
    '#REF!',
    'Loop',
  ]);
});
