import type { Box } from '../../../model/content.js';
import { median } from '../../../model/statistics.js';
import { bottomOf, joinBoxes, rightOf } from '../../layout/geometry.js';
import { HeightIndex } from '../forms/height-index.js';

/** Print with blank paper above and below it. It is one line, unless lines slope or touch. */
export interface Band {
  /** From left to right. */
  shapes: Box[];
  /** The height of its capitals and digits. */
  height: number;
  isOneLine: boolean;
}

// In the page's letter heights.
const SMALLEST_LETTER = 0.5;
const SMALLEST_PRINT = 0.33;
const LARGEST_COMMA = 0.75;
const TALLEST_LETTER = 8;
/** Ascenders and descenders may reach this far into the next band. */
const OVERLAP = 0.28;
// In the height of a band's letters.
export const WIDE_GAP = 1.5;
const TALLEST_LINE = 1.8;

/** Cuts a level page's shapes into bands. Specks and dotted lines that stand apart from letters are left out. */
export function findBands(shapes: Box[], letterHeight: number): Band[] {
  const sized = withoutWalls(
    shapes.filter(({ height }) => height <= TALLEST_LETTER * letterHeight),
    letterHeight,
  );
  const first = bandsOf(sized, SMALLEST_LETTER * letterHeight, letterHeight);
  const small = bandsOf(first.rest, SMALLEST_PRINT * letterHeight, letterHeight / 2).bands.filter(
    ({ shapes, height }) => shapes.filter((shape) => shape.height > 0.6 * height).length >= 3,
  );
  return [...first.bands, ...small];
}

/** What is left of a table's upright rules is tall and thin, and unlike a heading's I it has no large letter beside it. */
function withoutWalls(shapes: Box[], letterHeight: number): Box[] {
  const isWallShaped = ({ width, height }: Box): boolean => height > 1.6 * letterHeight && height > 7 * width;
  const large = new HeightIndex<Box>(letterHeight);
  for (const shape of shapes) {
    if (shape.height > letterHeight && !isWallShaped(shape)) large.add(shape, shape.y, bottomOf(shape));
  }
  const hasNeighbour = (shape: Box): boolean =>
    [...large.near(shape.y, bottomOf(shape))].some(
      (other) =>
        other.height < 2 * shape.height &&
        Math.min(bottomOf(shape), bottomOf(other)) - Math.max(shape.y, other.y) > 0.62 * shape.height &&
        Math.max(other.x - rightOf(shape), shape.x - rightOf(other)) < shape.height,
    );
  return shapes.filter((shape) => !isWallShaped(shape) || hasNeighbour(shape));
}

/** Shapes lower than `least` join the band of the letters that they are nearest to, if there is one. */
function bandsOf(shapes: Box[], least: number, letterHeight: number): { bands: Band[]; rest: Box[] } {
  const letters = shapes.filter(({ height }) => height >= least);
  const bands = cut(letters, OVERLAP * letterHeight).filter((band) => !isPunctuation(band, letterHeight));
  const banded = new Set(bands.flatMap((band) => band.shapes));
  const byHeight = new HeightIndex<{ band: Band; box: Box }>(letterHeight);
  for (const band of bands) {
    const box = band.shapes.reduce(joinBoxes);
    byHeight.add({ band, box }, box.y - band.height, bottomOf(box) + band.height);
  }
  const rest: Box[] = [];
  for (const mark of shapes.filter((shape) => !banded.has(shape))) {
    const y = mark.y + mark.height / 2;
    let [nearest, distance]: [Band | undefined, number] = [undefined, Infinity];
    for (const { band, box } of byHeight.near(y, y)) {
      const down = Math.max(0, box.y - y, y - bottomOf(box)) / band.height;
      const across = Math.max(0, box.x - rightOf(mark), mark.x - rightOf(box)) / band.height;
      if (down < 0.35 && down + across / 10 < distance) [nearest, distance] = [band, down + across / 10];
    }
    (nearest?.shapes ?? rest).push(mark);
  }
  for (const band of bands) band.shapes.sort((a, b) => a.x - b.x);
  return { bands, rest };
}

/** Large commas hang so far below their line that they seem to be a band of small letters, each standing alone. */
function isPunctuation({ shapes, height }: Band, letterHeight: number): boolean {
  return (
    height < LARGEST_COMMA * letterHeight &&
    clusters(shapes, (shape) => [shape.x, rightOf(shape) + height]).length === shapes.length
  );
}

/** Blocks that stand side by side, with their lines out of step, are cut apart and get bands of their own. */
function cut(letters: Box[], overlap: number): Band[] {
  const trim = (shape: Box): number => Math.min(overlap, 0.4 * shape.height);
  return clusters(letters, (shape) => [shape.y + trim(shape), bottomOf(shape) - trim(shape)]).flatMap(
    (shapes) => {
      const height = capitalHeightOf(shapes);
      const isOneLine = shapes.reduce(joinBoxes).height <= TALLEST_LINE * height;
      const blocks = isOneLine
        ? []
        : clusters(shapes, (shape) => [shape.x, rightOf(shape) + WIDE_GAP * height]);
      return blocks.length > 1
        ? blocks.flatMap((block) => cut(block, overlap))
        : { shapes, height, isOneLine };
    },
  );
}

/** Most letters of running text are small ones, and a logo or a bracket is no guide. */
function capitalHeightOf(letters: Box[]): number {
  const heights = letters.map(({ height }) => height).sort((a, b) => b - a);
  const tallest = 1.65 * median(heights);
  const likely = heights.filter((height) => height <= tallest);
  // Brackets and strokes reach below the baseline too, so the tallest few count only with those near to them.
  const high = likely[Math.floor(likely.length / 10)] ?? 0;
  return median(likely.filter((height) => height >= 0.85 * high));
}

/** Groups the shapes whose spans overlap, in the order of the spans. */
export function clusters<T>(shapes: T[], spanOf: (shape: T) => [from: number, to: number]): T[][] {
  const groups: T[][] = [];
  let end = -Infinity;
  const spans = shapes.map((shape) => ({ shape, span: spanOf(shape) })).sort((a, b) => a.span[0] - b.span[0]);
  for (const { shape, span } of spans) {
    if (span[0] > end) groups.push([]);
    groups.at(-1)?.push(shape);
    end = Math.max(end, span[1]);
  }
  return groups;
}
