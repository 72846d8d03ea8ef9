import type { PDFPageProxy } from 'pdfjs-dist';
import type { Size } from '../layout/geometry.js';
import { type Raster, resize } from '../ocr/raster.js';
import { loadPdfjs } from './library.js';
import { decodedPicture, RGB } from './pixels.js';

/** In pixels. */
const SLACK = 2;

/**
 * The page at this size, if it is one opaque, upright picture and nothing else, as most scanners write it.
 * Drawing such a page costs half as much again as decoding it.
 */
export async function lonePicture(
  page: PDFPageProxy,
  shown: Size & { transform: number[] },
): Promise<Raster | undefined> {
  const { OPS, AnnotationMode, Util } = await loadPdfjs();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const saved: number[][] = [];
  let matrix = shown.transform;
  let id: string | undefined;
  for (const [index, operator] of fnArray.entries()) {
    if (operator === OPS.save) saved.push(matrix);
    else if (operator === OPS.restore) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = Util.transform(matrix, argsArray[index]);
    else if (operator === OPS.paintImageXObject && !id && fills(matrix, shown))
      id = String(argsArray[index][0]);
    else if (operator !== OPS.dependency) return undefined;
  }
  if (!id) return undefined;
  const picture = await decodedPicture(page, id);
  if (picture?.kind !== RGB) return undefined;
  const { width, height, data } = picture;
  const pixels = new Uint8Array(width * height);
  for (let index = 0, at = 0; index < pixels.length; index++, at += 3)
    pixels[index] = ((data[at] as number) + 2 * (data[at + 1] as number) + (data[at + 2] as number)) >> 2;
  const isNear = Math.abs(width - shown.width) <= SLACK && Math.abs(height - shown.height) <= SLACK;
  return isNear ? { pixels, width, height } : resize({ pixels, width, height }, shown);
}

/** A picture is the unit square, with its first row at the top. */
function fills(matrix: number[], { width, height }: Size): boolean {
  return [width, 0, 0, -height, 0, height].every(
    (wanted, at) => Math.abs((matrix[at] ?? 0) - wanted) <= SLACK,
  );
}
