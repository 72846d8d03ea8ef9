import { sum } from '../../../model/collections.js';
import type { Box } from '../../../model/content.js';
import { quantile } from '../../../model/statistics.js';
import { joinBoxes, middleOf } from '../../layout/geometry.js';
import type { Raster } from '../raster.js';
import { HeightIndex } from './height-index.js';

// In the page's letter heights.
const LONGEST_DASH = 0.75;
const THICKEST_DASH = 0.25;
const USUAL_GAP = 0.45;
/** Where another rule crosses, a dash or two are missing. */
const WIDEST_GAP = 1.5;
const SHORTEST_RULE = 3;
const FEWEST_DASHES = 6;

const gapBetween = (upper: Box, lower: Box): number => lower.y - upper.y - upper.height;

/** Paints out a table's upright dashed rules, which would be read as 1, i or a colon. Gives the other shapes. */
export function withoutDashedWalls(page: Raster, shapes: Box[], letterHeight: number): Box[] {
  const small = shapes.filter(({ width, height }) => Math.max(width, height) < LONGEST_DASH * letterHeight);
  const dashes = small.filter(
    ({ width, height }) => width < THICKEST_DASH * letterHeight && height > 1.3 * width,
  );
  const walls = new HeightIndex<Box>(letterHeight);
  for (const column of columnsOf(dashes, letterHeight)) {
    const box = column.reduce(joinBoxes);
    const gaps = column.slice(1).map((dash, at) => gapBetween(column[at] as Box, dash));
    const isWall =
      column.length >= FEWEST_DASHES &&
      box.height > SHORTEST_RULE * letterHeight &&
      // A column of colons has a wide gap after every other dot.
      quantile(gaps, 0.7) < USUAL_GAP * letterHeight &&
      sum(column.map(({ height }) => height)) > 0.4 * box.height;
    if (isWall) walls.add(box, box.x, box.x + box.width);
  }
  const erased = new Set(
    small.filter((shape) =>
      [...walls.near(shape.x, shape.x + shape.width)].some(
        (wall) =>
          Math.min(wall.x + wall.width - shape.x, shape.x + shape.width - wall.x) > 0 &&
          Math.max(gapBetween(wall, shape), gapBetween(shape, wall)) < USUAL_GAP * letterHeight,
      ),
    ),
  );
  for (const { x, y, width, height } of erased) {
    for (let row = y; row < y + height; row++)
      page.pixels.fill(255, row * page.width + x, row * page.width + x + width);
  }
  return shapes.filter((shape) => !erased.has(shape));
}

/** Dashes that stand one under the other, each column from the top. */
function columnsOf(dashes: Box[], letterHeight: number): Box[][] {
  const columns: Box[][] = [];
  const open = new Map<number, Box[]>();
  for (const dash of dashes.toSorted((a, b) => a.y - b.y)) {
    const x = Math.round(middleOf(dash));
    const above = [x, x - 1, x + 1]
      .map((near) => open.get(near))
      .find((column) => column && gapBetween(column.at(-1) as Box, dash) < WIDEST_GAP * letterHeight);
    const column = above ?? [];
    if (!above) columns.push(column);
    column.push(dash);
    open.set(x, column);
  }
  return columns;
}
