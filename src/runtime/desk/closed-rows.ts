import { parseA1Ref, stringifyA1Ref, tokenize } from '@borgar/fx';
import { groupBy } from '../../model/collections.js';
import type { WorldRow, WorldTable } from '../../model/world.js';

/**
 * The rows as if the data rows that are left out had been deleted in a spreadsheet program: those below move up, and
 * formulas follow. A gap would tell how much is to come, or where an entry was dropped.
 */
export function closedUp<Row extends WorldRow>(
  tables: readonly WorldTable[],
  shown: readonly Row[],
  whole: readonly WorldRow[],
): Row[] {
  const taken = new Set(shown.map(({ table, index }) => `${table} ${index}`));
  const gone = groupBy(
    whole.filter(({ table, index, data }) => data && !taken.has(`${table} ${index}`)),
    ({ table }) => table,
  );
  const sorted = shown.toSorted((a, b) => a.table - b.table || a.index - b.index);
  if (gone.size === 0) return sorted;

  /** Where a row comes to lie. A deleted row's place goes to the next one that is left. */
  const moved = (table: number, index: number): number => {
    const rows = gone.get(table) ?? [];
    let [low, high] = [0, rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((rows[middle]?.index ?? index) < index) low = middle + 1;
      else high = middle;
    }
    return index - low;
  };
  const positions = new Map(tables.map(({ name }, table) => [name.toLowerCase(), table]));
  /** Nothing, if the formula reads only deleted rows somewhere: `#REF!` would mark the place. */
  const followed = (formula: string, home: number): string | undefined => {
    const pieces = tokenize(formula).map(({ type, value }) => {
      const reference = type.startsWith('range') ? parseA1Ref(value) : undefined;
      if (!reference || !('range' in reference)) return value;
      const [sheet] = reference.context ?? [];
      const table = sheet === undefined ? home : (positions.get(sheet.toLowerCase()) ?? -1);
      const { top, bottom } = reference.range;
      if (typeof top !== 'number' || typeof bottom !== 'number') return value;
      const range = { ...reference.range, top: moved(table, top), bottom: moved(table, bottom + 1) - 1 };
      if (range.top === top && range.bottom === bottom) return value;
      return range.bottom < range.top ? undefined : stringifyA1Ref({ ...reference, range });
    });
    return pieces.includes(undefined) ? undefined : pieces.join('');
  };
  return sorted.map((row) => ({
    ...row,
    index: moved(row.table, row.index),
    cells: row.cells.map((cell) =>
      cell.formula ? { ...cell, formula: followed(cell.formula, row.table) } : cell,
    ),
  }));
}
