import type { Box } from '../../model/content.js';
import { median } from '../../model/statistics.js';
import { findBlobs, inkInRow } from './ink.js';
import { eraseOutline, outlineAt } from './outlines.js';
import { crop, grow, type Raster, scale, within } from './raster.js';

const DARK_BAND = 165;
const INK = 170;
// In letter heights.
const SHORTEST_RULE = 6;
const SHORTEST_CELL_WALL = 1.6;
const LOWEST_ROUND_END = 1.5;

/** Turns light print on a dark band, as in a table's header, into dark print on light. Works in place. */
export async function lightenBands(raster: Raster, letterHeight: number): Promise<void> {
  // At this size no rule is two pixels thick, so a band stands apart from the grid that it heads.
  const small = await scale(raster, Math.min(1, 4 / letterHeight));
  const paper = median(
    Array.from({ length: Math.ceil(small.pixels.length / 31) }, (_, at) => small.pixels[31 * at] ?? 0),
  );
  const limit = (DARK_BAND * paper) / 255;
  const marks = new Uint8Array(small.pixels.length);
  for (let at = 0; at < marks.length - small.width - 1; at++) {
    if ((small.pixels[at] ?? 255) >= limit) continue;
    const square = [at, at + 1, at + small.width, at + small.width + 1];
    if (square.every((on) => (small.pixels[on] ?? 255) < limit)) for (const on of square) marks[on] = 1;
  }
  const [across, down] = [raster.width / small.width, raster.height / small.height];
  for (const blob of findBlobs({ ...small, marks })) {
    // A heading's large bold letter is no wider than this, and fills less of its box than a panel does.
    const leastFill = blob.width < 1.5 * blob.height && blob.height < 32 ? 0.85 : 0.55;
    if (blob.height < 5 || blob.width < 16 || blob.area < leastFill * blob.width * blob.height) continue;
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
  const { pixels, width } = raster;
  const { across, down } = longStrokes(
    raster,
    SHORTEST_RULE * letterHeight,
    SHORTEST_CELL_WALL * letterHeight,
  );
  const ruled = Buffer.alloc(pixels.length);
  const paintOut = ({ start, length }: Stroke, step: number, side: number): void => {
    for (let at = start; at < start + length * step; at += step) {
      ruled[at] = ruled[at - side] = ruled[at + side] = 1;
      pixels[at] = pixels[at - side] = pixels[at + side] = 255;
    }
  };
  for (const stroke of across) paintOut(stroke, 1, width);
  for (const stroke of down) {
    const isWall = ruled[stroke.start] && ruled[stroke.start + (stroke.length - 1) * width];
    if (isWall || stroke.length > SHORTEST_RULE * letterHeight) paintOut(stroke, width, 1);
  }
  for (const { start, length } of across) {
    // A curve leaves a rule just above or below its end, beyond the row that was painted out with it.
    for (const end of [start + 1, start + length - 2]) {
      for (const side of [-2, 2]) eraseRoundEnd(raster, end + side * width, ruled, letterHeight);
    }
  }
}

/** The end of a rounded box curves from one rule to another, and would be read as a bracket two lines high. */
function eraseRoundEnd(raster: Raster, from: number, ruled: Uint8Array, letterHeight: number): void {
  const reach = SHORTEST_RULE * letterHeight;
  const end = outlineAt(raster, from, { width: reach, height: reach });
  if (!end || end.height < LOWEST_ROUND_END * letterHeight) return;
  const { width } = raster;
  const joints = end.points
    .filter((at) => ruled[at - 1] || ruled[at + 1] || ruled[at - width] || ruled[at + width])
    .map((at) => (Math.floor(at / width) - end.y) / end.height);
  if (joints.some((down) => down < 0.15) && joints.some((down) => down > 0.85)) eraseOutline(raster, end);
}

/** An unbroken run of ink, from its first pixel's index. */
interface Stroke {
  start: number;
  length: number;
}

/** Both kinds are found in one pass by rows: walking down columns is slow. */
function longStrokes(raster: Raster, wide: number, high: number): { across: Stroke[]; down: Stroke[] } {
  const { width, height } = raster;
  const [across, down]: [Stroke[], Stroke[]] = [[], []];
  // This describes the latest run of ink in each column.
  const [tops, ends] = [new Int32Array(width), new Int32Array(width)];
  const finish = (x: number): void => {
    const length = (ends[x] as number) - (tops[x] as number);
    if (length > high) down.push({ start: (tops[x] as number) * width + x, length });
  };
  for (let y = 0; y < height; y++) {
    const edges = inkInRow(raster, y, INK);
    for (let edge = 0; edge < edges.length; edge += 2) {
      const from = edges[edge] as number;
      const to = edges[edge + 1] as number;
      if (to - from > wide) across.push({ start: y * width + from, length: to - from });
      for (let x = from; x < to; x++) {
        if (ends[x] !== y) {
          finish(x);
          tops[x] = y;
        }
        ends[x] = y + 1;
      }
    }
  }
  for (let x = 0; x < width; x++) finish(x);
  return { across, down };
}
