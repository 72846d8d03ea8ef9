import { type Place, placeKey } from '../../src/model/areas.js';
import { daysBetween, isIsoDate } from '../../src/model/dates.js';
import type { WorldCell, WorldRow } from '../../src/model/world.js';
import { Abandoned, Budget } from './budget.js';
import { evaluate } from './evaluate.js';
import { parseFormula, type Tree, unlessRefused } from './syntax.js';
import { Fault, type Outcome, sameOutcome } from './values.js';

export interface SheetCell extends Place {
  source: WorldCell;
  saved: Outcome;
}

const STEPS_PER_FORMULA = 50_000;

/** A workbook's cells as they were saved. */
export class Workbook {
  readonly #cells = new Map<number, SheetCell>();
  readonly #extents: { row: number; column: number }[];
  readonly #live = new Map<SheetCell, Tree | undefined>();

  constructor(
    readonly sheets: readonly string[],
    rows: Iterable<WorldRow>,
  ) {
    this.#extents = sheets.map(() => ({ row: 0, column: 0 }));
    for (const { table, index: row, cells } of rows)
      for (const source of cells) {
        const cell = { table, row, column: source.column, source, saved: savedValue(source) };
        this.#cells.set(placeKey(cell), cell);
        const last = this.extent(table);
        last.row = Math.max(last.row, row);
        last.column = Math.max(last.column, source.column);
      }
  }

  /** Sheet by sheet, and row by row. */
  cells(): Iterable<SheetCell> {
    return this.#cells.values();
  }

  cell(place: Place): SheetCell | undefined {
    return place.row < 0 || place.column < 0 ? undefined : this.#cells.get(placeKey(place));
  }

  saved(place: Place): Outcome {
    return this.cell(place)?.saved ?? null;
  }

  extent(table: number): { row: number; column: number } {
    return this.#extents[table] ?? { row: 0, column: 0 };
  }

  /** What a formula gives in a cell, from the saved values of the cells that it reads. */
  onSavedValues(tree: Tree, place: Place): Outcome {
    const budget = new Budget(STEPS_PER_FORMULA);
    try {
      return evaluate(tree, place, {
        read: (other) => this.saved(other),
        extent: (table) => this.extent(table),
        spend: (steps) => budget.spend(steps),
      });
    } catch (thrown) {
      if (thrown instanceof Abandoned) return new Fault(thrown.code);
      throw thrown;
    }
  }

  /** A cell's formula, if it gives the saved value or none was saved. Any other cell counts as an input. */
  liveFormula(cell: SheetCell): Tree | undefined {
    const { formula, text } = cell.source;
    if (formula === undefined) return undefined;
    if (!this.#live.has(cell)) {
      const tree = unlessRefused(() => parseFormula(formula, cell, this.sheets));
      const isLive = tree && (text === '' || sameOutcome(this.onSavedValues(tree, cell), cell.saved));
      this.#live.set(cell, isLive ? tree : undefined);
    }
    return this.#live.get(cell);
  }
}

function savedValue({ type, text }: WorldCell): Outcome {
  if (type === 'number' && Number.isFinite(Number(text))) return Number(text);
  if (type === 'date' && isIsoDate(text)) return daysBetween('1899-12-30', text);
  if (type === 'boolean') return text === 'TRUE';
  return type === 'error' ? new Fault(text) : text;
}
