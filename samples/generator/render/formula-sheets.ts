import { columnLetters } from '../../../src/model/world.js';
import type { Cell, Sheet } from './tables.js';

export interface FormulaTruth {
  sheet: string;
  cell: string;
  formula: string;
}

/** A formula with the result that a spreadsheet would have saved. `#` stands for the cell's own row. */
export function worked(formula: string, value: number): Cell {
  return { t: 'n', v: value, f: formula, z: '#,##0.00' };
}

export function pence(pounds: number): number {
  return Math.round(Number((pounds * 100).toPrecision(15))) / 100;
}

export function sheetOf(name: string, given: Cell[][]): Sheet {
  const rows = given.map((row, index) =>
    row.map((cell) =>
      typeof cell === 'object' && cell.f ? { ...cell, f: cell.f.replaceAll('#', String(index + 1)) } : cell,
    ),
  );
  return { name, rows, widths: [26, 26, ...Array.from({ length: 8 }, () => 13)] };
}

export function formulasOf(sheets: readonly Sheet[]): FormulaTruth[] {
  return sheets.flatMap(({ name, rows }) =>
    rows.flatMap((row, index) =>
      row.flatMap((cell, column) =>
        typeof cell === 'object' && cell.f
          ? [{ sheet: name, cell: `${columnLetters(column)}${index + 1}`, formula: cell.f }]
          : [],
      ),
    ),
  );
}
