import type { WorldCell, WorldRow, WorldTable } from '../../model/world.js';
import { type Allowance, type SavedRow, type SavedSheet, weightOf } from './read/saved.js';
import { readXlsx } from './read/xlsx.js';
import { sheetsOf, xlsxOf } from './write/xlsx.js';

/** What came back of a row that was written with this number, in a file with these sheets. */
interface Trip extends SavedRow {
  sheets: string;
  weight: number;
}

/** By a row's cells. The jobs on one workbook differ in few rows, and the others would give the same bytes each time. */
const trips = new WeakMap<readonly WorldCell[], Trip>();

/** So many rows go into one file, so that a long book's XML is never held whole. */
const ROWS_AT_ONCE = 4000;

/** What `readXlsx` makes of the file that `xlsxOf` writes of these rows. Each distinct row is written and read once. */
export function readBack(
  tables: readonly WorldTable[],
  rows: readonly WorldRow[],
  allowance: Allowance,
): SavedSheet[] {
  const sheets = sheetsOf(tables, rows);
  const key = JSON.stringify(sheets.map(({ given }) => given));
  let left = allowance.cells;
  const fresh: WorldRow[] = [];
  const remembered = sheets.map(({ rows }) =>
    rows.map((row) => {
      const trip = trips.get(row.cells);
      if (trip?.index !== row.index || trip.sheets !== key) return void fresh.push(row);
      left -= trip.weight;
      return trip;
    }),
  );
  const made = new Map<WorldRow | undefined, Trip>();
  // A formula is written only if the file has the sheets that it names, so each file has them all.
  const emptyRows = sheets.map(({ table }) => ({ table, index: 0, data: false, cells: [] }));
  let file: SavedSheet[] = [];
  for (let from = 0; from === 0 || from < fresh.length; from += ROWS_AT_ONCE) {
    const written = [...emptyRows, ...fresh.slice(from, from + ROWS_AT_ONCE)];
    file = readXlsx(xlsxOf(tables, written, false), { ...allowance, cells: left });
    for (const [at, sheet] of sheetsOf(tables, written).entries()) {
      const saved = (file[at]?.rows ?? []).toReversed();
      for (const row of sheet.rows.slice(1)) {
        const cells = (saved.at(-1)?.index === row.index && saved.pop()?.cells) || [];
        const weight = cells.reduce((total, cell) => total + weightOf(cell), 0);
        const trip = { index: row.index, cells: sharedWith(row.cells, cells), sheets: key, weight };
        left -= weight;
        made.set(row, trip);
        trips.set(row.cells, trip);
      }
    }
  }
  return file.map(({ name }, at) => ({
    name,
    rows: (remembered[at] ?? [])
      .map((trip, position) => trip ?? made.get(sheets[at]?.rows[position]))
      .filter((trip): trip is Trip => !!trip?.cells.length),
  }));
}

/**
 * The cells that were written, if those that came back say the same, so that a long book is not held twice. A saved
 * cell's `value` would be used only if it has no type, and its format only if it has no result.
 */
function sharedWith(written: WorldCell[], saved: WorldCell[]): WorldCell[] {
  const shared = saved.map((cell, at) => {
    const own = written[at];
    const isSame =
      own?.column === cell.column &&
      own.text === cell.text &&
      own.type === cell.type &&
      own.formula === cell.formula;
    return isSame && cell.text !== '' && (own.type || own.value === undefined) ? own : cell;
  });
  return shared.length === written.length && shared.every((cell, at) => cell === written[at])
    ? written
    : shared;
}
