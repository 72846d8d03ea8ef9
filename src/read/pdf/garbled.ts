import type { Box } from '../../model/content.js';
import type { PageReading } from '../layout/doubts.js';
import { joinBoxes, type Size, scaleBox } from '../layout/geometry.js';
import { liftPrint, withMargin } from '../ocr/print.js';
import type { Raster } from '../ocr/raster.js';
import type { Scan, Scanner } from '../ocr/scanner.js';
import { bySoundness, isUnmapped, LEGIBLE, legibility } from './legibility.js';
import { boxesOf, combine, without, wordsOf } from './overlay.js';
import { insets } from './page-pictures.js';
import type { Run } from './runs.js';
import type { SeenPage } from './seen.js';
import { placeRuns, type TypedPage } from './words.js';

export function isGarbled(typed: TypedPage): boolean {
  const words = wordsOf(typed);
  // One font without a character map makes a page garbled, since it may be the font of the totals.
  return legibility(words) < LEGIBLE || words.filter(isUnmapped).length >= 3;
}

/** Reads the garbled phrases from the drawn page by OCR, and keeps the others as they were typed. */
export async function readGarbled(
  typed: TypedPage,
  { drawing, runs, added }: SeenPage,
  drawn: Raster,
  scanner: Scanner,
): Promise<PageReading> {
  const { sound, doubtful } = bySoundness(runs);
  const [exact, garbled] = [placeRuns(sound, drawing), placeRuns(doubtful, drawing)];
  scanner.expectLanguageOf(wordsOf(exact));
  let raster = drawn;
  if (sound.length > 0) {
    const lines = [...doubtful.flatMap((run) => lineOf(run, drawing)), ...insets(drawing, typed.degrees)];
    const shares = lines.map((box) => scaleBox(withMargin(box), 1 / drawing.width));
    raster = liftPrint(without(raster, boxesOf(sound, drawing), drawing), shares);
  }
  const scan = await scanner.read(raster, drawing);
  if (readsBetter(scan, garbled)) return combine(scan, placeRuns([...sound, ...added], drawing));
  return { page: typed, doubt: confirms(scan, garbled) ? undefined : 'garbled' };
}

function lineOf(run: Run, shown: Size): Box[] {
  const boxes = boxesOf([run], shown);
  return boxes.length > 0 ? [boxes.reduce(joinBoxes)] : [];
}

/** Codes and abbreviations look garbled too, so the text layer is kept if OCR reads the same words. */
function confirms(scan: Scan, typed: TypedPage): boolean {
  const seen = new Set(wordsOf(scan.page).map((word) => word.text));
  const words = wordsOf(typed);
  return words.filter((word) => seen.has(word.text)).length >= 0.5 * words.length;
}

function readsBetter(scan: Scan, typed: TypedPage): boolean {
  if (wordsOf(scan.page).length === 0) return false;
  if (wordsOf(typed).filter(isUnmapped).length >= 3) return true;
  if (!scan.doubt && !confirms(scan, typed)) return true;
  return legibility(wordsOf(scan.page)) > legibility(wordsOf(typed)) + 0.15;
}
