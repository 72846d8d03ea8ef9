import { tokenize } from '@borgar/fx';
import { Calculation, type Edits } from '../../../verifiers/formulas/calculation.js';
import { areaOf, referencesInText } from '../../../verifiers/formulas/syntax.js';
import { Fault, type Outcome } from '../../../verifiers/formulas/values.js';
import { type SheetCell, Workbook } from '../../../verifiers/formulas/workbook.js';
import { type Area, type Place, placeKey } from '../../model/areas.js';
import { largest } from '../../model/collections.js';
import type { WorldCell, WorldRow } from '../../model/world.js';
import { type CellValue, plainDecimal, serialValue } from '../../text/cell-values.js';

const MOST_STEPS = 30_000_000;
const SHEET_ERROR = /^#(NULL!|DIV\/0!|VALUE!|REF!|NUM!|N\/A)$/;
/** The result of these is that of the day on which the workbook was last saved. */
const READS_THE_CLOCK = /\b(?:TODAY|NOW)\(/i;

/** Places of a workbook, arranged so that a long range is searched quickly. */
class Marks {
  readonly #columns = new Map<number, Map<number, Uint8Array>>();

  constructor(readonly rows: number) {}

  add({ table, row, column }: Place): void {
    const columns = this.#columns.get(table) ?? new Map<number, Uint8Array>();
    const marks = columns.get(column) ?? new Uint8Array(this.rows);
    marks[row] = 1;
    this.#columns.set(table, columns.set(column, marks));
  }

  meet({ table, top, left, bottom, right }: Area): boolean {
    for (const [column, marks] of this.#columns.get(table) ?? [])
      if (column >= left && column <= right && marks.subarray(top, bottom + 1).includes(1)) return true;
    return false;
  }
}

/**
 * The rows that a view shows, with no saved result that rests on what it hides or changes. Such a formula is worked
 * out again, or else left without a result. `grew` says that the rows were written on several days.
 */
export function withFreshResults<Row extends WorldRow>(
  sheets: readonly string[],
  shown: readonly Row[],
  whole: readonly WorldRow[],
  grew: boolean,
): readonly Row[] {
  if (!shown.some(({ cells }) => cells.some(({ formula }) => formula))) return shown;
  const [now, saved] = [new Workbook(sheets, shown), new Workbook(sheets, whole)];
  const stale = staleCells(now, saved, grew);
  if (stale.size === 0) return shown;

  const staleRows = new Set([...stale.values()].map((cell) => placeKey({ ...cell, column: 0 })));
  const replaced = (replacement: (place: Place, cell: WorldCell) => WorldCell): Row[] =>
    shown.map((row) => {
      if (!staleRows.has(placeKey({ table: row.table, row: row.index, column: 0 }))) return row;
      const cells = row.cells.map((cell) => {
        const place = { table: row.table, row: row.index, column: cell.column };
        return stale.has(placeKey(place)) ? replacement(place, cell) : cell;
      });
      return { ...row, cells };
    });
  const inputs = replaced((_, cell) => ({ ...cell, text: '#UNKNOWN!', type: 'error' })).map((row) =>
    row.cells.some(({ formula }) => formula !== undefined)
      ? { ...row, cells: row.cells.map(({ formula: _, ...cell }) => cell) }
      : row,
  );
  const formulaAt: Edits = (place) => (stale.has(placeKey(place)) ? now.formulaAt(place) : undefined);
  const calculation = new Calculation(new Workbook(sheets, inputs), formulaAt, undefined, MOST_STEPS);
  return replaced((place, { column, formula, ...own }) => {
    const { format, type } = { ...saved.cell(place)?.source, ...own };
    return { column, formula, format, ...cellValueOf(calculation.valueAt(place), type === 'date') };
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

function staleCells(now: Workbook, saved: Workbook, grew: boolean): Map<number, SheetCell> {
  const rows = now.sheets.flatMap((_, table) => [now.extent(table).row, saved.extent(table).row]);
  const changed = new Marks(largest(rows, 0) + 1);
  const stale = new Map<number, SheetCell>();
  let hasChanged = false;
  for (const cell of [...saved.cells(), ...now.cells()]) {
    const [was, is] = [saved.cell(cell)?.source, now.cell(cell)?.source];
    if (was?.text === is?.text && was?.formula === is?.formula) continue;
    hasChanged = true;
    changed.add(cell);
    if (is?.formula) stale.set(placeKey(cell), cell);
  }
  if (!hasChanged && !grew) return stale;

  let waiting = [...now.cells()].flatMap((cell) => {
    const { formula } = cell.source;
    if (!formula) return [];
    const { areas, namesOnlyCells } = reachOf(cell, formula, now.sheets);
    // A half of a pack may itself lack a book's later rows. Then only a result that no longer follows shows it.
    const isOutdated =
      grew && (READS_THE_CLOCK.test(formula) || (now.parsedFormula(cell) && !now.liveFormula(cell)));
    const mayReadAnything = hasChanged && grew && !namesOnlyCells();
    return [{ cell, areas, isStale: Boolean(isOutdated) || mayReadAnything || stale.has(placeKey(cell)) }];
  });
  // Totals run down a sheet or up it, so each pass goes the other way.
  for (let count = 0; waiting.length !== count; waiting.reverse()) {
    count = waiting.length;
    waiting = waiting.filter(({ cell, areas, isStale }) => {
      if (!isStale && !areas.some((area) => changed.meet(area))) return true;
      changed.add(cell);
      stale.set(placeKey(cell), cell);
      return false;
    });
  }
  return stale;
}

interface Reach {
  place: number;
  areas: Area[];
  namesOnlyCells(): boolean;
}

/** Each job on a workbook asks what the same cells read. */
const reaches = new WeakMap<WorldCell, Reach>();

function reachOf(cell: SheetCell, formula: string, sheets: readonly string[]): Reach {
  const [known, place] = [reaches.get(cell.source), placeKey(cell)];
  if (known?.place === place) return known;
  const areas = referencesInText(formula, cell, sheets).map((reference) => areaOf(reference, cell));
  let isPlain: boolean | undefined;
  const reach = { place, areas, namesOnlyCells: () => (isPlain ??= namesOnlyCells(formula)) };
  reaches.set(cell.source, reach);
  return reach;
}

/** Whether a formula's text tells which cells it reads. A defined name or a computed address does not. */
function namesOnlyCells(formula: string): boolean {
  return tokenize(formula).every(
    ({ type, value }) =>
      type !== 'range_named' &&
      type !== 'structured' &&
      !(type === 'func' && /^(?:INDIRECT|OFFSET)$/i.test(value)),
  );
}
