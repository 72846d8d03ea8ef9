import { evenOut } from './contrast.js';
import { findBlobs, findInk } from './ink.js';
import { crop, type Raster } from './raster.js';

const SAMPLE_LETTERS = 150;

/** Cuts a page in two between lines, below its first few lines. A short or crowded page stays whole. */
export async function sampleOf(page: Raster, letterHeight: number): Promise<{ head: Raster; rest?: Raster }> {
  const shapes = findBlobs(findInk(await evenOut(page, 2 * letterHeight)))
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
