import type { Box } from '../../model/content.js';
import type { PageReading } from '../layout/doubts.js';
import { mapBox, type Size, scaleBox, turnedFrame } from '../layout/geometry.js';
import type { PlacedPage, PlacedWord } from '../layout/placed.js';
import { erase, type Raster } from '../ocr/raster.js';
import type { Scan } from '../ocr/scanner.js';
import type { Run } from './runs.js';
import { placeRuns, type TypedPage } from './words.js';

export const wordsOf = (page: PlacedPage): PlacedWord[] => page.layers.flat();

/** Paints the boxes out of a drawn page, so that OCR does not read what is in them. Works in place. */
export function without(raster: Raster, boxes: Box[], shown: Size): Raster {
  for (const box of boxes) erase(raster, scaleBox(box, raster.width / shown.width));
  return raster;
}

/** The boxes of the runs' words on the page as shown, before it is turned upright. */
export function boxesOf(runs: Run[], shown: Size): Box[] {
  const typed = placeRuns(runs, shown);
  return reframe(typed, -typed.degrees, shown).flatMap((words) => words.map(({ box }) => box));
}

/** The words as they lie once their page is turned clockwise and centred on the target. */
export function reframe(typed: PlacedPage, degrees: number, target: Size): PlacedWord[][] {
  const frame = turnedFrame(typed, degrees);
  const [dx, dy] = [(target.width - frame.width) / 2, (target.height - frame.height) / 2];
  return typed.layers.map((layer) =>
    layer.map((word) => {
      const box = mapBox(word.box, frame.point);
      return { ...word, box: { ...box, x: box.x + dx, y: box.y + dy } };
    }),
  );
}

/** Typed words join the scan's lines if they run the same way, and follow them if not. */
export function combine(scan: Scan, typed: TypedPage): PageReading {
  const degrees = scan.degrees - typed.degrees;
  const [body = [], ...others] = reframe(typed, degrees, scan.page);
  const isLevel = Math.cos((degrees * Math.PI) / 180) > 0.99;
  const level = body.map(({ box, ...word }) => ({
    ...word,
    box,
    left: box.x,
    right: box.x + box.width,
    baseline: box.y + box.height / 2 + 0.3 * word.size,
  }));
  const scanned = wordsOf(scan.page);
  const layers = isLevel ? [[...scanned, ...level], ...others] : [scanned, body, ...others];
  return { page: { ...scan.page, layers }, doubt: scan.doubt };
}
