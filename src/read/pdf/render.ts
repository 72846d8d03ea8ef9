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
  const colour = canvas.data();
  const pixels = new Uint8Array(width * height);
  for (let index = 0; index < pixels.length; index++) {
    const at = index * 4;
    pixels[index] = ((colour[at] ?? 0) + 2 * (colour[at + 1] ?? 0) + (colour[at + 2] ?? 0)) >> 2;
  }
  return { pixels, width, height };
}
