import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import { areaOf, nodesOf, referencesInText, type Tree } from '../../../../../verifiers/formulas/syntax.js';
import { Fault, type Outcome, sameOutcome } from '../../../../../verifiers/formulas/values.js';
import type { SheetCell, Workbook } from '../../../../../verifiers/formulas/workbook.js';
import type { Place } from '../../../../model/areas.js';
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
  readonly #readers: Map<string, { top: number; bottom: number; cell: SheetCell }[]>;
  readonly #ids: Map<string, string>;

  constructor(
    readonly workbook: Workbook,
    readonly segments: readonly Segment[],
  ) {
    this.#ids = new Map(segments.map(({ id, row }) => [`${row?.table} ${row?.index}`, id]));
    const reads = [...workbook.cells()].flatMap((cell) => {
      const { formula } = cell.source;
      if (formula === undefined) return [];
      const tree = workbook.parsedFormula(cell);
      const references = tree
        ? nodesOf(tree).filter((node) => node.kind === 'reference')
        : referencesInText(formula, cell, workbook.sheets);
      return references.flatMap((reference) => {
        const { table, top, bottom, left, right } = areaOf(reference, cell);
        const length = Math.min(right, workbook.extent(table).column) - left + 1;
        return Array.from({ length }, (_, at) => ({ key: `${table} ${left + at}`, top, bottom, cell }));
      });
    });
    this.#readers = groupBy(reads, ({ key }) => key);
  }

  rowId({ table, row }: Place): string {
    return this.#ids.get(`${table} ${row}`) ?? '';
  }

  /** The new results of the rewritten cells and of all that rest on them. Nothing, if one cannot be worked out. */
  results(rewrites: readonly Rewrite[], most = MOST_REACHED): Map<SheetCell, Outcome> | undefined {
    const { workbook } = this;
    const trees = new Map<SheetCell | undefined, Tree>(rewrites.map(({ cell, tree }) => [cell, tree]));
    const reached = new Set(rewrites.map(({ cell }) => cell));
    for (const { table, row, column } of reached) {
      for (const { top, bottom, cell } of this.#readers.get(`${table} ${column}`) ?? [])
        if (top <= row && row <= bottom) reached.add(cell);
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
