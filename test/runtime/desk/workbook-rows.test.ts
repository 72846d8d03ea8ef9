import { expect, it } from 'vitest';
import { closedUp } from '../../../src/runtime/desk/closed-rows.js';
import { readXlsx } from '../../../src/runtime/desk/read/xlsx.js';
import { readBack } from '../../../src/runtime/desk/read-back.js';
import { withFreshResults } from '../../../src/runtime/desk/results.js';
import { xlsxOf } from '../../../src/runtime/desk/write/xlsx.js';
import { Workbook } from '../../../verifiers/formulas/workbook.js';

const tables = ['Sales', 'Rates'].map((name) => ({ name, columns: [] }));
const names = tables.map(({ name }) => name);
const allowance = { bytes: 1 << 26, cells: 1e6 };
const number = (column, value, formula?) => ({ column, text: String(value), type: 'number', formula });
const row = (table, index, ...cells) => ({ table, index, data: true, cells });
const said = (sheets) =>
  sheets.map(({ name, rows }) => [
    name,
    rows.map(({ index, cells }) => [index, cells.map((c) => [c.column, c.text, c.type, c.formula])]),
  ]);

it('reads back what the whole file would give, whichever rows it has seen before', () => {
  const sales = Array.from({ length: 4100 }, (_, at) =>
    row(0, at, number(0, at % 7 ? at : '1.50'), number(1, 2, at % 500 ? undefined : 'Rates!A1')),
  );
  const blank = row(0, 4100, { column: 0, text: ' ' });
  const rates = row(1, 0, number(0, 2), { column: 1, text: '2024-03-01', type: 'date' });
  const moved = sales.slice(10, 20).map((one) => ({ ...one, index: one.index - 5 }));
  for (const rows of [[...sales, blank, rates], [...moved, rates], sales.slice(0, 30), [rates], []])
    expect(said(readBack(tables, rows, allowance))).toEqual(said(readXlsx(xlsxOf(tables, rows), allowance)));
});

it('counts the rows that it remembers towards the allowance', () => {
  const rows = Array.from({ length: 100 }, (_, at) => row(0, at, number(0, at)));
  readBack(tables, rows.slice(0, 60), allowance);
  expect(() => readBack(tables, rows, { ...allowance, cells: 90 })).toThrow(/large/);
});

it('judges a shared formula again in a view whose other rows differ', () => {
  const total = row(0, 1, number(0, 4, 'A1*2'));
  const isLive = (input) => {
    const workbook = new Workbook(names, [row(0, 0, number(0, input)), total]);
    return workbook.liveFormula(workbook.formulaCells()[0]) !== undefined;
  };
  expect([2, 3, 2].map(isLive)).toEqual([true, false, true]);
});

it('passes over an unchanged subtotal when it works out the one above it again', () => {
  const rows = [
    row(0, 0, number(0, 5)),
    row(0, 1, number(0, 5, 'SUBTOTAL(9,A1:A1)')),
    row(0, 2, number(0, 1)),
    row(0, 3, number(0, 6, 'SUBTOTAL(9,A1:A3)')),
  ];
  const whole = { rows, saved: new Workbook(names, rows), grew: false };
  expect(withFreshResults(rows.with(2, row(0, 2, number(0, 2))), whole)[3].cells[0].text).toBe('7');
});

it('leaves the rows above a gap as they are, unless they read past it', () => {
  const rows = [
    row(0, 0, number(0, 1), number(1, 1, 'A1')),
    row(0, 1, number(0, 4, 'A4')),
    row(0, 2, number(0, 3)),
    row(0, 3, number(0, 4)),
    row(1, 0, number(0, 4, 'Sales!A4')),
  ];
  const closed = closedUp(tables, rows.toSpliced(2, 1), rows);
  expect(closed[0]).toBe(rows[0]);
  expect(closed.map(({ index, cells }) => [index, cells.at(-1).formula])).toEqual([
    [0, 'A1'],
    [1, 'A3'],
    [2, undefined],
    [0, 'Sales!A3'],
  ]);
});

it('moves plain formulas as it moves any other', () => {
  const whole = Array.from({ length: 12 }, (_, at) => row(0, at));
  const closed = (formula) =>
    closedUp(tables, [row(0, 0, number(0, 1, formula)), ...whole.slice(1).toSpliced(2, 2)], whole)[0].cells[0]
      .formula;
  expect(['ROUND($B$10*0.25,2)+A3-12', 'A5+A6', 'SUM(A2:A10)', 'ABS(A10)'].map(closed)).toEqual([
    'ROUND($B$8*0.25,2)+A3-12',
    undefined,
    'SUM(A2:A8)',
    'ABS(A8)',
  ]);
});
