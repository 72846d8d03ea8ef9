import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../model/collections.js';
import { sha256 } from '../../model/ids.js';
import { DEFAULT_LIMITS, readerFor } from '../../read/index.js';
import { crop, openImage, type Raster, toRaster, turn } from '../../read/ocr/raster.js';
import { survey } from '../../read/ocr/survey.js';
import { openPdf } from '../../read/pdf/open.js';
import { renderPage } from '../../read/pdf/render.js';
import type { Origin } from './index-writer.js';
import type { PageNotes } from './notes.js';

type Missing = { missing: string };

const PIXELS = 2_500_000;
const LONGEST_SIDE = 1900;
const LARGEST_FILE = 128 * 2 ** 20;
/** Within this share, a turned picture has the shape of the page that was read. */
const SAME_SHAPE = 0.04;

async function bytesOf(folder: string, { file, inside }: Origin): Promise<Uint8Array | Missing> {
  const path = join(folder, file.path);
  const size = statSync(path, { throwIfNoEntry: false });
  if (!size?.isFile()) return { missing: 'The file is no longer in the folder.' };
  if (size.size > LARGEST_FILE) return { missing: 'The file that holds it is too large to open here.' };
  let bytes: Uint8Array = readFileSync(path);
  if (sha256(bytes) !== file.hash) return { missing: 'The file has changed since it was read.' };
  for (const hash of inside) {
    const { children = [] } = await readerFor(bytes).read(bytes, { limits: DEFAULT_LIMITS });
    const child = children.find((candidate) => sha256(candidate.bytes) === hash);
    if (!child) return { missing: 'It could not be taken out of the file that holds it.' };
    bytes = child.bytes;
  }
  return bytes;
}

async function rasterOf(bytes: Uint8Array, format: string, page: number): Promise<Raster> {
  if (format !== 'pdf') {
    const image = await openImage(bytes, { page: page - 1, limitInputPixels: DEFAULT_LIMITS.pixels });
    const fitted = image
      .autoOrient()
      .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true });
    return toRaster(fitted.flatten({ background: 'white' }));
  }
  const pdf = await openPdf(bytes, DEFAULT_LIMITS.pixels);
  try {
    return await renderPage(await pdf.getPage(page), PIXELS);
  } finally {
    await pdf.destroy();
  }
}

function contrastUnderWords(raster: Raster, { width, boxes }: PageNotes): number {
  const scale = raster.width / width;
  return sum(
    boxes.map((box) => {
      const { pixels } = crop(raster, {
        x: box.x * scale,
        y: box.y * scale,
        width: box.width * scale,
        height: box.height * scale,
      });
      const mean = sum(pixels) / Math.max(1, pixels.length);
      return pixels.reduce((total, pixel) => total + Math.abs(pixel - mean), 0) / Math.max(1, pixels.length);
    }),
  );
}

/** A frame grows as a page is turned, so its shape tells by how much, though not which way. */
function skewsOf({ width, height }: Raster, page: PageNotes): number[] {
  const shape = page.width / page.height;
  const degrees = Math.abs((Math.atan((shape * height - width) / (height - shape * width)) * 180) / Math.PI);
  return degrees > 0.1 && degrees < 10 ? [degrees, -degrees] : [];
}

/** Boxes are given on the page as it was turned for reading. That turn is not stored: it is the one that puts print under the words. */
async function upright(raster: Raster, page: PageNotes): Promise<Raster> {
  const levelled = page.source === 'ocr' ? (await survey(raster)).degrees : 0;
  let best = { raster, contrast: -1 };
  for (const degrees of new Set([0, levelled, levelled + 180, ...skewsOf(raster, page), 90, 180, 270])) {
    const turned = await turn(raster, degrees);
    if (Math.abs((turned.width / turned.height) * (page.height / page.width) - 1) > SAME_SHAPE) continue;
    const contrast = contrastUnderWords(turned, page);
    if (contrast > best.contrast) best = { raster: turned, contrast };
  }
  return best.raster;
}

/** A page of the original as a JPEG, if the file is still there and unchanged. `page` counts from 1. */
export async function pageImage(folder: string, origin: Origin, page: number): Promise<Uint8Array | Missing> {
  const notes = origin.pages[page - 1];
  if (!notes) return { missing: 'The document has no such page.' };
  const bytes = await bytesOf(folder, origin);
  if ('missing' in bytes) return bytes;
  const { pixels, width, height } = await upright(await rasterOf(bytes, origin.format, page), notes);
  return (await openImage(pixels, { raw: { width, height, channels: 1 } })).jpeg({ quality: 85 }).toBuffer();
}
