import { findShapes } from './ink.js';
import { crop, type Raster } from './raster.js';

const SAMPLE_LETTERS = 150;

export interface Sample {
  head: Raster;
  rest?: Raster;
}

/**
 * Cuts a page in two between lines, below its first few lines. A short or crowded page stays whole.
 * `even` is the page with its contrast evened out.
 */
export function sampleOf(page: Raster, even: Raster, letterHeight: number): Sample {
  const shapes = findShapes(even)
    .filter(({ height }) => height >= 0.4 * letterHeight && height <= 5 * letterHeight)
    .sort((a, b) => a.y - b.y);
  let bottom = 0;
  for (const [index, shape] of shapes.slice(0, -SAMPLE_LETTERS / 2).entries()) {
    if (index >= SAMPLE_LETTERS && shape.y - bottom >= 0.4 * letterHeight) {
      const cut = Math.round((shape.y + bottom) / 2);
      const { width, height } = page;
      return {
        head: crop(page, { x: 0, y: 0, width, height: cut }),
        rest: crop(page, { x: 0, y: cut, width, height: height - cut }),
      };
    }
    bottom = Math.max(bottom, shape.y + shape.height);
  }
  return { head: page };
}
