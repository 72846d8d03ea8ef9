import { tokenize } from '@borgar/fx';
import { Calculation, type Edits } from '../../../verifiers/formulas/calculation.js';
import type { CopiedFormula } from '../../../verifiers/formulas/copies.js';
import { areaOf, type Reference, type Tree } from '../../../verifiers/formulas/syntax.js';
import { Fault, type Outcome } from '../../../verifiers/formulas/values.js';
import { type SheetCell, Workbook } from '../../../verifiers/formulas/workbook.js';
import type { Area, Place } from '../../model/areas.js';
import { perObject } from '../../model/collections.js';
import type { WorldCell, WorldRow } from '../../model/world.js';
import { type CellValue, plainDecimal, serialValue } from '../../text/cell-values.js';

const MOST_STEPS = 30_000_000;
const SHEET_ERROR = /^#(NULL!|DIV\/0!|VALUE!|REF!|NUM!|N\/A)$/;
/** The result of these is that of the day on which the workbook was last saved. */
const READS_THE_CLOCK = /\b(?:TODAY|NOW)\(/i;

/** Stands for a formula that cannot be worked out. */
const UNKNOWN: Tree = { kind: 'call', name: '#UNKNOWN!', parts: [] };

/** Places of a workbook, arranged so that a long range is searched quickly. */
class Marks {
  /** By sheet and column. */
  readonly #marks: Map<number, Uint8Array>[] = [];

  constructor(readonly rows: number) {}

  add(table: number, row: number, column: number): void {
    this.#marks[table] ??= new Map();
    const columns = this.#marks[table];
    const marks = columns.get(column) ?? new Uint8Array(this.rows);
    if (!columns.has(column)) columns.set(column, marks);
    marks[row] = 1;
  }

  meet({ table, top, left, bottom, right }: Area): boolean {
    const columns = this.#marks[table];
    if (!columns) return false;
    if (top === bottom && left === right) return columns.get(left)?.[top] === 1;
    for (const [column, marks] of columns)
      if (column >= left && column <= right && marks.subarray(top, bottom + 1).includes(1)) return true;
    return false;
  }
}

/** A workbook as the world holds it. */
export interface WholeWorkbook {
  rows: readonly WorldRow[];
  saved: Workbook;
  /** Its rows were written on several days. */
  grew: boolean;
}

/**
 * The rows that a view shows, with no saved result that rests on what it hides or changes. Such a formula is worked
 * out again, or else left without a result.
 */
export function withFreshResults<Row extends WorldRow>(
  shown: readonly Row[],
  whole: WholeWorkbook,
): readonly Row[] {
  if (!shown.some(({ cells }) => cells.some(({ formula }) => formula))) return shown;
  const { saved } = whole;
  const now = new Workbook(saved.sheets, shown);
  const stale = staleCells(shown, now, whole);
  if (stale.size === 0) return shown;

  const edits: Edits = (place) => {
    const cell = now.cell(place);
    return cell && stale.has(cell) ? (now.parsedFormula(cell) ?? UNKNOWN) : undefined;
  };
  const withOthersAsInputs: Calculation['workbook'] = {
    cell: (place) => now.cell(place),
    extent: (table) => now.extent(table),
    formulaAt: (place) => now.formulaAt(place),
    liveFormula: () => undefined,
  };
  const calculation = new Calculation(withOthersAsInputs, edits, undefined, MOST_STEPS);
  const refreshed = ({ column, formula, ...own }: WorldCell, place: Place): WorldCell => {
    const { format, type } = { ...saved.cell(place)?.source, ...own };
    return { column, formula, format, ...cellValueOf(calculation.valueAt(place), type === 'date') };
  };
  const staleRows = new Set([...stale].map(({ table, row }) => now.row(table, row)));
  return shown.map((row) => {
    const { table, index } = row;
    if (!staleRows.has(now.row(table, index))) return row;
    const cells = row.cells.map((source) => {
      const cell = now.cell({ table, row: index, column: source.column });
      return cell && stale.has(cell) ? refreshed(source, cell) : source;
    });
    return { ...row, cells };
  });
}

/** A result as a cell holds it. One that could not be worked out is empty. */
export function cellValueOf(outcome: Outcome, isDate: boolean): CellValue {
  if (outcome instanceof Fault)
    return SHEET_ERROR.test(outcome.code) ? { text: outcome.code, type: 'error' } : { text: '' };
  if (typeof outcome === 'string') return { text: outcome };
  if (typeof outcome === 'boolean') return { text: outcome ? 'TRUE' : 'FALSE', type: 'boolean' };
  const date = isDate ? serialValue(outcome ?? 0, 'yyyy', false) : undefined;
  return date ?? { text: plainDecimal(outcome ?? 0, true), type: 'number' };
}

function staleCells(shown: readonly WorldRow[], now: Workbook, whole: WholeWorkbook): Set<SheetCell> {
  const { rows, saved, grew } = whole;
  const lastIn = (list: readonly WorldRow[]): number =>
    list.reduce((last, { index }) => Math.max(last, index), 0);
  const changed = new Marks(Math.max(lastIn(shown), lastIn(rows)) + 1);
  const stale = new Set<SheetCell>();
  let hasChanged = false;
  const compare = ({ table, index: row, cells }: WorldRow, other: Workbook): void => {
    const others = other.row(table, row)?.cells;
    if (others === cells) return;
    for (const { column, text, formula } of cells) {
      const twin = others && other.cell({ table, row, column })?.source;
      if (twin?.text === text && twin.formula === formula) continue;
      hasChanged = true;
      changed.add(table, row, column);
      const cell = formula && other === saved ? now.cell({ table, row, column }) : undefined;
      if (cell) stale.add(cell);
    }
  };
  for (const row of rows) compare(row, now);
  for (const row of shown) compare(row, saved);
  if (!hasChanged && !grew) return stale;

  let waiting: SheetCell[] = [];
  for (const { table, index, cells } of shown) {
    if (saved.row(table, index)?.cells === cells && standsAlone(table, index, cells, now)) continue;
    for (const { column, formula } of cells) {
      const cell = formula ? now.cell({ table, row: index, column }) : undefined;
      if (cell && !stale.has(cell)) waiting.push(cell);
    }
  }
  const isStale = (cell: SheetCell, isFirstPass: boolean): boolean => {
    const formula = now.copiedFormula(cell);
    if (!formula) return false;
    if (formula.references.some((reference) => changed.meet(areaOf(reference, cell)))) return true;
    if (!grew || !isFirstPass) return false;
    // A half of a pack may itself lack a book's later rows. Then only a result that no longer follows shows it.
    return isOutdated(cell, formula, now) || (hasChanged && !traitsOf(formula).namesOnlyCells);
  };
  // Totals run down a sheet or up it, so each pass goes the other way.
  for (let count = 0; waiting.length !== count; waiting.reverse()) {
    const isFirstPass = count === 0;
    count = waiting.length;
    waiting = waiting.filter((cell) => {
      if (!isStale(cell, isFirstPass)) return true;
      changed.add(cell.table, cell.row, cell.column);
      stale.add(cell);
      return false;
    });
  }
  return stale;
}

function isOutdated(cell: SheetCell, formula: CopiedFormula, workbook: Workbook): boolean {
  return traitsOf(formula).readsClock || (!!workbook.parsedFormula(cell) && !workbook.liveFormula(cell));
}

/** Whether a row's results hold whatever becomes of the other rows, as do those of most rows of a long book. */
function standsAlone(table: number, row: number, cells: readonly WorldCell[], workbook: Workbook): boolean {
  for (const { column, formula } of cells) {
    const cell = formula ? workbook.cell({ table, row, column }) : undefined;
    const copied = cell && workbook.copiedFormula(cell);
    if (copied && (!traitsOf(copied).staysInRow || isOutdated(cell, copied, workbook))) return false;
  }
  return true;
}

const isInRow = ({ table, top, bottom }: Reference): boolean =>
  table === undefined && [top, bottom].every(({ at, fixed }) => at === 0 && !fixed);

const traitsOf = perObject(({ text, references }: CopiedFormula) => {
  const isPlain = namesOnlyCells(text);
  return {
    readsClock: READS_THE_CLOCK.test(text),
    namesOnlyCells: isPlain,
    staysInRow: isPlain && references.every(isInRow),
  };
});

/** Whether a formula's text tells which cells it reads. A defined name or a computed address does not. */
function namesOnlyCells(formula: string): boolean {
  return tokenize(formula).every(
    ({ type, value }) =>
      type !== 'range_named' &&
      type !== 'structured' &&
      !(type === 'func' && /^(?:INDIRECT|OFFSET)$/i.test(value)),
  );
}
