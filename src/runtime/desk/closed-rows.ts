import { parseA1Ref, stringifyA1Ref, tokenize } from '@borgar/fx';
import { groupBy } from '../../model/collections.js';
import type { WorldCell, WorldRow, WorldTable } from '../../model/world.js';
import { isPlainFormula } from './write/formulas.js';

/**
 * The rows as if the data rows that are left out had been deleted in a spreadsheet program: those below move up, and
 * formulas follow. A gap would tell how much is to come, or where an entry was dropped.
 */
export function closedUp<Row extends WorldRow>(
  tables: readonly WorldTable[],
  shown: readonly Row[],
  whole: readonly WorldRow[],
): Row[] {
  const taken: boolean[][] = [];
  for (const { table, index } of shown) {
    taken[table] ??= [];
    taken[table][index] = true;
  }
  const gone = groupBy(whole, ({ table, index, data }) =>
    data && !taken[table]?.[index] ? table : undefined,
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
    // Most formulas of a long book only add or multiply single cells, and need no parser.
    if (isPlainFormula(formula) && !formula.includes(':')) {
      let isLost = false;
      const text = formula.replace(/(?<=[A-Z$])\d+/g, (digits) => {
        const [top, below] = [moved(home, Number(digits) - 1), moved(home, Number(digits))];
        isLost ||= below === top;
        return String(top + 1);
      });
      return isLost ? undefined : text;
    }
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
  const firstGone = (table: number): number => gone.get(table)?.[0]?.index ?? Number.POSITIVE_INFINITY;
  const firstAnywhere = Math.min(...[...gone.keys()].map(firstGone));
  return sorted.map((row) => {
    const { table } = row;
    const first = firstGone(table);
    const mayMove = ({ formula }: WorldCell): boolean =>
      !!formula && largestNumberIn(formula) > (formula.includes('!') ? firstAnywhere : first);
    const follow = (cell: WorldCell): WorldCell => {
      const formula = mayMove(cell) ? followed(cell.formula ?? '', table) : cell.formula;
      return formula === cell.formula ? cell : { ...cell, formula };
    };
    const cells = row.cells.some(mayMove) ? row.cells.map(follow) : row.cells;
    if (row.index <= first && cells === row.cells) return row;
    return { ...row, index: moved(table, row.index), cells };
  });
}

/** No row that a formula names has a higher number, and this is found without parsing it. */
function largestNumberIn(formula: string): number {
  let [largest, number] = [0, 0];
  for (let at = 0; at < formula.length; at++) {
    const digit = formula.charCodeAt(at) - 48;
    number = digit >= 0 && digit <= 9 ? number * 10 + digit : 0;
    if (number > largest) largest = number;
  }
  return largest;
}
