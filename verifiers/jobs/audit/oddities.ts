import type { Place } from '../../../src/model/areas.js';
import { areaOf, nodesOf, type Tree } from '../../formulas/syntax.js';
import type { Workbook } from '../../formulas/workbook.js';

const patterns = new WeakMap<Tree, string>();

/** Equal for a formula and its copies. */
export function patternOf(tree: Tree | undefined): string | undefined {
  if (tree && !patterns.has(tree)) patterns.set(tree, JSON.stringify(tree));
  return tree && patterns.get(tree);
}

export type Step = readonly [down: number, across: number];
export const STEPS: readonly Step[] = [
  [0, 1],
  [1, 0],
];

export function moved({ table, row, column }: Place, [down, across]: Step, times: number): Place {
  return { table, row: row + down * times, column: column + across * times };
}

/** Whether a range in a formula stops just short of a number, as a total does that leaves out a line. */
export function stopsShort(tree: Tree, place: Place, workbook: Workbook): boolean {
  return nodesOf(tree).some((node) => {
    if (node.kind !== 'reference') return false;
    const { table, top, left, bottom, right } = areaOf(node, place);
    if ((top === bottom) === (left === right)) return false;
    const step: Step = top === bottom ? [0, 1] : [1, 0];
    const beyond = [
      moved({ table, row: top, column: left }, step, -1),
      moved({ table, row: bottom, column: right }, step, 1),
    ];
    return beyond.some((other) => {
      const cell = workbook.cell(other);
      return cell !== workbook.cell(place) && cell?.source.type === 'number' && cell.saved !== 0;
    });
  });
}

/**
 * Whether a careful person could take a cell of the estate's own for a slip, and write `written` there. That is so of
 * a formula that is not one of three copies in a line or that stops short, and of a value where its row or its column
 * has the formula that is written.
 */
export function isOddity(
  place: Place,
  written: Tree | undefined,
  workbook: Workbook,
  formulaAt: (place: Place) => Tree | undefined,
): boolean {
  const own = formulaAt(place);
  const has = (tree: Tree, other: Place): boolean => patternOf(formulaAt(other)) === patternOf(tree);
  if (own) {
    const isCopied = STEPS.some((step) =>
      [
        [-2, -1],
        [-1, 1],
        [1, 2],
      ].some((pair) => pair.every((times) => has(own, moved(place, step, times)))),
    );
    const isInterruption = STEPS.some((step) => {
      const before = formulaAt(moved(place, step, -1));
      return before && !has(before, place) && has(before, moved(place, step, 1));
    });
    return !isCopied || isInterruption || stopsShort(own, place, workbook);
  }
  const cell = workbook.cell(place)?.source;
  if (cell?.formula !== undefined || cell?.type === 'error') return true;
  if (!written) return false;
  const last = workbook.extent(place.table);
  return (
    Array.from({ length: last.row + 1 }).some((_, row) => has(written, { ...place, row })) ||
    Array.from({ length: last.column + 1 }).some((_, column) => has(written, { ...place, column }))
  );
}
