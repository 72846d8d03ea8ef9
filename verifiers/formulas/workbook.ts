import type { Area, Place } from '../../src/model/areas.js';
import { groupBy } from '../../src/model/collections.js';
import type { WorldRow } from '../../src/model/world.js';
import { Abandoned, Budget } from './budget.js';
import { type CopiedFormula, Copies } from './copies.js';
import { evaluate } from './evaluate.js';
import { Grid, type SheetCell } from './grid.js';
import { areaOf, FormulaError, referencesIn, type Tree } from './syntax.js';
import { Fault, type Outcome, sameOutcome } from './values.js';

export type { SheetCell };

const STEPS_PER_FORMULA = 50_000;

/** A workbook's cells as they were saved. A sheet is read when it is first needed, since most work concerns few. */
export class Workbook {
  readonly #tables: readonly number[];
  readonly #rowsOf: (table: number) => readonly WorldRow[];
  readonly #grids: Grid[] = [];
  readonly #copies: Copies;
  readonly #isLive = new Map<SheetCell, boolean>();

  /** `rows` are those of all sheets, or a function that gives one sheet's. */
  constructor(
    readonly sheets: readonly string[],
    rows: Iterable<WorldRow> | ((table: number) => readonly WorldRow[]),
  ) {
    this.#copies = new Copies(sheets);
    if (typeof rows === 'function') {
      this.#tables = [...sheets.keys()];
      this.#rowsOf = rows;
    } else {
      const byTable = groupBy(rows, ({ table }) => table);
      this.#tables = [...byTable.keys()];
      this.#rowsOf = (table) => byTable.get(table) ?? [];
    }
  }

  /** Sheet by sheet, and row by row. */
  *cells(): Iterable<SheetCell> {
    for (const table of this.#tables) yield* this.#grid(table).cells(false);
  }

  /** The same, of those that have a formula. */
  formulaCells(): SheetCell[] {
    return ([] as SheetCell[]).concat(...this.#tables.map((table) => this.#grid(table).cells(true)));
  }

  row(table: number, index: number): WorldRow | undefined {
    return this.#grid(table).row(index);
  }

  cell(place: Place): SheetCell | undefined {
    return this.#grid(place.table).cell(place.row, place.column);
  }

  saved(place: Place): Outcome {
    return this.cell(place)?.saved ?? null;
  }

  extent(table: number): { row: number; column: number } {
    return this.#grid(table).extent;
  }

  #grid(table: number): Grid {
    this.#grids[table] ??= new Grid(this.#rowsOf(table), this.#copies.names);
    return this.#grids[table];
  }

  /** What a formula gives in a cell, from the saved values of the cells that it reads. `onRead` is told of each. */
  onSavedValues(tree: Tree, place: Place, onRead?: (other: Place) => void): Outcome {
    const budget = new Budget(STEPS_PER_FORMULA);
    try {
      return evaluate(tree, place, {
        read: (other) => {
          onRead?.(other);
          return this.saved(other);
        },
        extent: (table) => this.extent(table),
        formula: (other) => {
          onRead?.(other);
          return this.formulaAt(other);
        },
        spend: (steps) => budget.spend(steps),
      });
    } catch (thrown) {
      if (thrown instanceof Abandoned) return new Fault(thrown.code);
      throw thrown;
    }
  }

  copiedFormula(cell: SheetCell): CopiedFormula | undefined {
    if (cell.copied) return cell.copied;
    const { formula } = cell.source;
    if (formula !== undefined) cell.copied = this.#copies.of(formula, cell);
    return cell.copied;
  }

  parsedFormula(cell: SheetCell): Tree | undefined {
    const formula = this.copiedFormula(cell)?.parsed;
    return formula instanceof FormulaError ? undefined : formula;
  }

  formulaAt(place: Place): Tree | undefined {
    const cell = this.cell(place);
    return cell && this.parsedFormula(cell);
  }

  /** The ranges that a cell's formula names, even if it cannot be worked out. */
  areasReadBy(cell: SheetCell): Area[] {
    const tree = this.parsedFormula(cell);
    const references = tree ? referencesIn(tree) : (this.copiedFormula(cell)?.references ?? []);
    return references.map((reference) => areaOf(reference, cell));
  }

  /** Why the formula in a cell cannot be worked out. */
  refusalAt(place: Place): FormulaError | undefined {
    const cell = this.cell(place);
    const formula = cell && this.copiedFormula(cell)?.parsed;
    return formula instanceof FormulaError ? formula : undefined;
  }

  /** A cell's formula, if it gives the saved value or none was saved. Any other cell counts as an input. */
  liveFormula(cell: SheetCell): Tree | undefined {
    const tree = this.parsedFormula(cell);
    if (!tree || cell.source.text === '') return tree;
    return (cell.isLive ?? this.#isLive.get(cell) ?? this.#givesSavedValue(tree, cell)) ? tree : undefined;
  }

  #givesSavedValue(tree: Tree, cell: SheetCell): boolean {
    let leavesRow = false;
    const result = this.onSavedValues(tree, cell, ({ table, row }) => {
      leavesRow ||= row !== cell.row || table !== cell.table;
    });
    const isLive = sameOutcome(result, cell.saved);
    // Other views share the cell for as long as its row is the same, but their other rows may differ.
    if (leavesRow) this.#isLive.set(cell, isLive);
    else cell.isLive = isLive;
    return isLive;
  }
}
