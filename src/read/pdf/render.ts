import type { PDFPageProxy } from 'pdfjs-dist';
import type { Raster } from '../ocr/raster.js';
import { loadPdfjs } from './library.js';
import { lonePicture } from './lone-picture.js';

const POINTS_PER_INCH = 72;
/** A3 at 300 dpi. Larger pages are mostly photographs placed at a point per pixel. */
const MAX_PIXELS = 17_500_000;
const MAX_SIDE = 16_000;

export interface RenderOptions {
  /** The page is probably one picture, which can be decoded without drawing. A wrong guess only costs time. */
  likelyScan?: boolean;
  /** Boxes, stamps and notes are drawn too. */
  annotated?: boolean;
  dpi?: number;
}

/** The page as shown, in grey, without form fields. */
export async function renderPage(
  page: PDFPageProxy,
  maxPixels: number,
  { likelyScan, annotated, dpi = 300 }: RenderOptions = {},
): Promise<Raster> {
  const size = page.getViewport({ scale: 1 });
  const scale = Math.min(
    dpi / POINTS_PER_INCH,
    Math.sqrt(Math.min(maxPixels, MAX_PIXELS) / (size.width * size.height)),
    MAX_SIDE / Math.max(size.width, size.height),
  );
  const viewport = page.getViewport({ scale });
  const picture = likelyScan && !annotated ? await lonePicture(page, viewport) : undefined;
  if (picture) return picture;
  const [{ AnnotationMode }, { createCanvas }] = await Promise.all([loadPdfjs(), import('@napi-rs/canvas')]);
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const canvas = createCanvas(width, height);
  await page.render({
    canvas: canvas as unknown as HTMLCanvasElement,
    viewport,
    annotationMode: annotated ? AnnotationMode.ENABLE_FORMS : AnnotationMode.DISABLE,
  }).promise;
  return { pixels: greyOf(canvas.data()), width, height };
}

/** A pixel at a time, as one word whose lowest byte is red. */
function greyOf(colour: Uint8Array): Uint8Array {
  const words = new Int32Array(colour.buffer, colour.byteOffset, colour.length / 4);
  const pixels = new Uint8Array(words.length);
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as number;
    pixels[index] = ((word & 0xff) + ((word >> 7) & 0x1fe) + ((word >> 16) & 0xff)) >> 2;
  }
  return pixels;
}
