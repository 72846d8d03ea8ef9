import type { WorldCell } from '../../../model/world.js';
import type { SavedRow } from '../read/saved.js';
import type { CellComparer } from './cells.js';

/** How many rows that share a cell with a row are tried for it. It keeps the work linear in a book of near twins. */
const MOST_TRIED = 40;

export function cellsByColumn({ cells }: SavedRow): Map<number, WorldCell> {
  return new Map(cells.map((cell) => [cell.column, cell]));
}

/** Whether a row came back exactly as it was, as nearly all rows of a long book do. */
export function isVerbatim({ cells }: SavedRow, other: SavedRow): boolean {
  if (cells === other.cells) return true;
  return (
    cells.length === other.cells.length &&
    cells.every(({ column, text, formula }, at) => {
      const cell = other.cells[at];
      return cell?.column === column && cell.text === text && cell.formula === formula;
    })
  );
}

/**
 * Finds what became of each row of the desk, wherever it now stands: first the rows that are unchanged, then those
 * that only gained cells, then those that keep half of theirs. Each is first looked for beside its neighbour.
 */
export function pairRows<Row extends SavedRow>(
  desk: readonly Row[],
  saved: readonly SavedRow[],
  comparer: CellComparer,
): Map<Row, SavedRow> {
  const pairs = new Map<Row, SavedRow>();
  const free = new Set(saved);
  const atIndex = new Map(saved.map((row) => [row.index, row]));
  let holders: Map<string, Set<SavedRow>> | undefined;
  const typed = ({ cells }: SavedRow): WorldCell[] => cells.filter(({ formula }) => !formula);

  function* alike(row: Row): Generator<SavedRow> {
    if (!holders) {
      holders = new Map();
      for (const other of free)
        for (const cell of typed(other)) {
          const key = comparer.keyOf(cell, 'saved');
          holders.set(key, (holders.get(key) ?? new Set<SavedRow>()).add(other));
        }
    }
    const sets = row.cells
      .flatMap((cell) => holders?.get(comparer.keyOf(cell, 'desk')) ?? [])
      .sort((a, b) => a.size - b.size);
    for (const set of sets.slice(0, 3)) {
      let tried = 0;
      for (const other of set) {
        if (!free.has(other)) set.delete(other);
        else if (tried++ < MOST_TRIED) yield other;
        else break;
      }
    }
  }
  const kept = (row: Row, other: SavedRow): number => {
    const cells = cellsByColumn(other);
    return row.cells.filter((cell) => comparer.same(cell, cells.get(cell.column))).length;
  };
  const keepsAll = (row: Row, other: SavedRow): boolean => {
    const cells = cellsByColumn(other);
    return row.cells.every((cell) => comparer.same(cell, cells.get(cell.column)));
  };
  const gainsNothing = (row: Row, other: SavedRow): boolean => {
    const cells = cellsByColumn(row);
    return other.cells.every((cell) => cells.has(cell.column) || comparer.same(undefined, cell));
  };
  const stages: ((row: Row, other: SavedRow) => boolean)[] = [
    (row, other) => isVerbatim(row, other) || (keepsAll(row, other) && gainsNothing(row, other)),
    keepsAll,
    (row, other) => 2 * kept(row, other) >= row.cells.length,
  ];

  for (const fits of stages)
    for (const searches of [false, true]) {
      if (free.size === 0 || pairs.size === desk.length) return pairs;
      let offset = 0;
      for (const row of desk) {
        let pair = pairs.get(row);
        const beside = pair ? undefined : atIndex.get(row.index + offset);
        if (beside && free.has(beside) && fits(row, beside)) pair = beside;
        if (!pair && searches && free.size > 0)
          for (const other of alike(row))
            if (fits(row, other)) {
              pair = other;
              break;
            }
        if (!pair) continue;
        pairs.set(row, pair);
        free.delete(pair);
        offset = pair.index - row.index;
      }
    }
  return pairs;
}

/** Where formulas are graded a row is known by its number, since mending one can change every value in it. */
export function pairByAddress<Row extends SavedRow>(
  desk: readonly Row[],
  saved: readonly SavedRow[],
): Map<Row, SavedRow> {
  const atIndex = new Map(saved.map((row) => [row.index, row]));
  return new Map(desk.map((row) => [row, atIndex.get(row.index) ?? { index: row.index, cells: [] }]));
}
