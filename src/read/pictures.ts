import type { Size } from './layout/geometry.js';
import type { Raster } from './ocr/raster.js';
import type { Scan, Scanner } from './ocr/scanner.js';

/** In square points, as placed on the page. Anything smaller is a logo, an icon or a signature. */
export const LEAST_AREA = 2.5 * 72 * 72;
/** A logo has a few letters. They are counted by their shapes, which costs far less than reading them. */
const FEWEST_LETTERS = 20;
const FEWEST_WORDS = 4;
const SURE_WORD = 0.6;

/** The sure words of a picture that stands among typed text, or undefined if it is only decoration. */
export async function scanInset(
  scanner: Scanner,
  raster: Raster,
  size: Size = raster,
): Promise<Scan | undefined> {
  const scan = await scanner.read(raster, size, FEWEST_LETTERS);
  const words = scan.page.layers.flat().filter(({ confidence = 0 }) => confidence >= SURE_WORD);
  const isText = !scan.doubt && words.filter(({ text }) => /[\p{L}\d]{2}/u.test(text)).length >= FEWEST_WORDS;
  return isText ? { ...scan, page: { ...scan.page, layers: [words] } } : undefined;
}
