import type { PDFPageProxy } from 'pdfjs-dist';
import type { Raster } from '../ocr/raster.js';
import { loadPdfjs } from './library.js';

const PIXELS_PER_POINT = 300 / 72;
/** A3 at 300 dpi. Larger pages are mostly photographs placed at a point per pixel. */
const MAX_PIXELS = 17_500_000;
const MAX_SIDE = 16_000;

/** The page as shown, in grey, without comments or form fields. */
export async function renderPage(page: PDFPageProxy, maxPixels: number): Promise<Raster> {
  const [{ AnnotationMode }, { createCanvas }] = await Promise.all([loadPdfjs(), import('@napi-rs/canvas')]);
  const size = page.getViewport({ scale: 1 });
  const scale = Math.min(
    PIXELS_PER_POINT,
    Math.sqrt(Math.min(maxPixels, MAX_PIXELS) / (size.width * size.height)),
    MAX_SIDE / Math.max(size.width, size.height),
  );
  const viewport = page.getViewport({ scale });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const canvas = createCanvas(width, height);
  await page.render({
    canvas: canvas as unknown as HTMLCanvasElement,
    viewport,
    annotationMode: AnnotationMode.DISABLE,
  }).promise;
  return { pixels: greyOf(canvas.data()), width, height };
}

function greyOf(colour: Uint8Array): Uint8Array {
  const pixels = new Uint8Array(colour.length / 4);
  for (let index = 0, at = 0; index < pixels.length; index++, at += 4) {
    pixels[index] =
      ((colour[at] as number) + 2 * (colour[at + 1] as number) + (colour[at + 2] as number)) >> 2;
  }
  return pixels;
}
