import { sum } from '../../../model/collections.js';
import type { Box } from '../../../model/content.js';
import type { Raster } from '../raster.js';
import { wordsOfComb } from './combs.js';
import type { Course, Piece } from './course.js';
import { LINE_HEIGHT, type Pixels } from './network.js';

/** How a line is set before the network, in the network's pixels. */
export interface Setting {
  capital: number;
  baseline: number;
  /** The side of the square that a pixel is the mean of. */
  softness: number;
  /** Ink is multiplied by this. */
  weight: number;
}

export interface Strip {
  pixels: Pixels;
  /** For each column, where it is across the page. */
  xs: number[];
}

// In the network's pixels.
/** Widths are scaled as if capitals were this high in every setting, so that a line's readings keep in step. */
const WIDTH_SCALE = 23;
/** Narrow print is widened towards letters of this width, but by no more than `MOST_WIDENING`. */
const LETTER_WIDTH = 15;
const MOST_WIDENING = 1.25;
const MARGIN = 4;
const CLOSED_GAP = 24;
const LETTER_GAP = 2;
const STOP_RADIUS = 1.8;
const LARGEST_WEAK_STOP = 4.5;

/** The line at the network's size, level, with its wide gaps closed up: blank paper costs as much as print. */
export function stripOf(page: Raster, { pieces, height, letterWidth }: Course, setting: Setting): Strip {
  const down = height / setting.capital;
  const natural = height / WIDTH_SCALE;
  const across = Math.max(natural / MOST_WIDENING, Math.min(natural, letterWidth / LETTER_WIDTH));
  const cuts = pieces.flatMap(cutsOf);
  const widths = cuts.map(({ left, right }) => Math.ceil((right - left) / across) + 2);
  const total = sum(widths) + sum(cuts.slice(1).map(({ gap }) => gap)) + 2 * MARGIN;
  const pixels = new Float32Array(total * LINE_HEIGHT).fill(1);
  const xs: number[] = [];
  for (const [index, piece] of cuts.entries()) {
    const width = widths[index] as number;
    const next = cuts[index + 1];
    const [before, after] = [index === 0 ? MARGIN : piece.gap / 2, next ? next.gap / 2 : MARGIN];
    const start = xs.length + before;
    for (let column = -before; column < width + after; column++) {
      const x = piece.left + (column - 0.5) * across;
      if (column >= 0 && column < width) {
        const top = piece.level + piece.slope * x - setting.baseline * down;
        const into = pixels.subarray(xs.length * LINE_HEIGHT);
        sampleColumn(page, { x, y: top, width: across, height: down }, setting, into);
      }
      xs.push(x);
    }
    const frame = (shape: Box): Box => ({
      x: (shape.x - piece.left) / across + 1,
      y: (shape.y - piece.level - piece.slope * shape.x) / down + setting.baseline,
      width: shape.width / across,
      height: shape.height / down,
    });
    const part = pixels.subarray(start * LINE_HEIGHT, (start + width) * LINE_HEIGHT);
    strengthenStops(part, piece.shapes.map(frame), setting);
  }
  return { pixels, xs };
}

/** A comb's characters are set side by side, as the network knows them. `gap` is the room before each cut. */
function cutsOf(piece: Piece): (Piece & { gap: number })[] {
  if (!piece.comb) return [{ ...piece, gap: CLOSED_GAP }];
  return wordsOfComb(piece.comb).flatMap((cells) =>
    cells.map(({ x, width }, at) => ({
      ...piece,
      shapes: [],
      left: x,
      right: x + width,
      gap: at === 0 ? CLOSED_GAP : LETTER_GAP,
    })),
  );
}

/** Each pixel is the mean of the page around it. `first` is the top one's size, and the middle of its top edge. */
function sampleColumn(page: Raster, first: Box, setting: Setting, into: Pixels): void {
  const { x, y: top, width: across, height: down } = first;
  const { pixels, width, height } = page;
  const [wide, high] = [Math.max(1, across * setting.softness), Math.max(1, down * setting.softness)];
  const [left, right] = [Math.max(0, x - wide / 2), Math.min(width, x + wide / 2)];
  for (let row = 0; row < LINE_HEIGHT; row++) {
    const middle = top + (row + 0.5) * down;
    const upper = Math.max(0, middle - high / 2);
    const lower = Math.min(height, middle + high / 2);
    let ink = 0;
    for (let y = Math.floor(upper); y < lower; y++) {
      const share = Math.min(y + 1, lower) - Math.max(y, upper);
      for (let at = Math.floor(left); at < right; at++) {
        const shade = pixels[y * width + at] as number;
        if (shade < 255) ink += (255 - shade) * share * (Math.min(at + 1, right) - Math.max(at, left));
      }
    }
    into[row] = Math.max(-1, 1 - (2 * setting.weight * ink) / (255 * wide * high));
  }
}

/** A till's decimal point is often so small and faint that the network takes it for dirt. */
function strengthenStops(pixels: Pixels, shapes: Box[], { baseline }: Setting): void {
  let right = -Infinity;
  for (const [index, shape] of shapes.entries()) {
    const [x, y] = [shape.x + shape.width / 2, shape.y + shape.height / 2];
    const next = shapes[index + 1];
    const isAlone = x - right > 2 && x - right < 14 && next !== undefined && next.x - x > 2;
    right = Math.max(right, shape.x + shape.width);
    if (
      !isAlone ||
      Math.max(shape.width, shape.height) > LARGEST_WEAK_STOP ||
      y < baseline - 4 ||
      y > baseline + 1
    )
      continue;
    for (let column = Math.floor(x - 2); column <= x + 2; column++) {
      for (let row = Math.floor(y - 3); row <= y + 2; row++) {
        const [dx, dy, at] = [column + 0.5 - x, row + 0.5 - y, column * LINE_HEIGHT + row];
        const shade = Math.max(-1, 2 * (Math.sqrt(dx * dx + dy * dy) - STOP_RADIUS));
        pixels[at] = Math.min(pixels[at] as number, shade);
      }
    }
  }
}
