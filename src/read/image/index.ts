import { messageOf } from '../../model/errors.js';
import { describeDoubts, type PageReading, trustedPages } from '../layout/doubts.js';
import { layOut } from '../layout/index.js';
import type { Limits } from '../limits.js';
import { openImage, type Raster, toRaster } from '../ocr/raster.js';
import { Scanner } from '../ocr/scanner.js';
import { type Reader, type Reading, Unreadable, Unsupported } from '../reader.js';
import { imageFormat } from './formats.js';

export const imageReader: Reader = {
  format: 'image',
  accepts: (bytes) => imageFormat(bytes) !== undefined,

  async read(bytes, { limits, ocr }) {
    const format = imageFormat(bytes) ?? 'image';
    if (format === 'heic') {
      throw new Unsupported('HEIC pictures are not read. Export this one as JPEG or PNG and use that.');
    }
    // Other formats' further frames are animation or previews.
    const count = format === 'tiff' ? await pageCount(bytes) : 1;
    if (count > limits.pages) {
      throw new Unreadable(
        `The image has ${count} pages, over the limit of ${limits.pages}. Split it, or raise the pages limit.`,
      );
    }
    const scanner = new Scanner(ocr);
    const readings: PageReading[] = [];
    for (let page = 0; page < count; page++)
      readings.push(await scanner.read(await decodeImage(bytes, page, limits)));

    return readingOf(format, readings);
  },
};

export function readingOf(format: string, readings: PageReading[]): Reading {
  const content = layOut(trustedPages(readings));
  const reasons =
    content.text.trim() || readings.some(({ doubt }) => doubt === 'poor')
      ? describeDoubts(readings)
      : ['No text was found in the image. If there is some, scan it again at 300 dpi.'];
  return { format, ...content, ...(reasons.length > 0 && { partial: reasons.join(' ') }) };
}

async function pageCount(bytes: Uint8Array): Promise<number> {
  const image = await openImage(bytes, { limitInputPixels: false });
  return (await image.metadata().catch(refuseDamaged)).pages ?? 1;
}

/** As a viewer shows it: turned as its EXIF data says, and on white where it is transparent. */
export async function decodeImage(bytes: Uint8Array, page: number, limits: Limits): Promise<Raster> {
  const image = await openImage(bytes, { page, limitInputPixels: false, failOn: 'error' });
  const { width, height } = await image.metadata().catch(refuseDamaged);
  if (width * height > limits.pixels) {
    throw new Unreadable(
      `The image has ${width} × ${height} pixels, over the limit of ${limits.pixels}. Scan it at a lower resolution, or raise the pixels limit.`,
    );
  }
  return toRaster(image.autoOrient().flatten({ background: 'white' })).catch(refuseDamaged);
}

function refuseDamaged(error: unknown): never {
  const cause = messageOf(error).split('\n')[0]?.trim();
  throw new Unreadable(`The image is damaged or cut short (${cause}). Get a fresh copy, or scan it again.`);
}
