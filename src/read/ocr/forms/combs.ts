import type { Box } from '../../../model/content.js';
import { median, quantile } from '../../../model/statistics.js';
import { joinBoxes, middleOf } from '../../layout/geometry.js';

/** Characters that stand one to a box on a form. The boxes are painted out by now, so the spacing must tell. */
export interface Comb {
  cells: Box[];
  /** From the middle of one box to that of the next. */
  pitch: number;
}

// In the height of capitals.
/** A typewriter's letters, and figures with spaces between them, stand closer than this. */
const LEAST_PITCH = 1.22;
/** Further apart, they are a table's columns. */
const MOST_PITCH = 2.6;
const WIDEST_LETTER = 1.45;
const LEAST_GAP = 0.25;
// The next values are shares of the distance from one box to the next.
/** A till's double-width print fills more of its pitch than this. */
const FULLEST = 0.72;
const UNEVEN = 0.2;
const GROUP_STEP = 1.3;
const EMPTY_BOX_STEP = 2.25;
const FEWEST_LETTERS = 3;

const stepsOf = (cells: Box[]): number[] =>
  cells.slice(1).map((cell, at) => middleOf(cell) - middleOf(cells[at] as Box));
const pitchOf = (cells: Box[]): number => quantile(stepsOf(cells), 0.3);

/** `shapes` are a row's, from left to right. */
export function findCombs(shapes: Box[], height: number): Comb[] {
  return loneRuns(cellsOf(shapes), height)
    .filter((run) => run.length >= FEWEST_LETTERS)
    .flatMap((run) => splitAtSteps(run, EMPTY_BOX_STEP * pitchOf(run)))
    .map((cells) => ({ cells, pitch: pitchOf(cells) }))
    .filter((comb) => isEven(comb, height));
}

/** An empty box, or a gap between groups of boxes, is a space. */
export function wordsOfComb({ cells, pitch }: Comb): Box[][] {
  return splitAtSteps(cells, GROUP_STEP * pitch);
}

/** Joins an accent and its letter into one character. */
function cellsOf(shapes: Box[]): Box[] {
  const cells: Box[] = [];
  for (const shape of shapes) {
    const last = cells.at(-1);
    if (last && shape.x <= last.x + last.width) cells[cells.length - 1] = joinBoxes(last, shape);
    else cells.push(shape);
  }
  return cells;
}

/** Of characters that have room on both sides. */
function loneRuns(cells: Box[], height: number): Box[][] {
  const isApart = (a?: Box, b?: Box): boolean =>
    !a || !b || (b.x - a.x - a.width >= LEAST_GAP * height && middleOf(b) - middleOf(a) >= height);
  const runs: Box[][] = [[]];
  for (const [at, cell] of cells.entries()) {
    const isLone = isApart(cells[at - 1], cell) && isApart(cell, cells[at + 1]);
    if (isLone && cell.width <= WIDEST_LETTER * height) runs.at(-1)?.push(cell);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs;
}

function splitAtSteps(cells: Box[], longest: number): Box[][] {
  const parts = [cells.slice(0, 1)];
  for (const [at, step] of stepsOf(cells).entries()) {
    if (step > longest) parts.push([]);
    parts.at(-1)?.push(cells[at + 1] as Box);
  }
  return parts;
}

function isEven({ cells, pitch }: Comb, height: number): boolean {
  const widths = cells.map(({ width }) => width);
  const even = stepsOf(cells).filter((step) => Math.abs(step - pitch) <= UNEVEN * pitch);
  return (
    cells.filter((cell) => cell.height > 0.6 * height).length >= FEWEST_LETTERS &&
    pitch >= LEAST_PITCH * height &&
    pitch <= MOST_PITCH * height &&
    even.length >= Math.max(2, (cells.length - 1) / 2) &&
    (cells.length > FEWEST_LETTERS ? median(widths) : Math.max(...widths)) <= FULLEST * pitch
  );
}
