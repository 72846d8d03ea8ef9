import { groupBy } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import type { Blob } from './ink.js';
import type { Raster } from './raster.js';

/** A connected line of ink, with the index of each of its pixels. */
export interface Outline extends Box {
  points: number[];
}

/** Light enough to take in a line's soft edge. */
const INK = 200;
/** The share of its box that a frame's line covers at most. */
const MOST_INK = 0.4;
const CELL = 32;

/** The shapes that stand around a letter. A form's empty boxes are known by the size of its filled ones. */
export function framesAmong(shapes: Blob[], isFrameSized: (shape: Box) => boolean): Blob[] {
  const hollow = shapes.filter(
    (shape) => isFrameSized(shape) && shape.area < MOST_INK * shape.width * shape.height,
  );
  if (hollow.length === 0) return [];
  const keyOf = (x: number, y: number): number => Math.floor(x / CELL) * 4096 + Math.floor(y / CELL);
  const grid = groupBy(shapes, ({ x, y }) => keyOf(x, y));
  const isFilled = (frame: Box): boolean => {
    for (let x = frame.x; x < frame.x + frame.width + CELL; x += CELL) {
      for (let y = frame.y; y < frame.y + frame.height + CELL; y += CELL) {
        if (grid.get(keyOf(x, y))?.some((letter) => holds(frame, letter))) return true;
      }
    }
    return false;
  };
  const sizes = new Set(
    hollow
      .filter(isFilled)
      .flatMap(({ width, height }) =>
        [-1, 0, 1].flatMap((wider) => [-1, 0, 1].map((higher) => `${width + wider} ${height + higher}`)),
      ),
  );
  return hollow.filter(({ width, height }) => sizes.has(`${width} ${height}`));
}

function holds(frame: Box, letter: Box): boolean {
  return (
    letter.height > 0.25 * frame.height &&
    Math.min(letter.x - frame.x, frame.x + frame.width - letter.x - letter.width) > 2 &&
    Math.min(letter.y - frame.y, frame.y + frame.height - letter.y - letter.height) > 2
  );
}

/**
 * The ink that is joined to a pixel, if it is a box, a ring or one end of either: at half its height it has
 * ink only at its sides, so no letter hangs on it. Gives up on one that reaches further than `reach` from the pixel.
 */
export function outlineAt(
  { pixels, width }: Raster,
  start: number,
  reach: { width: number; height: number },
): Outline | undefined {
  if ((pixels[start] ?? 255) >= INK) return undefined;
  const [startX, startY] = [start % width, Math.floor(start / width)];
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const found = new Set([start]);
  let [left, right, top, bottom] = [startX, startX, startY, startY];
  for (const at of found) {
    const x = at % width;
    const y = (at - x) / width;
    if (Math.abs(x - startX) > reach.width || Math.abs(y - startY) > reach.height) return undefined;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
    for (const step of around) if ((pixels[at + step] ?? 255) < INK) found.add(at + step);
  }
  const [points, height] = [[...found], bottom - top + 1];
  const isInside = (at: number): boolean =>
    Math.abs(Math.floor(at / width) - (top + bottom) / 2) < height / 6 &&
    Math.min((at % width) - left, right - (at % width)) > height / 5;
  return points.some(isInside) ? undefined : { x: left, y: top, width: right - left + 1, height, points };
}

/** Paints the outline white on the given page, together with the faint edge around it. */
export function eraseOutline({ pixels, width }: Raster, { points }: Outline): void {
  for (const at of points)
    pixels[at] = pixels[at - 1] = pixels[at + 1] = pixels[at - width] = pixels[at + width] = 255;
}
