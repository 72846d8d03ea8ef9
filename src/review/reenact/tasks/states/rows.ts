import { groupBy } from '../../../../model/collections.js';
import type { WorldCell, WorldRow } from '../../../../model/world.js';
import { foldText } from '../../../../text/folding.js';

/** A cell as someone would type it: a number has one spelling, whatever its format. */
export function typedText({ type, text, value }: WorldCell): string {
  const plain = (type ? text : (value ?? text)).trim();
  return /^-?\d+(\.\d+)?$/.test(plain) ? String(Number(plain)) : plain;
}

const typedCells = ({ cells }: WorldRow): string[] =>
  cells.flatMap((cell) => (cell.formula ? [] : `${cell.column}:${foldText(typedText(cell))}`));

/** Which row of a sheet became which, though rows were added, taken out or sorted in between. */
export class RowMap {
  /** By the later row's index. */
  readonly #earlier = new Map<number, number>();
  readonly #after: readonly WorldRow[];
  readonly removed: WorldRow[];
  readonly #added: ReadonlySet<number>;
  readonly reordered: boolean;

  constructor(before: readonly WorldRow[], after: readonly WorldRow[]) {
    this.#after = after;
    const free = new Map(before.map((row) => [row.index, row]));
    const open = (): WorldRow[] => after.filter(({ index }) => !this.#earlier.has(index));
    const pair = (late: WorldRow, early: WorldRow): void => {
      this.#earlier.set(late.index, early.index);
      free.delete(early.index);
    };
    const pairBy = (keyOf: (row: WorldRow) => string | undefined): void => {
      const earlier = groupBy(free.values(), keyOf);
      for (const [key, [late, ...more]] of groupBy(open(), keyOf)) {
        const [early, ...rivals] = earlier.get(key) ?? [];
        if (late && early && more.length + rivals.length === 0) pair(late, early);
      }
    };
    pairBy((row) => typedCells(row).join('\t') || undefined);
    pairBy((row) => typedCells(row)[0]);
    // What is left is the same row if it stands in the same place and is not wholly different.
    let shift = 0;
    for (const late of after) {
      const early = this.#earlier.has(late.index) ? undefined : free.get(late.index - shift);
      if (early && resembles(late, early)) pair(late, early);
      const index = this.#earlier.get(late.index);
      if (index !== undefined) shift = late.index - index;
      else if (early) shift++;
    }
    const leftOver = groupBy(free.values(), (row) => typedCells(row).join('\t'));
    for (const late of open()) {
      const early = leftOver.get(typedCells(late).join('\t'))?.shift();
      if (early) pair(late, early);
    }
    this.removed = [...free.values()];
    this.#added = new Set(open().map(({ index }) => index));
    const order = after.flatMap(({ index }) => this.#earlier.get(index) ?? []);
    this.reordered = order.some((index, at) => index < (order[at - 1] ?? 0));
  }

  earlier(row: number): number | undefined {
    return this.#earlier.get(row);
  }

  /** Takes an added row to have been typed into an empty one. */
  place(row: number, earlier: number): void {
    this.#earlier.set(row, earlier);
  }

  /** Where a row would stand if it had moved as the last matched row above it did. */
  #shifted(row: number): number {
    const above = this.#after.findLast(({ index }) => index < row && this.#earlier.has(index))?.index;
    return above === undefined ? row : row - above + (this.#earlier.get(above) ?? above);
  }

  /** For the end of a range: an added row gives way to the nearest older row inside the range. */
  edge(row: number, end: 'top' | 'bottom'): number {
    const own = this.#earlier.get(row);
    if (own !== undefined || !this.isAdded(row)) return own ?? this.#shifted(row);
    const isOlder = ({ index }: WorldRow): boolean =>
      this.#earlier.has(index) && (end === 'top' ? index > row : index < row);
    const nearest = end === 'top' ? this.#after.find(isOlder) : this.#after.findLast(isOlder);
    return this.#earlier.get(nearest?.index ?? -1) ?? row;
  }

  isAdded(row: number): boolean {
    return !this.#earlier.has(row) && this.#added.has(row);
  }
}

function resembles(a: WorldRow, b: WorldRow): boolean {
  const [ours, theirs] = [typedCells(a), new Set(typedCells(b))];
  const shared = ours.filter((cell) => theirs.has(cell)).length;
  return shared * 2 >= Math.min(ours.length, theirs.size);
}
