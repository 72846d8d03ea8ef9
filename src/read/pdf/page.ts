import type { PDFPageProxy } from 'pdfjs-dist';
import { sum } from '../../model/collections.js';
import type { PageReading } from '../layout/doubts.js';
import { mapBox, type Size, scaleBox, turnedFrame } from '../layout/geometry.js';
import type { PlacedPage, PlacedWord } from '../layout/placed.js';
import { erase, isWhite } from '../ocr/raster.js';
import type { Scan, Scanner } from '../ocr/scanner.js';
import { readAnnotations } from './forms.js';
import { isUnmapped, legibility } from './legibility.js';
import { pictureCover } from './pictures.js';
import { renderPage } from './render.js';
import { textRuns } from './runs.js';
import { placeRuns, type TypedPage } from './words.js';

export interface PageContext {
  scanner: Scanner;
  maxPixels: number;
  /** The file has a picture that is large enough to be a scan. */
  mayHoldScans: boolean;
  /** The file has a JPEG, and as many pictures as pages. */
  jpegForEachPage: boolean;
}

/** With fewer letters than this, the text may be only a stamp on a scan or on lettering drawn as shapes. */
const STAMP_LETTERS = 100;
/** With fewer than this, it may be a typed frame around a scan. With more, it is the scan's own text layer. */
const FRAME_LETTERS = 800;
const SCAN_COVER = 0.2;
const LEGIBLE = 0.7;
const SURE_WORD = 0.6;

/** Takes the text layer where it is sound, and reads by OCR whatever it garbles or leaves out. */
export async function readPage(
  page: PDFPageProxy,
  context: PageContext,
): Promise<PageReading & { authors: string[] }> {
  const shown = page.getViewport({ scale: 1 });
  const [runs, { runs: values, authors }] = await Promise.all([textRuns(page), readAnnotations(page)]);
  const typed = placeRuns([...runs, ...values], shown);
  const letters = sum(runs.map((run) => run.text.length));

  if (isGarbled(typed)) {
    const scan = await context.scanner.read(await renderPage(page, context.maxPixels), shown);
    if (readsBetter(scan, typed)) {
      return { ...combine(scan, placeRuns(values, shown)), authors };
    }
    return { page: typed, doubt: confirms(scan, typed) ? undefined : 'garbled', authors };
  }
  const mayBeScan =
    letters < STAMP_LETTERS ||
    (letters < FRAME_LETTERS && context.mayHoldScans && (await pictureCover(page)) > SCAN_COVER);
  if (!mayBeScan) return { page: typed, authors };

  const raster = await renderPage(page, context.maxPixels, letters === 0 && context.jpegForEachPage);
  for (const { box } of asShown(placeRuns(runs, shown), shown)) {
    erase(raster, scaleBox(box, raster.width / shown.width));
  }
  if (isWhite(raster)) return { page: typed, authors };
  context.scanner.expectLanguageOf(wordsOf(typed));
  const scan = await context.scanner.read(raster, shown);
  // Beside typed text, what OCR cannot read is a logo, a signature or a photograph.
  const isDecoration = letters >= STAMP_LETTERS ? scan.doubt : letters > 0 && scan.doubt === 'no-text';
  if (isDecoration || (wordsOf(scan.page).length === 0 && !scan.doubt)) return { page: typed, authors };
  if (letters >= STAMP_LETTERS) {
    scan.page.layers = [wordsOf(scan.page).filter((word) => (word.confidence ?? 0) >= SURE_WORD)];
  }
  return { ...combine(scan, typed), authors };
}

const wordsOf = (page: PlacedPage): PlacedWord[] => page.layers.flat();

function isGarbled(typed: TypedPage): boolean {
  const words = wordsOf(typed);
  // One font without a character map is enough: it may be the one that sets the totals.
  return legibility(words) < LEGIBLE || words.filter(isUnmapped).length >= 3;
}

/** Codes and abbreviations look garbled too, but then OCR sees the same. */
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

/** The words with their boxes on the page as shown, before it was turned upright. */
function asShown(typed: TypedPage, shown: Size): PlacedWord[] {
  return reframe(typed, -typed.degrees, shown).flat();
}

function reframe(typed: TypedPage, degrees: number, target: Size): PlacedWord[][] {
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
function combine(scan: Scan, typed: TypedPage): PageReading {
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
