import type { Place } from '../../../src/model/areas.js';
import { groupBy, perObject } from '../../../src/model/collections.js';
import { areaOf, nodesOf, referencesIn, type Tree } from '../../formulas/syntax.js';
import type { Workbook } from '../../formulas/workbook.js';

const asJson = perObject((tree: Tree) => JSON.stringify(tree));

/** Equal for a formula and its copies. */
export function patternOf(tree: Tree | undefined): string | undefined {
  return tree && asJson(tree);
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
  return referencesIn(tree).some((node) => {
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

type FormulaAt = (place: Place) => Tree | undefined;

/** Lines up to so many rows or columns away are parallel to a cell's own. */
const REACH = 8;

interface Placed {
  tree: Tree;
  place: Place;
}

function formulasAlong(from: Place, step: Step, formulaAt: FormulaAt): Placed[] {
  const found: Placed[] = [];
  for (let times = -REACH; times <= REACH; times++) {
    const place = moved(from, step, times);
    const tree = place.row >= 0 && place.column >= 0 && formulaAt(place);
    if (tree) found.push({ tree, place });
  }
  return found;
}

/** A formula's operations, in the order of its nodes, with each of its operands as `operand` gives it. */
function formOf(tree: Tree, operand: (node: Tree) => unknown): string {
  return JSON.stringify(
    nodesOf(tree).map((node) => ('parts' in node ? [node.name, node.parts.length] : operand(node))),
  );
}

const operationsOf = perObject((tree: Tree) => formOf(tree, ({ kind }) => kind));

/** What a formula reads, counted from its own cell. Unlike its pattern, this does not depend on dollar signs. */
function readingOf({ tree, place }: Placed): string {
  return formOf(tree, (node) => {
    if (node.kind !== 'reference') return node;
    const { table, top, left, bottom, right } = areaOf(node, place);
    return [table, top - place.row, bottom - place.row, left - place.column, right - place.column];
  });
}

/** Whether as many parallel lines do the same operations on other operands, as where a slip was filled along. */
export function departsFromParallels(place: Place, formulaAt: FormulaAt): boolean {
  const own = formulaAt(place);
  if (!own) return false;
  return STEPS.some((step) => {
    const alike = formulasAlong(place, step, formulaAt).filter(
      ({ tree }) => tree === own || operationsOf(tree) === operationsOf(own),
    );
    const others = alike.filter(({ tree }) => tree !== own && patternOf(tree) !== patternOf(own));
    if (others.length < 2) return false;
    const reading = readingOf({ tree: own, place });
    const rivals = others.filter((other) => readingOf(other) !== reading);
    return [
      ...groupBy(rivals, readingOf).values(),
      ...groupBy(rivals, ({ tree }) => patternOf(tree)).values(),
    ].some(({ length }) => length >= Math.max(2, alike.length - rivals.length));
  });
}

/** Whether `written` works as two parallel cells do, or as the same cell of another sheet. */
function followsParallels(place: Place, written: Tree, workbook: Workbook, formulaAt: FormulaAt): boolean {
  const wanted = readingOf({ tree: written, place });
  const fitsHere = (tree: Tree | undefined): boolean => !!tree && readingOf({ tree, place }) === wanted;
  const agrees = (other: Placed): boolean => fitsHere(other.tree) || readingOf(other) === wanted;
  return (
    STEPS.some((step) => formulasAlong(place, step, formulaAt).filter(agrees).length >= 2) ||
    workbook.sheets.some((_, table) => fitsHere(formulaAt({ ...place, table })))
  );
}

/**
 * Whether a careful person could take a cell of the estate's own for a slip, and write `written` there. That is so of
 * a formula that is not one of three copies in a line, stops short, departs from its parallel lines or is made to
 * follow them, and of a value where its row or its column has the formula that is written.
 */
export function isOddity(
  place: Place,
  written: Tree | undefined,
  workbook: Workbook,
  formulaAt: FormulaAt,
): boolean {
  const own = formulaAt(place);
  if (written && followsParallels(place, written, workbook, formulaAt)) return true;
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
    return (
      !isCopied ||
      isInterruption ||
      stopsShort(own, place, workbook) ||
      departsFromParallels(place, formulaAt)
    );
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
