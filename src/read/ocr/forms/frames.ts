import type { Box } from '../../../model/content.js';
import { type Blob, findShapes } from '../ink.js';
import { eraseOutline, framesAmong, outlineAt } from '../outlines.js';
import type { Raster } from '../raster.js';

/** Light enough to take in a faint decimal point. */
const FAINT_INK = 200;
// In the page's letter heights.
const LOWEST_FRAME = 1.4;
const HIGHEST_FRAME = 8;

/**
 * A page's shapes, without the boxes and rings around words, which are too small to have been taken for rules
 * and would be read as a line of their own. They are painted out of the page too.
 */
export function unframedShapes(page: Raster, letterHeight: number): Box[] {
  const shapes = findShapes(page, FAINT_INK);
  const isFrameSized = ({ width, height }: Box): boolean =>
    width > letterHeight && height > LOWEST_FRAME * letterHeight && height < HIGHEST_FRAME * letterHeight;
  const erased = new Set<Blob>();
  for (const frame of framesAmong(shapes, isFrameSized)) if (erase(page, frame)) erased.add(frame);
  return shapes.filter((shape) => !erased.has(shape));
}

function erase(page: Raster, frame: Blob): boolean {
  const corner = frame.y * page.width + frame.x;
  const first = page.pixels.subarray(corner, corner + frame.width).findIndex((shade) => shade < FAINT_INK);
  const outline = outlineAt(page, corner + first, frame);
  if (outline?.points.length !== frame.area) return false;
  eraseOutline(page, outline);
  return true;
}
