import type { Size } from './layout/geometry.js';
import type { PlacedWord } from './layout/placed.js';
import { isOnPaper, liftPrint, printIn } from './ocr/print.js';
import type { Raster } from './ocr/raster.js';
import type { Scan, Scanner } from './ocr/scanner.js';

/** In square points, as placed on the page. Anything smaller is a logo, an icon or a signature. */
export const LEAST_AREA = 2.5 * 72 * 72;
/** A picture that heads a page is a logo up to this size. */
export const LEAST_LEADING_AREA = 9 * 72 * 72;
/** A logo has a few letters. They are counted by their shapes, which costs far less than reading them. */
export const FEWEST_LETTERS = 20;
export const FEWEST_WORDS = 4;
const SURE_WORD = 0.6;

export interface ShownPicture {
  /** In the page's own units. */
  size: Size;
  /** Enough to see whether it holds text, which most pictures do not. */
  preview: Raster;
  /** Fit for OCR. */
  full(): Promise<Raster>;
}

/** The reading of a picture among typed text, or undefined if it has fewer letters than this. */
export async function scanPrint(
  scanner: Scanner,
  { size, preview, full }: ShownPicture,
  fewestLetters: number,
): Promise<Scan | undefined> {
  const print = await printIn(preview);
  if (print.letters < fewestLetters) return undefined;
  const isTextured = !print.isPlain && !isOnPaper(preview);
  return scanner.read(isTextured ? liftPrint(await full(), print.areas) : await full(), size);
}

/** The reading of a picture that stands among typed text, or undefined if it is only decoration. */
export async function scanInset(scanner: Scanner, picture: ShownPicture): Promise<Scan | undefined> {
  const scan = await scanPrint(scanner, picture, FEWEST_LETTERS);
  if (!scan) return undefined;
  const words = scan.page.layers.flat().filter((word) => isSure(word) && /[\p{L}\d]{2}/u.test(word.text));
  return !scan.doubt && words.length >= FEWEST_WORDS ? scan : undefined;
}

export const isSure = ({ confidence = 0 }: PlacedWord): boolean => confidence >= SURE_WORD;
