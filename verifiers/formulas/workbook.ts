import { type Place, parsePlace, placeKey } from '../../src/model/areas.js';
import { groupBy } from '../../src/model/collections.js';
import { daysBetween, isIsoDate } from '../../src/model/dates.js';
import type { WorldCell, WorldRow } from '../../src/model/world.js';
import { Abandoned, Budget } from './budget.js';
import { evaluate } from './evaluate.js';
import { FormulaError, parseFormula, type Tree } from './syntax.js';
import { Fault, type Outcome, sameOutcome } from './values.js';

export interface SheetCell extends Place {
  source: WorldCell;
  saved: Outcome;
}

const STEPS_PER_FORMULA = 50_000;

interface Grid {
  /** By row and column. Looking up a place's key is several times slower, since most keys exceed 32 bits. */
  lines: SheetCell[][];
  cells: SheetCell[];
  extent: { row: number; column: number };
}

function gridOf(rows: readonly WorldRow[]): Grid {
  const lines: SheetCell[][] = [];
  const all: SheetCell[] = [];
  const extent = { row: 0, column: 0 };
  for (const { table, index: row, cells } of rows) {
    // A row counts even when a task has emptied it, since formulas may be written there.
    extent.row = Math.max(extent.row, row);
    const line = lines[row] ?? [];
    lines[row] = line;
    for (const source of cells) {
      const cell = { table, row, column: source.column, source, saved: savedValue(source) };
      all.push(cell);
      line[source.column] = cell;
      extent.column = Math.max(extent.column, source.column);
    }
  }
  return { lines, extent, cells: all.filter((cell) => lines[cell.row]?.[cell.column] === cell) };
}

/** By the cells of its first row, the sheet that was read last. Views of one workbook differ in few of its sheets. */
const lastRead = new WeakMap<readonly WorldCell[], { rows: readonly WorldRow[]; grid: Grid }>();

function sharedGrid(rows: readonly WorldRow[]): Grid {
  const key = rows[0]?.cells ?? [];
  const known = lastRead.get(key);
  const isAsKnown = ({ table, index, cells }: WorldRow, at: number): boolean => {
    const other = known?.rows[at];
    return other?.cells === cells && other.index === index && other.table === table;
  };
  if (known?.rows.length === rows.length && rows.every(isAsKnown)) return known.grid;
  const grid = gridOf(rows);
  lastRead.set(key, { rows, grid });
  return grid;
}

/** A workbook's cells as they were saved. A sheet is read when it is first needed, since most work concerns few. */
export class Workbook {
  readonly #rows: Map<number, WorldRow[]>;
  readonly #grids: Grid[] = [];
  readonly #formulas = new Map<SheetCell, Tree | FormulaError>();
  readonly #copies = new Map<string, Tree | FormulaError>();
  readonly #isLive = new Map<SheetCell, boolean>();

  constructor(
    readonly sheets: readonly string[],
    rows: Iterable<WorldRow>,
  ) {
    this.#rows = groupBy(rows, ({ table }) => table);
  }

  /** Sheet by sheet, and row by row. */
  *cells(): Iterable<SheetCell> {
    for (const table of this.#rows.keys()) yield* this.#grid(table).cells;
  }

  cell(place: Place): SheetCell | undefined {
    return this.#grid(place.table).lines[place.row]?.[place.column];
  }

  saved(place: Place): Outcome {
    return this.cell(place)?.saved ?? null;
  }

  extent(table: number): { row: number; column: number } {
    return this.#grid(table).extent;
  }

  #grid(table: number): Grid {
    this.#grids[table] ??= sharedGrid(this.#rows.get(table) ?? []);
    return this.#grids[table];
  }

  /** What a formula gives in a cell, from the saved values of the cells that it reads. */
  onSavedValues(tree: Tree, place: Place): Outcome {
    const budget = new Budget(STEPS_PER_FORMULA);
    try {
      return evaluate(tree, place, {
        read: (other) => this.saved(other),
        extent: (table) => this.extent(table),
        formula: (other) => this.formulaAt(other),
        spend: (steps) => budget.spend(steps),
      });
    } catch (thrown) {
      if (thrown instanceof Abandoned) return new Fault(thrown.code);
      throw thrown;
    }
  }

  parsedFormula(cell: SheetCell): Tree | undefined {
    const formula = this.#parsed(cell);
    return formula instanceof FormulaError ? undefined : formula;
  }

  formulaAt(place: Place): Tree | undefined {
    const cell = this.cell(place);
    return cell && this.parsedFormula(cell);
  }

  /** Why the formula in a cell cannot be worked out. */
  refusalAt(place: Place): FormulaError | undefined {
    const cell = this.cell(place);
    const formula = cell && this.#parsed(cell);
    return formula instanceof FormulaError ? formula : undefined;
  }

  /** A cell's formula, if it gives the saved value or none was saved. Any other cell counts as an input. */
  liveFormula(cell: SheetCell): Tree | undefined {
    const tree = this.parsedFormula(cell);
    if (!tree || cell.source.text === '') return tree;
    const isLive = this.#isLive.get(cell) ?? sameOutcome(this.onSavedValues(tree, cell), cell.saved);
    this.#isLive.set(cell, isLive);
    return isLive ? tree : undefined;
  }

  #parsed(cell: SheetCell): Tree | FormulaError | undefined {
    const { formula } = cell.source;
    if (formula === undefined) return undefined;
    let known = this.#formulas.get(cell);
    if (!known) {
      // Parsing is the slow step, and most formulas are copies that differ only by where they stand.
      const pattern = patternOf(cell, formula);
      try {
        known = this.#copies.get(pattern) ?? parseFormula(formula, cell, this.sheets);
      } catch (error) {
        if (!(error instanceof FormulaError)) throw error;
        known = error;
      }
      this.#copies.set(pattern, known);
      this.#formulas.set(cell, known);
    }
    return known;
  }
}

/** The views of one workbook share most of their cells. */
const patterns = new WeakMap<WorldCell, { place: number; pattern: string }>();

function patternOf(cell: SheetCell, formula: string): string {
  const [known, place] = [patterns.get(cell.source), placeKey(cell)];
  if (known?.place === place) return known.pattern;
  const pattern = `${cell.table}!${relativeText(formula, cell)}`;
  patterns.set(cell.source, { place, pattern });
  return pattern;
}

/** Text that is equal for copies of one formula. Whole rows and columns are rare, and so left tied to their cell. */
function relativeText(formula: string, { row, column }: Place): string {
  const text = formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w.$])(\$?)([A-Z]{1,3})(\$?)(\d+)(?![\w.(!])/g,
    (whole, fixedColumn: string, letters: string | undefined, fixedRow: string, digits: string) => {
      const target = letters && parsePlace(letters + digits, 0);
      if (!target) return whole;
      return `{${fixedColumn ? letters : target.column - column},${fixedRow}${fixedRow ? digits : target.row - row}}`;
    },
  );
  return /[^}]:|[a-z]\$?\d/.test(text.replace(/"[^"]*"|'[^']*'|\w+!/g, ''))
    ? `${row},${column} ${formula}`
    : text;
}

function savedValue({ type, text }: WorldCell): Outcome {
  if (type === 'number' && Number.isFinite(Number(text))) return Number(text);
  if (type === 'date' && isIsoDate(text)) return daysBetween('1899-12-30', text);
  if (type === 'boolean') return text === 'TRUE';
  return type === 'error' ? new Fault(text) : text;
}
