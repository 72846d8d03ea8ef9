import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import type { Tree } from '../../../../../verifiers/formulas/syntax.js';
import { Fault, type Outcome, sameOutcome } from '../../../../../verifiers/formulas/values.js';
import type { SheetCell, Workbook } from '../../../../../verifiers/formulas/workbook.js';
import { holds, type Place } from '../../../../model/areas.js';
import { groupBy } from '../../../../model/collections.js';
import type { Edit } from '../../../../model/job.js';
import type { Segment, WorldCell } from '../../../../model/world.js';
import { cellValueOf } from '../../../../runtime/desk/results.js';

/** What a cell is given: a formula with its text, or a typed value as a literal. */
export interface Rewrite {
  cell: SheetCell;
  tree: Tree;
  formula?: string;
}

/** Each changed result is stored with the task, so a slip that reaches further than this is not made. */
const MOST_REACHED = 600;

/** Carries changes through a workbook's formulas, so that no saved result is left to show where they were made. */
export class Carrier {
  /** By sheet and column. A formula that reads its own row is not listed for that, since it is found in the row. */
  readonly #readers = new Map<string, { top: number; bottom: number; cell: SheetCell }[]>();
  /** By sheet and row. */
  readonly #ids: string[][] = [];

  constructor(
    readonly workbook: Workbook,
    readonly segments: readonly Segment[],
  ) {
    for (const { id, row } of segments) {
      if (!row) continue;
      const ids = this.#ids[row.table] ?? [];
      this.#ids[row.table] = ids;
      ids[row.index] = id;
    }
    for (const cell of workbook.formulaCells())
      for (const { table, top, bottom, left, right } of workbook.areasReadBy(cell)) {
        if (table === cell.table && top === cell.row && bottom === cell.row) continue;
        for (let column = left; column <= Math.min(right, workbook.extent(table).column); column++) {
          const readers = this.#readers.get(`${table} ${column}`) ?? [];
          if (readers.push({ top, bottom, cell }) === 1) this.#readers.set(`${table} ${column}`, readers);
        }
      }
  }

  rowId({ table, row }: Place): string {
    return this.#ids[table]?.[row] ?? '';
  }

  /** The formulas that name a place, in the workbook's order. */
  #readersOf(place: Place): SheetCell[] {
    const [{ workbook }, { table, row }] = [this, place];
    const beside = (workbook.row(table, row)?.cells ?? [])
      .flatMap(({ column, formula }) => (formula && workbook.cell({ table, row, column })) || [])
      .filter((cell) => workbook.areasReadBy(cell).some((area) => holds(area, place)));
    const others = (this.#readers.get(`${table} ${place.column}`) ?? [])
      .filter(({ top, bottom }) => top <= row && row <= bottom)
      .map(({ cell }) => cell);
    return [...beside, ...others].sort((a, b) => a.table - b.table || a.row - b.row || a.column - b.column);
  }

  /** The new results of the rewritten cells and of all that rest on them. Nothing, if one cannot be worked out. */
  results(rewrites: readonly Rewrite[], most = MOST_REACHED): Map<SheetCell, Outcome> | undefined {
    const { workbook } = this;
    const trees = new Map<SheetCell | undefined, Tree>(rewrites.map(({ cell, tree }) => [cell, tree]));
    const reached = new Set(rewrites.map(({ cell }) => cell));
    for (const place of reached) {
      for (const cell of this.#readersOf(place)) reached.add(cell);
      if (reached.size > most) return undefined;
    }
    const calculation = new Calculation(workbook, (place) => trees.get(workbook.cell(place)));
    const results = new Map<SheetCell, Outcome>();
    for (const cell of reached) {
      if (cell.saved instanceof Fault && !trees.has(cell)) continue;
      const result = calculation.valueAt(cell);
      if (result instanceof Fault || !(trees.has(cell) || workbook.liveFormula(cell))) return undefined;
      if (trees.has(cell) || !sameOutcome(result ?? 0, cell.saved)) results.set(cell, result);
    }
    return results;
  }

  edits(rewrites: readonly Rewrite[]): Edit[] | undefined {
    const results = this.results(rewrites, Number.POSITIVE_INFINITY);
    if (!results) return undefined;
    const formulas = new Map(rewrites.map(({ cell, formula }) => [cell, formula]));
    const written = ([cell, result]: [SheetCell, Outcome]): WorldCell => {
      const { column, formula, type, value } = cell.source;
      const shown = cellValueOf(result, type === 'date');
      const plain = value !== undefined && shown.type === type ? shown.text : undefined;
      return { column, ...shown, value: plain, formula: formulas.has(cell) ? formulas.get(cell) : formula };
    };
    const document = this.segments[0]?.document ?? '';
    return [...groupBy(results, ([cell]) => this.rowId(cell))].map(([id, cells]) => ({
      op: 'change',
      document,
      id,
      cells: cells.map(written),
    }));
  }
}
