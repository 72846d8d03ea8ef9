import { groupBy } from '../../model/collections.js';
import { quantile } from '../../model/statistics.js';
import { evenOut } from './contrast.js';
import { type Blob, findShapes } from './ink.js';
import { framesAmong } from './outlines.js';
import { blur, type Raster, scale } from './raster.js';

/** What the shapes on a page say about its text, at a small part of the cost of reading it. */
export interface Survey {
  /** Letter-sized shapes that stand beside another. */
  letters: number;
  /** The height of a capital or a digit, in pixels. */
  letterHeight: number;
  /** The clockwise turn that makes the lines level. They may then still be upside down. */
  degrees: number;
  /** The share of the page that is ink. */
  ink: number;
}

const SURVEY_PIXELS = 2_400_000;
const TILE = 48;
const SMALLEST_BOX = 16;
const MAX_SKEW = 20;
/** Lines that drift by less than this share of a letter's height harm OCR less than resampling does. */
const MIN_DRIFT = 0.5;
const MIN_LETTERS_FOR_SKEW = 20;

export async function survey(raster: Raster): Promise<Survey> {
  const factor = surveyScale(raster);
  const small = await scale(raster, factor);
  const blobs = await inkOn(small);
  const shapes = withoutRuling(blobs.filter(isLetterShaped));
  const across = inRows(shapes);
  const down = inRows(shapes.map(turnedRight));
  const isSideways = down.closeness > 1.15 * across.closeness;
  const { letters } = isSideways ? down : across;
  const letterHeight = quantile(
    letters.map((letter) => letter.height),
    0.7,
  );
  return {
    letters: letters.length,
    letterHeight: letterHeight / factor,
    degrees: (isSideways ? 90 : 0) - skewOf(letters, letterHeight),
    ink: blobs.reduce((total, blob) => total + blob.area, 0) / small.pixels.length,
  };
}

/** Shapes are found on a copy of this scale, which is enough to tell letters and costs less. */
export const surveyScale = ({ pixels }: Raster): number =>
  Math.min(1, Math.sqrt(SURVEY_PIXELS / pixels.length));

/** The blobs of a page's ink, however faint. Blurring joins the dots of faded and dot-matrix print. */
export async function inkOn(page: Raster): Promise<Blob[]> {
  return findShapes(evenOut(await blur(page, 0.7), TILE));
}

export function isLetterShaped({ width, height, area }: Blob): boolean {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return long >= 5 && short >= 2 && long <= 250 && long <= 8 * short && area >= 8;
}

/** On a form, boxes or the dashes of rules can outnumber the letters, and would be measured in their place. */
function withoutRuling(shapes: Blob[]): Blob[] {
  const boxes = framesAmong(shapes, ({ width, height }) => Math.min(width, height) >= SMALLEST_BOX);
  const dashes = shapes.filter(
    ({ width, height, area }) =>
      Math.max(width, height) >= 2 * Math.min(width, height) && area > 0.8 * width * height,
  );
  const ruling = new Set([
    ...(boxes.length > 0.1 * shapes.length ? boxes : []),
    // An l or a 1 looks the same, but is never so common.
    ...(dashes.length > 0.5 * shapes.length ? dashes : []),
  ]);
  return shapes.filter((shape) => !ruling.has(shape));
}

export function turnedRight({ x, y, width, height, area }: Blob): Blob {
  return { x: -y - height, y: x, width: height, height: width, area };
}

/** The shapes with a similar one just to their right. Letters stand closer than lines do, so this shows which way text runs. */
function inRows(shapes: Blob[]): { letters: Blob[]; closeness: number } {
  const cell = 32;
  const keyOf = (column: number, row: number): number => column * 4096 + row;
  const rowOf = (shape: Blob): number => Math.floor((shape.y + shape.height / 2) / cell);
  const grid = groupBy(shapes, (shape) => keyOf(Math.floor(shape.x / cell), rowOf(shape)));
  const letters: Blob[] = [];
  let closeness = 0;
  for (const shape of shapes) {
    const right = shape.x + shape.width;
    const reach = Math.max(shape.width, shape.height);
    let nearest = reach;
    for (let column = Math.floor((right - 2) / cell); column * cell <= right + reach; column++) {
      for (let row = rowOf(shape) - 1; row <= rowOf(shape) + 1; row++) {
        for (const other of grid.get(keyOf(column, row)) ?? []) {
          if (other !== shape && other.x >= right - 2 && areAbreast(shape, other)) {
            nearest = Math.min(nearest, Math.max(0, other.x - right));
          }
        }
      }
    }
    if (nearest < reach) letters.push(shape);
    closeness += (1 - nearest / reach) ** 2;
  }
  return { letters, closeness };
}

function areAbreast(a: Blob, b: Blob): boolean {
  const shared = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return shared >= 0.5 * Math.max(a.height, b.height);
}

/** The slope, in degrees, along which the letters' tops and feet fall into the fewest rows. */
function skewOf(letters: Blob[], letterHeight: number): number {
  if (letters.length < MIN_LETTERS_FOR_SKEW) return 0;
  const edges = letters.flatMap(({ x, y, width, height }) =>
    [y, y + height].map((edge) => ({ x: x + width / 2, y: edge })),
  );
  const extent = edges.reduce((most, { x, y }) => Math.max(most, Math.abs(x) + Math.abs(y)), 0);
  const sharpness = (degrees: number, rowHeight: number): number => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const middle = Math.ceil(extent / rowHeight) + 2;
    const rows = new Uint32Array(2 * middle + 1);
    let total = 0;
    for (const { x, y } of edges) {
      const row = middle + Math.round((y - slope * x) / rowHeight);
      const count = rows[row] ?? 0;
      total += 2 * count + (rows[row - 1] ?? 0) + (rows[row + 1] ?? 0);
      rows[row] = count + 1;
    }
    return total;
  };
  const best = (centre: number, reach: number, step: number, rowHeight: number): number => {
    let [found, most] = [centre, sharpness(centre, rowHeight)];
    for (let degrees = centre - reach; degrees <= centre + reach; degrees += step) {
      const score = sharpness(degrees, rowHeight);
      if (score > most) [found, most] = [degrees, score];
    }
    return found;
  };
  const skew = best(best(0, MAX_SKEW, 0.5, letterHeight / 4), 0.5, 0.05, Math.max(1, letterHeight / 10));
  const xs = letters.map((letter) => letter.x);
  const drift = Math.tan((skew * Math.PI) / 180) * (quantile(xs, 0.98) - quantile(xs, 0.02));
  return Math.abs(drift) < MIN_DRIFT * letterHeight ? 0 : skew;
}
