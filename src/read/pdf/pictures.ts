import type { PDFPageProxy } from 'pdfjs-dist';
import { loadPdfjs } from './library.js';

const DICTIONARY_REACH = 2000;

/**
 * The pixel counts of the file's pictures, without decoding any. A picture's dictionary is never compressed
 * or encrypted, so it can be found in the bytes. NaN stands for a size that is stored elsewhere.
 */
export function pictureSizes(bytes: Uint8Array): number[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const sizes: number[] = [];
  for (let at = file.indexOf('/Image'); at >= 0; at = file.indexOf('/Image', at + 1)) {
    const before = file.toString('latin1', Math.max(0, at - DICTIONARY_REACH), at);
    if (!before.trimEnd().endsWith('/Subtype')) continue;
    const after = file.toString('latin1', at, at + DICTIONARY_REACH);
    const dictionary = `${before.split('obj').at(-1)}${after.split('stream')[0]}`;
    const width = /\/Width\s+(\d+)\s*[/>]/.exec(dictionary)?.[1];
    const height = /\/Height\s+(\d+)\s*[/>]/.exec(dictionary)?.[1];
    sizes.push(Number(width) * Number(height));
  }
  return sizes;
}

export function holdsJpeg(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('/DCTDecode');
}

/** The share of the page that pictures cover. */
export async function pictureCover(page: PDFPageProxy): Promise<number> {
  const { OPS, AnnotationMode } = await loadPdfjs();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const pictures = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];
  const areaOf = (matrix: ArrayLike<number> | null): number => {
    const [a = 1, b = 0, c = 0, d = 1] = Array.from(matrix ?? []);
    return Math.abs(a * d - b * c);
  };
  // A picture fills the unit square, so its area is that of the transform in force.
  const saved: number[] = [];
  let unitArea = 1;
  let covered = 0;
  for (const [index, operator] of fnArray.entries()) {
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(unitArea);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) unitArea = saved.pop() ?? 1;
    if (operator === OPS.transform) unitArea *= areaOf(argsArray[index]);
    if (operator === OPS.paintFormXObjectBegin) unitArea *= areaOf(argsArray[index][0]);
    if (pictures.includes(operator)) covered += unitArea;
  }
  const [left = 0, bottom = 0, right = 1, top = 1] = page.view;
  return covered / ((right - left) * (top - bottom));
}
