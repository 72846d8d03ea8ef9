import type { PDFPageProxy } from 'pdfjs-dist';
import type { Point } from '../layout/geometry.js';

/** Text that the PDF draws in one go, in points from the top left of the page as shown. */
export interface Run {
  text: string;
  /** Where its baseline starts. */
  origin: Point;
  /** Of the baseline, clockwise. */
  degrees: number;
  width: number;
  size: number;
  monospaced: boolean;
  /** The file draws a space just before it. */
  afterSpace: boolean;
}

const UNPRINTED = /[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;

export async function textRuns(page: PDFPageProxy): Promise<Run[]> {
  const viewport = page.getViewport({ scale: 1 });
  const shown = (x: number, y: number): Point => {
    const [left = 0, top = 0] = viewport.convertToViewportPoint(x, y);
    return [left, top];
  };
  const { items, styles } = await page.getTextContent();
  const runs: Run[] = [];
  let afterSpace = false;
  for (const item of items) {
    if (!('str' in item)) continue;
    // A soft hyphen that was drawn is a hyphen: some writers use it for every minus sign.
    const text = item.str.replace(UNPRINTED, '').replaceAll('\u00ad', '-');
    if (!text.trim()) {
      afterSpace ||= text !== '';
      continue;
    }
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0]: number[] = item.transform;
    const origin = shown(x, y);
    const ahead = shown(x + a, y + b);
    const degrees = (Math.atan2(ahead[1] - origin[1], ahead[0] - origin[0]) * 180) / Math.PI;
    // Measured square to the baseline, so that slanted type is no taller than upright type.
    const size = (Math.abs(a * d - b * c) / Math.hypot(a, b)) * page.userUnit;
    const width = item.width * page.userUnit;
    if (size > 0 && Number.isFinite(size + width + degrees + origin[0] + origin[1])) {
      const monospaced = styles[item.fontName]?.fontFamily === 'monospace';
      runs.push({ text, origin, degrees, width, size, monospaced, afterSpace });
    }
    afterSpace = false;
  }
  return runs;
}
