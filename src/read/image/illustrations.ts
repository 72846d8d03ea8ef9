import { crop, openImage } from '../ocr/raster.js';
import { Scanner } from '../ocr/scanner.js';
import { LEAST_AREA, LEAST_LEADING_AREA, scanInset } from '../pictures.js';
import type { Child, Reader } from '../reader.js';
import { imageFormat } from './formats.js';
import { decodeImage, imageReader, readingOf } from './index.js';

/** A picture as a document shows it. */
export interface Illustration {
  name: string;
  bytes(): Uint8Array;
  /** In square points, if the document says. */
  area?: number;
  /** No text comes before it. */
  leads?: boolean;
  /** The shares that are cropped off its left, top, right and bottom. */
  cropped?: number[];
  /** The same in points, at the size that the picture's own resolution gives it. */
  trimmed?: number[];
}

const SCREEN_DPI = 96;
/** In square points. */
const PIXEL_AREA = (72 / SCREEN_DPI) ** 2;

/**
 * Pictures become documents of their own, so that their words never mix with the typed ones. Beside typed text,
 * only those that are large and hold text do. A document without words is often a scan that was pasted into one.
 */
export function pictureChildren(pictures: Illustration[], text: string): Child[] {
  const isInset = /\S/.test(text);
  const large = pictures.filter(
    ({ area = Infinity, leads }) => !isInset || area >= (leads ? LEAST_LEADING_AREA : LEAST_AREA),
  );
  const distinct = new Map(
    large.map((picture) => [`${picture.name} ${picture.cropped} ${picture.trimmed}`, picture]),
  );
  return [...distinct.values()].flatMap((picture): Child[] => {
    const { name, cropped = [], trimmed = [] } = picture;
    const bytes = picture.bytes();
    const format = imageFormat(bytes);
    if (!format || format === 'heic') return [];
    const isWhole = !isInset && ![...cropped, ...trimmed].some((share) => share > 0);
    const reader = isWhole ? imageReader : partReader(format, picture, isInset);
    return [{ name, bytes, reader, ...(isInset && { optional: true }) }];
  });
}

function partReader(
  format: string,
  { area, cropped = [], trimmed }: Illustration,
  isInset: boolean,
): Pick<Reader, 'format' | 'read'> {
  return {
    format,
    async read(bytes, { limits, ocr }) {
      const whole = await decodeImage(bytes, 0, limits);
      const { width, height } = whole;
      const { density = SCREEN_DPI } = trimmed
        ? await (await openImage(bytes, { limitInputPixels: false })).metadata()
        : {};
      const shares =
        trimmed?.map((points, edge) => (points * density) / 72 / (edge % 2 ? height : width)) ?? cropped;
      const [left = 0, top = 0, right = 0, bottom = 0] = shares.map((share) => Math.max(0, share || 0));
      const [across, down] = [Math.max(0, 1 - left - right), Math.max(0, 1 - top - bottom)];
      const raster = crop(whole, {
        x: left * width,
        y: top * height,
        width: across * width,
        height: down * height,
      });
      const isSmall =
        raster.pixels.length === 0 || (isInset && (area ?? raster.pixels.length * PIXEL_AREA) < LEAST_AREA);
      const scanner = new Scanner(ocr);
      const shown = { size: raster, preview: raster, full: async () => raster };
      const scan = isSmall ? undefined : await (isInset ? scanInset(scanner, shown) : scanner.read(raster));
      return scan ? readingOf(format, [scan]) : { format, text: '' };
    },
  };
}
