import type { Box } from '../../../model/content.js';
import { median } from '../../../model/statistics.js';
import { bottomOf, joinBoxes, middleOf, rightOf } from '../../layout/geometry.js';
import { blur, grow, type Raster, resize, within } from '../raster.js';
import type { Band } from './bands.js';
import { baselineOf } from './baseline.js';
import type { Phrase } from './phrases.js';

/** How print is set on a strip. */
export interface Setting {
  /** The height of capitals, in the strip's pixels. */
  capital: number;
  /** Widths are scaled as if capitals were this high. Tesseract's time grows with a strip's width. */
  across: number;
  /** How far the baseline is from the top. */
  baseline: number;
  /** Narrow print is widened by no more than this. */
  widening: number;
  /** Softer and darker, which closes up broken and dotted print. */
  isBold?: boolean;
}

/** Where a phrase starts and ends on a strip. */
export interface Slot {
  phrase: Phrase;
  from: number;
  to: number;
}

/** A picture of a band, as Tesseract is given it. */
export interface Strip {
  raster: Raster;
  band: Band;
  slots: Slot[];
  /** What it shows of the page, from top to bottom. */
  top: number;
  height: number;
}

/** Tesseract's models read lines of this many pixels, so it need not scale a strip again. */
const LINE_HEIGHT = 36;
// In the height of capitals.
const LETTER_WIDTH = 0.65;
const MARGIN = 0.22;
const CLOSED_GAP = 1.1;
const LETTER_GAP = 0.16;
const STOP_RADIUS = 0.085;

/**
 * Sets a band's phrases on one level baseline, with wide gaps closed up and boxed characters side by side.
 * Blank paper within a line costs Tesseract as much as print.
 */
export async function stripOf(page: Raster, band: Band, phrases: Phrase[], setting: Setting): Promise<Strip> {
  const { height, isOneLine } = band;
  const down = setting.capital / height;
  const frame = isOneLine
    ? { y: -Math.round(setting.baseline / down), height: Math.round(LINE_HEIGHT / down) }
    : grow(band.shapes.reduce(joinBoxes), Math.round(height));
  const { runs, slots, width } = closeUp(phrases, height);
  const closed = { width, height: frame.height, pixels: new Uint8Array(width * frame.height).fill(255) };
  for (const { shapes, phrase, shift } of runs) {
    const baseline = isOneLine ? baselineOf(phrase.shapes, band) : () => 0;
    const drop = (shape: Box): number => -frame.y - Math.round(baseline(middleOf(shape)));
    for (const shape of shapes) copy(page, within(page, grow(shape, 1)), closed, shift, drop(shape));
    for (const stop of faintStops(shapes, height))
      paintDot(closed, middleOf(stop) + shift, stop.y + stop.height / 2 + drop(stop), STOP_RADIUS * height);
  }
  const letters = band.shapes.filter((shape) => shape.height > height / 2);
  const wanted = (LETTER_WIDTH * height) / median(letters.map((letter) => letter.width));
  const across = (setting.across / height) * Math.min(setting.widening, Math.max(1, wanted));
  const plain = await resize(closed, {
    width: width * across,
    height: isOneLine ? LINE_HEIGHT : frame.height * down,
  });
  return {
    raster: setting.isBold ? await embolden(plain) : plain,
    band,
    slots: slots.map(({ phrase, from, to }) => ({ phrase, from: from * across, to: to * across })),
    top: frame.y,
    height: frame.height,
  };
}

/** Shapes that move across by the same number of pixels. */
interface Run {
  shapes: Box[];
  phrase: Phrase;
  shift: number;
}

function closeUp(phrases: Phrase[], height: number): { runs: Run[]; slots: Slot[]; width: number } {
  const [runs, slots]: [Run[], Slot[]] = [[], []];
  const margin = Math.ceil(MARGIN * height);
  let [x, to] = [margin, 0];
  for (const phrase of phrases) {
    const from = x;
    for (const shapes of phrase.cells?.map((cell) => [cell]) ?? [phrase.shapes]) {
      const box = shapes.reduce(joinBoxes);
      runs.push({ shapes, phrase, shift: x - box.x });
      to = x + box.width;
      x = to + Math.round(LETTER_GAP * height);
    }
    slots.push({ phrase, from, to });
    x = to + Math.round(CLOSED_GAP * height);
  }
  return { runs, slots, width: to + margin };
}

/** What falls above or below the strip is lost. */
function copy(page: Raster, box: Box, onto: Raster, across: number, down: number): void {
  for (let y = Math.max(box.y, -down); y < Math.min(bottomOf(box), onto.height - down); y++) {
    const start = y * page.width + box.x;
    onto.pixels.set(page.pixels.subarray(start, start + box.width), (y + down) * onto.width + box.x + across);
  }
}

async function embolden(raster: Raster): Promise<Raster> {
  const soft = await blur(raster, 0.5);
  return { ...soft, pixels: soft.pixels.map((shade) => Math.max(0, 255 - 1.5 * (255 - shade))) };
}

/** A till's decimal point is often so small and faint that Tesseract takes it for dirt. */
function faintStops(shapes: Box[], height: number): Box[] {
  return shapes.filter((shape, at) => {
    const [before, after] = [shapes[at - 1], shapes[at + 1]];
    if (!before || !after || Math.max(shape.width, shape.height) > 0.2 * height) return false;
    const [room, rise] = [middleOf(shape) - rightOf(before), bottomOf(before) - shape.y - shape.height / 2];
    return (
      Math.min(before.height, after.height) > 0.7 * height &&
      Math.min(room, after.x - middleOf(shape)) > 0.08 * height &&
      room < 0.6 * height &&
      rise > -0.05 * height &&
      rise < 0.2 * height
    );
  });
}

function paintDot({ pixels, width }: Raster, x: number, y: number, radius: number): void {
  for (let row = Math.floor(y - radius); row <= y + radius; row++) {
    for (let column = Math.floor(x - radius); column <= x + radius; column++) {
      if (Math.hypot(column + 0.5 - x, row + 0.5 - y) <= radius) pixels[row * width + column] = 0;
    }
  }
}
