import { columnLetters } from '../../../src/model/world.js';
import type { Cell, Sheet } from './tables.js';

export interface FormulaTruth {
  sheet: string;
  cell: string;
  formula: string;
  through?: string;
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

/** A formula that is copied down a column is listed once. */
export function formulasOf(sheets: readonly Sheet[]): FormulaTruth[] {
  const found: FormulaTruth[] = [];
  for (const { name, rows } of sheets) {
    const runs = new Map<string, FormulaTruth>();
    for (const [index, row] of rows.entries())
      for (const [column, cell] of row.entries()) {
        if (typeof cell !== 'object' || !cell.f) continue;
        const relative = cell.f.replace(/(?<=[A-Z])\d+/g, (digits) => `[${Number(digits) - index}]`);
        const address = `${columnLetters(column)}${index + 1}`;
        const above = runs.get(`${column} ${index - 1} ${relative}`);
        const run = above ?? { sheet: name, cell: address, formula: cell.f };
        if (above) above.through = address;
        else found.push(run);
        runs.set(`${column} ${index} ${relative}`, run);
      }
  }
  return found;
}
