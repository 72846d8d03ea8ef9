import type { Size } from './layout/geometry.js';
import type { PlacedWord } from './layout/placed.js';
import type { Raster } from './ocr/raster.js';
import type { Scan, Scanner } from './ocr/scanner.js';

/** In square points, as placed on the page. Anything smaller is a logo, an icon or a signature. */
export const LEAST_AREA = 2.5 * 72 * 72;
/** A picture that heads a page is a logo up to this size. */
export const LEAST_LEADING_AREA = 9 * 72 * 72;
/** A logo has a few letters. They are counted by their shapes, which costs far less than reading them. */
const FEWEST_LETTERS = 20;
const FEWEST_WORDS = 4;
const SURE_WORD = 0.6;

/** The reading of a picture that stands among typed text, or undefined if it is only decoration. */
export async function scanInset(
  scanner: Scanner,
  raster: Raster,
  size: Size = raster,
): Promise<Scan | undefined> {
  const scan = await scanner.read(raster, size, FEWEST_LETTERS);
  const words = scan.page.layers.flat().filter((word) => isSure(word) && /[\p{L}\d]{2}/u.test(word.text));
  return !scan.doubt && words.length >= FEWEST_WORDS ? scan : undefined;
}

export const isSure = ({ confidence = 0 }: PlacedWord): boolean => confidence >= SURE_WORD;
