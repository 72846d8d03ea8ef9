import type { Box } from '../../model/content.js';
import { median } from '../layout/geometry.js';
import { findBlobs } from './ink.js';
import { crop, grow, type Raster, scale, within } from './raster.js';

const DARK_BAND = 165;
const INK = 170;
// In letter heights.
const SHORTEST_RULE = 6;
const SHORTEST_CELL_WALL = 1.6;

/** Turns light print on a dark band, as in a table's header, into dark print on light. Works in place. */
export async function lightenBands(raster: Raster, letterHeight: number): Promise<void> {
  // At this size no rule is two pixels thick, so a band stands apart from the grid that it heads.
  const small = await scale(raster, Math.min(1, 4 / letterHeight));
  const paper = median([...small.pixels.filter((_, at) => at % 31 === 0)]);
  const limit = (DARK_BAND * paper) / 255;
  const marks = new Uint8Array(small.pixels.length);
  for (let at = 0; at < marks.length - small.width - 1; at++) {
    if ((small.pixels[at] ?? 255) >= limit) continue;
    const square = [at, at + 1, at + small.width, at + small.width + 1];
    if (square.every((on) => (small.pixels[on] ?? 255) < limit)) for (const on of square) marks[on] = 1;
  }
  const [across, down] = [raster.width / small.width, raster.height / small.height];
  for (const blob of findBlobs({ ...small, marks })) {
    if (blob.height < 5 || blob.width < 16 || blob.area < 0.55 * blob.width * blob.height) continue;
    const box = {
      x: blob.x * across,
      y: blob.y * down,
      width: blob.width * across,
      height: blob.height * down,
    };
    const inside = crop(raster, grow(box, -across)).pixels.toSorted();
    const [darkest = 0, ground = 0, lightest = 0] = [0.01, 0.5, 0.99].map(
      (share) => inside[Math.floor(share * inside.length)],
    );
    if (lightest - ground > Math.max(60, ground - darkest)) invert(raster, box, across, ground, paper);
  }
}

function invert(raster: Raster, box: Box, margin: number, ground: number, paper: number): void {
  const outer = within(raster, grow(box, margin));
  const inner = within(raster, grow(box, -margin / 2));
  for (let y = outer.y; y < outer.y + outer.height; y++) {
    for (let x = outer.x; x < outer.x + outer.width; x++) {
      const at = y * raster.width + x;
      const isInside =
        x >= inner.x && x < inner.x + inner.width && y >= inner.y && y < inner.y + inner.height;
      const ink = isInside ? Math.max(0, (raster.pixels[at] ?? 0) - ground) / (255 - ground) : 0;
      raster.pixels[at] = paper * (1 - ink);
    }
  }
}

/** Paints out a level page's rules and boxes, which OCR reads as letters or joins to them. Works in place. */
export function eraseRules(raster: Raster, letterHeight: number): void {
  const { pixels, width, height } = raster;
  const ruled = new Uint8Array(pixels.length);
  const scan = (first: number, step: number, count: number, side: number): void => {
    let length = 0;
    for (let index = 0, at = first; index <= count; index++, at += step) {
      if (index < count && (pixels[at] as number) < INK) length++;
      else if (length > 0) {
        const start = at - length * step;
        const isWall =
          step > 1 && length > SHORTEST_CELL_WALL * letterHeight && ruled[start] && ruled[at - step];
        if (isWall || length > SHORTEST_RULE * letterHeight) {
          for (let on = start; on < at; on += step) ruled[on] = ruled[on - side] = ruled[on + side] = 1;
        }
        length = 0;
      }
    }
  };
  const { across, down } = inkCounts(raster);
  for (const [y, ink] of across.entries()) {
    if (ink > SHORTEST_RULE * letterHeight) scan(y * width, 1, width, width);
  }
  for (const [x, run] of down.entries()) {
    if (run > SHORTEST_CELL_WALL * letterHeight) scan(x, width, height, 1);
  }
  for (let at = ruled.indexOf(1); at >= 0; at = ruled.indexOf(1, at + 1)) pixels[at] = 255;
}

/** Each row's ink and each column's longest run of it, in one pass by rows: walking down columns is slow. */
function inkCounts({ pixels, width, height }: Raster): { across: Uint32Array; down: Uint32Array } {
  const [across, down] = [new Uint32Array(height), new Uint32Array(width)];
  const [runs, nextRows] = [new Uint32Array(width), new Uint32Array(width)];
  for (let y = 0; y < height; y++) {
    let ink = 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if ((pixels[at] as number) >= INK) continue;
      const run = nextRows[x] === y ? (runs[x] as number) + 1 : 1;
      runs[x] = run;
      nextRows[x] = y + 1;
      if (run > (down[x] as number)) down[x] = run;
      ink++;
    }
    across[y] = ink;
  }
  return { across, down };
}
