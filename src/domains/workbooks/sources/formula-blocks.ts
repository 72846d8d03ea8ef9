import { areaOf, type Tree } from '../../../../verifiers/formulas/syntax.js';
import type { SheetCell, Workbook } from '../../../../verifiers/formulas/workbook.js';
import { patternOf as patternOfTree } from '../../../../verifiers/jobs/audit/oddities.js';
import { type Area, areaAt, cornerOf, meet } from '../../../model/areas.js';
import { groupBy, obtained } from '../../../model/collections.js';

/** A rectangle of cells that hold one copied formula. */
export interface FormulaBlock {
  area: Area;
  /** As it reads in the first cell. */
  formula: string;
  /** Left out if the formula cannot be worked out, or does not give the saved values. */
  tree?: Tree;
  /** Equal for twins: blocks elsewhere in the workbook with the same copied formula. */
  pattern: string;
}

/** A workbook's formulas as blocks, and which of them rest on which. */
export class FormulaBlocks {
  readonly all: readonly FormulaBlock[];
  readonly #twins: ReadonlyMap<string, FormulaBlock[]>;
  /** By sheet and column. */
  readonly #readers = new Map<string, { block: FormulaBlock; reads: Area }[]>();
  readonly #direct = new Map<FormulaBlock, Set<FormulaBlock>>();

  constructor(workbook: Workbook) {
    this.all = joinedSideways(runsDown(workbook));
    this.#twins = groupBy(this.all, ({ pattern }) => pattern);
    for (const block of this.all)
      for (const reads of areasRead(block, workbook)) {
        const right = Math.min(reads.right, workbook.extent(reads.table).column);
        for (let column = reads.left; column <= right; column++) {
          const key = `${reads.table}/${column}`;
          obtained(this.#readers, key, () => []).push({ block, reads });
        }
      }
  }

  twinsOf(block: FormulaBlock): FormulaBlock[] {
    return (this.#twins.get(block.pattern) ?? []).filter((other) => other !== block);
  }

  /** The other blocks that read any of its cells. */
  readersOf(block: FormulaBlock): ReadonlySet<FormulaBlock> {
    const known = this.#direct.get(block);
    if (known) return known;
    const found = new Set<FormulaBlock>();
    const { area } = block;
    for (let column = area.left; column <= area.right; column++)
      for (const reader of this.#readers.get(`${area.table}/${column}`) ?? [])
        if (reader.block !== block && meet(reader.reads, area)) found.add(reader.block);
    this.#direct.set(block, found);
    return found;
  }

  /** All that read these blocks, at any remove. */
  dependantsOf(blocks: Iterable<FormulaBlock>): Set<FormulaBlock> {
    const found = new Set([...blocks].flatMap((block) => [...this.readersOf(block)]));
    for (const block of found) for (const reader of this.readersOf(block)) found.add(reader);
    return found;
  }
}

function patternOf(cell: SheetCell, workbook: Workbook): string {
  const tree = workbook.parsedFormula(cell);
  return patternOfTree(tree) ?? (cell.source.formula ?? '').replace(/(?<=[A-Z])\d+/g, '');
}

function runsDown(workbook: Workbook): FormulaBlock[] {
  const runs: FormulaBlock[] = [];
  const open = new Map<number, FormulaBlock>();
  for (const cell of workbook.formulaCells()) {
    const { formula } = cell.source;
    if (formula === undefined) continue;
    const [pattern, tree] = [patternOf(cell, workbook), workbook.liveFormula(cell)];
    const above = open.get(cell.column);
    if (above?.pattern === pattern && above.area.table === cell.table && above.area.bottom === cell.row - 1) {
      above.area.bottom = cell.row;
      if (!tree) above.tree = undefined;
    } else {
      const run = { area: areaAt(cell), formula, tree, pattern };
      runs.push(run);
      open.set(cell.column, run);
    }
  }
  return runs;
}

/** Runs come in the order of their first cells, so one that continues another to the right follows it at once. */
function joinedSideways(runs: readonly FormulaBlock[]): FormulaBlock[] {
  const blocks: FormulaBlock[] = [];
  for (const run of runs) {
    const last = blocks.at(-1);
    const { table, top, bottom, left } = run.area;
    const isBeside = (area: Area): boolean =>
      area.table === table && area.top === top && area.bottom === bottom && area.right === left - 1;
    if (last?.pattern === run.pattern && isBeside(last.area)) {
      last.area.right = left;
      if (!run.tree) last.tree = undefined;
    } else blocks.push(run);
  }
  return blocks;
}

/** For each reference, all that it sweeps over from the block's first cell to its last. */
function areasRead({ area }: FormulaBlock, workbook: Workbook): Area[] {
  const first = cornerOf(area);
  const cell = workbook.cell(first);
  return ((cell && workbook.copiedFormula(cell)?.references) ?? []).map((reference) => {
    const from = areaOf(reference, first);
    const to = areaOf(reference, { ...first, row: area.bottom, column: area.right });
    return { ...from, bottom: to.bottom, right: to.right };
  });
}
