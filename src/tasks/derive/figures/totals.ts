import { wordsIn } from '../../../../verifiers/derivations/conditions.js';
import { areaOf, type Tree } from '../../../../verifiers/formulas/syntax.js';
import { type Area, placesIn, sizeOf } from '../../../model/areas.js';
import { type Figure, formulaOf } from './sheets.js';

/** Rounding this fine only removes float noise, and shows in no figure. */
const UNSEEN_PLACES = 5;

/** A formula without the parts that its values do not show: fine rounding, and guards against errors and blanks. */
export function coreOf(tree: Tree): Tree {
  if (tree.kind !== 'call') return tree;
  const [first, second, third] = tree.parts;
  const isEmpty = (part?: Tree): boolean =>
    part?.kind === 'literal' && (part.value === '' || part.value === 0);
  if (first && tree.name === 'ROUND' && second?.kind === 'literal' && Number(second.value) >= UNSEEN_PLACES)
    return coreOf(first);
  if (first && tree.name === 'IFERROR' && isEmpty(second)) return coreOf(first);
  const branch = tree.name === 'IF' && (isEmpty(second) ? third : isEmpty(third) && second);
  return branch ? coreOf(branch) : tree;
}

/** The areas that a formula adds up, if it does nothing else. */
function addedAreas(tree: Tree, figure: Figure): Area[] | undefined {
  if (tree.kind === 'reference') return [areaOf(tree, figure)];
  if (tree.kind === 'literal' || (tree.name !== '+' && tree.name !== 'SUM')) return undefined;
  const parts = tree.parts.map((part) => addedAreas(part, figure));
  return parts.every((areas) => areas !== undefined) ? parts.flat() : undefined;
}

/** The figures above it that a figure adds up, with subtotals replaced by their own. */
function leavesOf(figure: Figure, known: Map<Figure, Figure[] | undefined>): Figure[] | undefined {
  const tree = formulaOf(figure);
  const areas = tree && addedAreas(coreOf(tree), figure);
  const isAbove = (area: Area): boolean =>
    area.table === figure.table &&
    area.left === figure.column &&
    area.right === figure.column &&
    area.bottom < figure.row &&
    sizeOf(area) > 0;
  if (!areas?.every(isAbove)) return undefined;
  const read = areas.flatMap(placesIn).flatMap(({ row, column }) => figure.sheet.at(row, column) ?? []);
  return read.flatMap((other) => known.get(other) ?? [other]);
}

const HEADING_REACH = 4;

/**
 * The totals that their labels explain. Such a total adds every figure of a block once. The block begins under the
 * heading that the total names, or at the top of its column, or after the total before it.
 */
export function labelledTotals(column: readonly Figure[]): Figure[] {
  const sums = new Map<Figure, Figure[] | undefined>();
  return column.filter((figure, position) => {
    const leaves = leavesOf(figure, sums);
    sums.set(figure, leaves);
    const { sheet, row, label } = figure;
    if (!leaves?.length || !label || sheet.row(row)?.data !== false) return false;
    const top = Math.min(...leaves.map((leaf) => leaf.row));
    const start = column.findIndex((other) => other.row === top);
    const block = column.slice(start, position);
    const lines = block.filter((other) => !sums.get(other) && other.number !== 0);
    const added = leaves.filter(({ number }) => number !== 0);
    if (lines.length !== added.length || !lines.every((line) => added.includes(line))) return false;

    const above = column[start - 1];
    const isNamed = (index: number): boolean => {
      const words = wordsIn(sheet.row(index)?.cells[0]?.text ?? '');
      return words.length > 0 && words.every((word) => wordsIn(label).includes(word));
    };
    for (let index = top; index >= top - HEADING_REACH && index > (above?.row ?? -1); index--)
      if (isNamed(index)) return true;
    return !above || (sums.get(above) !== undefined && !block.some((other) => sums.get(other)));
  });
}
