import type { PDFPageProxy } from 'pdfjs-dist';
import { z } from 'zod';
import type { Point } from '../layout/geometry.js';
import type { Picture } from './drawing.js';
import { apply, inverse } from './shapes.js';

const pictureSchema = z.object({
  width: z.int(),
  height: z.int(),
  kind: z.number(),
  data: z.union([z.instanceof(Uint8Array), z.instanceof(Uint8ClampedArray)]),
});

/** The kinds of pixel that pdf.js gives. The third has an alpha channel too. */
export const [ONE_BIT, RGB] = [1, 2];

/** Waits for pdf.js to decode the picture of this name. A damaged one gives nothing. */
export async function decodedPicture(
  page: PDFPageProxy,
  source: unknown,
): Promise<z.infer<typeof pictureSchema> | undefined> {
  if (typeof source !== 'string') return pictureSchema.safeParse(source).data;
  const store = source.startsWith('g_') ? page.commonObjs : page.objs;
  return pictureSchema.safeParse(await new Promise((resolve) => store.get(source, resolve))).data;
}

/** A picture's grey at a point of the page, from 0 to 255, or undefined where what is below shows through. */
export type Sampler = (point: Point) => number | undefined;

const OPAQUE_FROM = 230;

export async function samplerOf(page: PDFPageProxy, { matrix, source }: Picture): Promise<Sampler> {
  const picture = await decodedPicture(page, source);
  if (!picture) return () => undefined;
  const { width, height, kind, data } = picture;
  const toUnit = inverse(matrix);
  const within = (share: number, count: number): number =>
    Math.min(count - 1, Math.max(0, Math.floor(share * count)));
  return ([x, y]) => {
    const [across, up] = apply(toUnit, x, y);
    const [column, row] = [within(across, width), within(1 - up, height)];
    if (kind === ONE_BIT)
      return ((data[row * ((width + 7) >> 3) + (column >> 3)] ?? 0) >> (7 - (column & 7))) & 1 ? 255 : 0;
    const at = (row * width + column) * (kind === RGB ? 3 : 4);
    if (kind !== RGB && (data[at + 3] ?? 0) < OPAQUE_FROM) return undefined;
    return ((data[at] ?? 0) + 2 * (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) >> 2;
  };
}
